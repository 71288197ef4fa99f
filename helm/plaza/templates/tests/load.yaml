{{- $url := .Values.test.url | default (printf "ws://%s:%d" (include "plaza.name" .) (int .Values.service.port)) }}
{{- $signs := has "token" .Values.auth }}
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
        - --url={{ $url | trimSuffix "/" | trimSuffix "/v1/plaza" }}/v1/plaza
        - --rooms={{ int .Values.test.rooms }}
        - --duration={{ .Values.test.duration }}
        - --max-closed=0
      {{- with print (ternary (include "plaza.tokenEnv" .) "" $signs) (include "plaza.caEnv" .) }}
      env:
        {{- trim . | nindent 8 }}
      {{- end }}
      {{- include "plaza.container" . | nindent 6 }}
      resources:
        requests: { cpu: 250m, memory: 64Mi }
        limits: { memory: 512Mi }
  {{- with include "plaza.caVolume" . }}
      volumeMounts:
        {{- include "plaza.caMount" $ | trim | nindent 8 }}
  volumes:
    {{- trim . | nindent 4 }}
  {{- end }}
