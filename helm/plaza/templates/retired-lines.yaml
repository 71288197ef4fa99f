{{- /* No checksum names this, and it is mounted whole, so a change reaches running gateways. */ -}}
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "plaza.metadata" (list . "retired") | nindent 2 }}
data:
  lines: "{{ range .Values.retiredLines }}{{ int64 . }}\n{{ end }}"
