{{- if not .Values.redis.url }}
{{- $this := list . "redis" }}
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "plaza.metadata" $this | nindent 2 }}
spec:
  replicas: 1
  {{- /* Two at once would each list some of the nodes. Play goes on while there is none. */}}
  strategy: { type: Recreate }
  selector:
    matchLabels:
      {{- include "plaza.selector" $this | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "plaza.selector" $this | nindent 8 }}
    spec:
      {{- include "plaza.pod" . | nindent 6 }}
      {{- with include "plaza.placement" .Values.redis }}{{ trim . | nindent 6 }}{{ end }}
      containers:
        - name: redis
          image: {{ quote .Values.redis.image }}
          {{- /* Valkey's and Redis's images both take these. A walk would outlive its 7 days in a dump or the slow log. */}}
          args:
            - --requirepass
            - $(REDIS_PASSWORD)
            - --save
            - ""
            - --appendonly
            - "no"
            - --slowlog-log-slower-than
            - "-1"
            - --maxmemory
            - 32mb
          env:
            {{- include "plaza.key" (list . "REDIS_PASSWORD") | nindent 12 }}
          ports:
            - { name: redis, containerPort: 6379 }
          livenessProbe:
            tcpSocket: { port: redis }
          readinessProbe:
            tcpSocket: { port: redis }
            periodSeconds: 2
          {{- include "plaza.container" . | nindent 10 }}
          resources: {{ toJson (.Values.redis.resources | default dict) }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "plaza.metadata" $this | nindent 2 }}
spec:
  selector:
    {{- include "plaza.selector" $this | nindent 4 }}
  ports:
    - { name: redis, port: 6379, targetPort: redis }
{{- end }}
