{{- with .Values.httpRoute }}
{{- if .enabled }}
{{- if not .parentRefs }}{{ fail "httpRoute.parentRefs must name a Gateway" }}{{ end }}
{{- $name := include "plaza.name" $ }}
{{- $prefix := .path | default "" | trimSuffix "/" }}
{{- /* The API's defaults are written out, so that tools which compare with the cluster find no difference. */}}
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: {{ $name }}
  namespace: {{ quote $.Release.Namespace }}
  labels:
    {{- include "plaza.labels" (list $ "gateway") | nindent 4 }}
  {{- with .annotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  parentRefs:
    {{- range .parentRefs }}
    - {{ mergeOverwrite (dict "group" "gateway.networking.k8s.io" "kind" "Gateway") . | toJson }}
    {{- end }}
  {{- with .hostnames }}
  hostnames: {{ toJson . }}
  {{- end }}
  rules:
    - matches:
        - path: { type: PathPrefix, value: {{ $prefix | default "/" | quote }} }
      backendRefs:
        - { group: "", kind: Service, name: {{ $name }}, port: {{ int $.Values.service.port }}, weight: 1 }
    {{- if $prefix }}
      filters:
        - type: URLRewrite
          urlRewrite:
            path: { type: ReplacePrefixMatch, replacePrefixMatch: / }
    {{- /* The page names its files relative to its own address, which must therefore end in a slash. */}}
    - matches:
        - path: { type: Exact, value: {{ quote $prefix }} }
      filters:
        - type: RequestRedirect
          requestRedirect:
            path: { type: ReplaceFullPath, replaceFullPath: {{ printf "%s/" $prefix | quote }} }
            statusCode: 302
    {{- end }}
{{- end }}
{{- end }}
