{{/* Short enough for the longest suffix. */}}
{{- define "plaza.name" -}}
{{- ternary .Release.Name (printf "%s-plaza" .Release.Name) (contains "plaza" .Release.Name) | trunc 53 | replace "." "-" | trimSuffix "-" -}}
{{- end -}}

{{- define "plaza.secretName" -}}
{{- .Values.existingSecret | default (include "plaza.name" .) -}}
{{- end -}}

{{/* The `job` label of this release's metrics. */}}
{{- define "plaza.job" -}}
{{- .Release.Namespace }}/{{ include "plaza.name" . -}}
{{- end -}}

{{- define "plaza.image" -}}
{{- .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion -}}
{{- end -}}

{{/* Takes (list $ COMPONENT). */}}
{{- define "plaza.selector" -}}
app.kubernetes.io/name: plaza
app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
app.kubernetes.io/component: {{ last . }}
{{- end -}}

{{/* A label selector for gateways and nodes together. */}}
{{- define "plaza.servers" -}}
matchLabels:
  app.kubernetes.io/name: plaza
  app.kubernetes.io/instance: {{ .Release.Name | quote }}
matchExpressions:
  - { key: app.kubernetes.io/component, operator: In, values: [gateway, node] }
{{- end -}}

{{/* Takes (list $ COMPONENT), and names the object after it. It ends in the labels, so more can follow. */}}
{{- define "plaza.metadata" -}}
{{- $ := first . -}}
name: {{ include "plaza.name" $ }}-{{ last . }}
namespace: {{ $.Release.Namespace | quote }}
labels:
  {{- include "plaza.labels" . | nindent 2 }}
{{- end -}}

{{- define "plaza.labels" -}}
{{- $ := first . -}}
{{ include "plaza.selector" . }}
app.kubernetes.io/managed-by: {{ $.Release.Service }}
helm.sh/chart: plaza-{{ $.Chart.Version | replace "+" "_" }}
{{- end -}}
