{{- if .Values.networkPolicy.enabled }}
{{- range $role := ternary (list "gateway" "node" "redis") (list "gateway" "node") (empty .Values.redis.url) }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "plaza.metadata" (list $ $role) | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "plaza.selector" (list $ $role) | nindent 6 }}
  policyTypes: [Ingress]
  ingress:
    {{- if eq $role "gateway" }}
    - ports: [{ port: 8080 }]
    {{- else if eq $role "node" }}
    - ports: [{ port: 7070 }]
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
    {{- if and (ne $role "redis") $.Values.networkPolicy.adminFrom }}
    - ports: [{ port: 9090 }]
      from: {{ toJson $.Values.networkPolicy.adminFrom }}
    {{- end }}
{{- end }}
{{- end }}
