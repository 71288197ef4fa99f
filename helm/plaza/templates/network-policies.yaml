{{- if .Values.networkPolicy.enabled }}
{{- $roles := list "gateway" "node" }}
{{- if not .Values.redis.url }}{{ $roles = append $roles "redis" }}{{ end }}
{{- if include "plaza.bundlesRecords" . }}{{ $roles = append $roles "records" }}{{ end }}
{{- range $role := $roles }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "plaza.metadata" (list $ $role) | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "plaza.selector" (list $ $role) | nindent 6 }}
  {{- /* Egress stays open: a Sentinel set or a Cluster sends its clients on to addresses that no value names. */}}
  policyTypes: [Ingress]
  ingress:
    {{- if eq $role "gateway" }}
    - ports: [{ port: 8080 }]
    {{- else if ne $role "redis" }}
    - ports: [{ port: {{ ternary 7070 6379 (eq $role "node") }} }]
      from:
        - podSelector:
            matchLabels:
              {{- include "plaza.selector" (list $ "gateway") | nindent 14 }}
    {{- else }}
    - ports: [{ port: 6379 }]
      from:
        - podSelector:
            {{- include "plaza.servers" $ | nindent 12 }}
    {{- end }}
    {{- /* A rule with an empty `from` would admit everyone. */}}
    {{- if and (has $role (list "gateway" "node")) $.Values.networkPolicy.adminFrom }}
    - ports: [{ port: 9090 }]
      from: {{ toJson $.Values.networkPolicy.adminFrom }}
    {{- end }}
{{- end }}
{{- end }}
