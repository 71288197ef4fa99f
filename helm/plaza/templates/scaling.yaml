{{- range $role := list "gateway" "node" }}
{{- $this := list $ $role }}
{{- $own := get $.Values $role }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "plaza.metadata" $this | nindent 2 }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- include "plaza.selector" $this | nindent 6 }}
{{- with $own.autoscaling }}
{{- if .enabled }}
{{- if gt (int .minReplicas) (int .maxReplicas) }}
{{- fail (printf "%s.autoscaling.minReplicas is above maxReplicas" $role) }}
{{- end }}
{{- if not (dig "resources" "requests" "cpu" "" $own) }}
{{- fail (printf "%s.autoscaling needs %s.resources.requests.cpu, of which cpuPercent is a share" $role $role) }}
{{- end }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  {{- include "plaza.metadata" $this | nindent 2 }}
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: {{ include "plaza.name" $ }}-{{ $role }} }
  minReplicas: {{ int .minReplicas }}
  maxReplicas: {{ int .maxReplicas }}
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: {{ int .cpuPercent }} }
    {{- if $own.scaleOnShedding }}
    {{- /* One gateway in ten that sheds is enough to add more. */}}
    - type: Pods
      pods:
        metric: { name: plaza_shedding }
        target: { type: AverageValue, averageValue: 90m }
    {{- end }}
  {{- /* Each pod that goes moves its rooms or its collectors, so they go slowly. */}}
  behavior:
    scaleDown:
      stabilizationWindowSeconds: 600
      policies:
        - { type: Pods, value: 1, periodSeconds: 120 }
{{- end }}
{{- end }}
{{- end }}
