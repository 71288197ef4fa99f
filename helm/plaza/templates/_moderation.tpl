{{/* Values that were reused from an earlier release have no `moderation`, hence the brackets. */}}
{{- define "plaza.bundlesRecords" -}}
{{- if and (.Values.moderation).enabled (not .Values.moderation.redis.url) }}yes{{ end -}}
{{- end -}}

{{/* The keys of the Secret that moderation reads, with spaces between. */}}
{{- define "plaza.moderationKeys" -}}
{{- with .Values.moderation -}}
{{- if .enabled -}}
PLAZA_ADMIN_KEY
{{- if .webhookUrl }} PLAZA_WEBHOOK_KEY{{ end }}
{{- range include "plaza.recordsKeys" $ | fromJsonArray }} {{ . }}{{ end }}
{{- else if or .webhookUrl .redis.url (eq .reports "named") }}
{{- fail "named reports, a webhook and a Redis for records need moderation.enabled" }}
{{- end -}}
{{- end -}}
{{- end -}}

{{/* A gateway's variables. */}}
{{- define "plaza.moderationEnv" -}}
{{- range include "plaza.moderationKeys" . | splitList " " }}
{{ include "plaza.key" (list $ .) }}
{{- end }}
{{- with .Values.moderation }}
- name: PLAZA_RECORDS_REDIS
  value: {{ include "plaza.recordsUrl" $ | quote }}
- { name: PLAZA_REPORTS, value: {{ .reports }} }
- { name: PLAZA_REPORT_DAYS, value: "{{ int .reportDays }}" }
{{- with .webhookUrl }}
- { name: PLAZA_WEBHOOK_URL, value: {{ include "plaza.literal" . }} }
{{- end }}
{{- end }}
{{- end -}}
