{{- $monitoring := .Values.monitoring }}
{{- $job := include "plaza.job" . }}
{{- if $monitoring.podMonitor }}
---
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  {{- include "plaza.metadata" (list . "metrics") | nindent 2 }}
    {{- with $monitoring.labels }}{{ toYaml . | nindent 4 }}{{ end }}
spec:
  selector:
    {{- include "plaza.servers" . | nindent 4 }}
  podMetricsEndpoints:
    - port: admin
      path: /metrics
      interval: 15s
      relabelings:
        - { action: replace, targetLabel: job, replacement: {{ quote $job }} }
        - { action: replace, targetLabel: instance, sourceLabels: [__meta_kubernetes_pod_name] }
{{- end }}
{{- if $monitoring.alerts }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  {{- include "plaza.metadata" (list . "alerts") | nindent 2 }}
    {{- with $monitoring.labels }}{{ toYaml . | nindent 4 }}{{ end }}
{{- $alerts := .Files.Get "files/alerts.yml" | replace `job="plaza"` (printf "job=%q" $job) | fromYaml }}
{{- range $rule := (first $alerts.groups).rules }}
{{- /* Routes go by these, and an alert about missing series has no series to take them from. */}}
{{- $_ := mergeOverwrite $rule.labels (dict "namespace" $.Release.Namespace "job" $job) ($monitoring.alertLabels | default dict) }}
{{- with $monitoring.runbookUrl }}
{{- $_ := set $rule.annotations "runbook_url" (printf "%s#%s" . (lower $rule.alert)) }}
{{- end }}
{{- end }}
spec:
  {{- toYaml $alerts | nindent 2 }}
{{- end }}
{{- if $monitoring.dashboard }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "plaza.metadata" (list . "dashboard") | nindent 2 }}
    {{- with $monitoring.dashboardLabels }}{{ toYaml . | nindent 4 }}{{ end }}
data:
  plaza.json: |
    {{- .Files.Get "files/dashboard.json" | trim | nindent 4 }}
{{- end }}
