apiVersion: v1
kind: Pod
metadata:
  {{- include "plaza.metadata" (list . "test") | nindent 2 }}
  annotations:
    helm.sh/hook: test
    {{- /* It is left in place so that its report can be read. */}}
    helm.sh/hook-delete-policy: before-hook-creation
spec:
  restartPolicy: Never
  {{- include "plaza.pod" . | nindent 2 }}
  {{- with include "plaza.placement" (pick .Values.gateway "nodeSelector" "tolerations") }}{{ trim . | nindent 2 }}{{ end }}
  containers:
    - name: loadtest
      image: {{ include "plaza.image" . | quote }}
      imagePullPolicy: {{ .Values.image.pullPolicy }}
      command: [plaza]
      args:
        - loadtest
        - --url=ws://{{ include "plaza.name" . }}:{{ int .Values.service.port }}/v1/plaza
        - --rooms={{ int .Values.test.rooms }}
        - --duration={{ .Values.test.duration }}
        - --max-closed=0
      {{- if has "token" .Values.auth }}
      env:
        {{- include "plaza.tokenEnv" . | nindent 8 }}
      {{- end }}
      {{- include "plaza.container" . | nindent 6 }}
      resources:
        requests: { cpu: 250m, memory: 64Mi }
        limits: { memory: 512Mi }
