{{- range $role := list "gateway" "node" }}
{{- $own := get $.Values $role }}
{{- $this := list $ $role }}
{{- $rollout := $.Values.rollout }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "plaza.metadata" $this | nindent 2 }}
spec:
  {{- with include "plaza.replicas" $this }}
  replicas: {{ . }}
  {{- end }}
  minReadySeconds: {{ int $rollout.minReadySeconds }}
  strategy:
    type: RollingUpdate
    rollingUpdate: { maxUnavailable: 0, maxSurge: {{ $rollout.maxSurge }} }
  selector:
    matchLabels:
      {{- include "plaza.selector" $this | nindent 6 }}
  template:
    metadata:
      labels:
        {{- merge (include "plaza.selector" $this | fromYaml) ($own.podLabels | default dict) | toYaml | nindent 8 }}
      {{- with merge (include "plaza.checksums" $ | default "{}" | fromYaml) ($own.podAnnotations | default dict) }}
      annotations:
        {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      {{- include "plaza.pod" $ | nindent 6 }}
      {{- with include "plaza.placement" $own }}{{ trim . | nindent 6 }}{{ end }}
      terminationGracePeriodSeconds: {{ add $rollout.preStopSeconds $rollout.drainSeconds 5 }}
      topologySpreadConstraints:
        {{- range list "kubernetes.io/hostname" "topology.kubernetes.io/zone" }}
        - topologyKey: {{ . }}
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          matchLabelKeys: [pod-template-hash]
          labelSelector:
            matchLabels:
              {{- include "plaza.selector" $this | nindent 14 }}
        {{- end }}
      {{- if include "plaza.hasTown" $ }}
      initContainers:
        - name: town
          {{- include "plaza.townContainer" $ | nindent 10 }}
          {{- include "plaza.container" $ | nindent 10 }}
          resources: {{ toJson ($own.resources | default dict) }}
      {{- end }}
      containers:
        - name: {{ $role }}
          image: {{ include "plaza.image" $ | quote }}
          imagePullPolicy: {{ $.Values.image.pullPolicy }}
          command: [plaza]
          args: [{{ $role }}]
          env:
            {{- include "plaza.env" $this | nindent 12 }}
          ports:
            {{- if eq $role "gateway" }}
            - { name: http, containerPort: 8080 }
            {{- else }}
            - { name: link, containerPort: 7070 }
            {{- end }}
            - { name: admin, containerPort: 9090 }
          {{- /* Neither probe asks Redis. Both are patient, since a busy process is better than a missing one. */}}
          livenessProbe:
            httpGet: { path: /healthz, port: admin }
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 3
          readinessProbe:
            httpGet: { path: /readyz, port: admin }
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 3
          lifecycle:
            preStop:
              sleep: { seconds: {{ int $rollout.preStopSeconds }} }
          {{- include "plaza.container" $ | nindent 10 }}
          resources: {{ toJson ($own.resources | default dict) }}
          {{- with include "plaza.mounts" $this }}
          volumeMounts:
            {{- trim . | nindent 12 }}
          {{- end }}
      {{- with include "plaza.volumes" $this }}
      volumes:
        {{- trim . | nindent 8 }}
      {{- end }}
{{- end }}
