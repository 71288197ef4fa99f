{{- with .Values.ingress }}
{{- if .enabled }}
{{- $name := include "plaza.name" $ }}
{{- /* Access logs hold collectors' addresses, which the privacy notice says are not kept. */}}
{{- /* F5's controller (nginx.org) shares the class `nginx` with ingress-nginx, and drops upgrades unless it is told. */}}
{{- $ours := dict
  "nginx.ingress.kubernetes.io/enable-access-log" "false"
  "nginx.ingress.kubernetes.io/proxy-read-timeout" "3600"
  "nginx.ingress.kubernetes.io/proxy-send-timeout" "3600"
  "nginx.org/websocket-services" $name
  "nginx.org/proxy-read-timeout" "3600s"
  "nginx.org/proxy-send-timeout" "3600s"
  "traefik.ingress.kubernetes.io/router.observability.accesslogs" "false" }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: {{ $name }}
  namespace: {{ quote $.Release.Namespace }}
  labels:
    {{- include "plaza.labels" (list $ "gateway") | nindent 4 }}
  annotations:
    {{- mergeOverwrite $ours .annotations | toYaml | nindent 4 }}
spec:
  {{- with .className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- if .tls }}
  tls:
    - secretName: {{ .tlsSecret | default (printf "%s-tls" $name) | quote }}
      {{- with .host }}
      hosts: [{{ quote . }}]
      {{- end }}
  {{- end }}
  rules:
    - http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: { name: {{ $name }}, port: { name: http } }
      {{- with .host }}
      host: {{ quote . }}
      {{- end }}
{{- end }}
{{- end }}
