{{- if include "plaza.bundlesRecords" . }}
{{- $this := list . "records" }}
{{- $own := .Values.moderation.redis }}
{{- $pod := include "plaza.pod" . | fromYaml }}
{{- $_ := set $pod.securityContext "fsGroup" $pod.securityContext.runAsGroup }}
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  {{- include "plaza.metadata" $this | nindent 2 }}
  annotations:
    {{- /* Bans outlive an uninstall, as the ids that they name do. */}}
    helm.sh/resource-policy: keep
spec:
  accessModes: [ReadWriteOnce]
  {{- with $own.storageClass }}
  storageClassName: {{ quote . }}
  {{- end }}
  resources:
    requests: { storage: {{ quote $own.storage }} }
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "plaza.metadata" $this | nindent 2 }}
spec:
  replicas: 1
  {{- /* Two at once would write to one file. Sanctions hold while there is none. */}}
  strategy: { type: Recreate }
  selector:
    matchLabels:
      {{- include "plaza.selector" $this | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "plaza.selector" $this | nindent 8 }}
    spec:
      {{- toYaml $pod | nindent 6 }}
      {{- with include "plaza.placement" $own }}{{ trim . | nindent 6 }}{{ end }}
      containers:
        - name: records
          image: {{ quote .Values.redis.image }}
          {{- /* A write is on the disk before it is answered. Gateways have the one file rewritten every hour. */}}
          args:
            - --requirepass
            - $(RECORDS_REDIS_PASSWORD)
            - --dir
            - /data
            - --save
            - ""
            - --appendonly
            - "yes"
            - --appendfsync
            - always
            - --slowlog-log-slower-than
            - "-1"
            - --maxmemory
            - 400mb
          env:
            {{- include "plaza.key" (list . "RECORDS_REDIS_PASSWORD") | nindent 12 }}
          ports:
            - { name: redis, containerPort: 6379 }
          livenessProbe:
            tcpSocket: { port: redis }
          readinessProbe:
            tcpSocket: { port: redis }
            periodSeconds: 2
          {{- include "plaza.container" . | nindent 10 }}
          resources: {{ toJson ($own.resources | default dict) }}
          volumeMounts:
            - { name: data, mountPath: /data }
      volumes:
        - name: data
          persistentVolumeClaim: { claimName: {{ include "plaza.name" . }}-records }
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
