apiVersion: v1
kind: Service
metadata:
  name: {{ include "plaza.name" . }}
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- include "plaza.labels" (list . "gateway") | nindent 4 }}
  {{- with .Values.service.annotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  type: {{ .Values.service.type }}
  selector:
    {{- include "plaza.selector" (list . "gateway") | nindent 4 }}
  ports:
    - name: http
      port: {{ int .Values.service.port }}
      targetPort: http
      {{- /* The Gateway API promises WebSockets only to a backend that asks for them. */}}
      {{- with .Values.service.appProtocol | default (and (.Values.httpRoute).enabled "kubernetes.io/ws") }}
      appProtocol: {{ quote . }}
      {{- end }}
