{{- $name := include "plaza.secretName" . }}
{{- $found := lookup "v1" "Secret" .Release.Namespace $name }}
{{- $data := $found.data | default dict }}
{{- $redis := include "plaza.redisKeys" . | fromJsonArray }}
{{- $tokens := .Values.tokens | default dict }}
{{- if and (or $tokens.jwks $tokens.issuer $tokens.audience) (not (has "token" .Values.auth)) }}
{{- fail "the values under tokens do nothing until auth has token" }}
{{- end }}
{{- $moderation := include "plaza.moderationKeys" . | splitList " " | compact }}
{{- if not .Values.existingSecret }}
{{- if and ((.Values.moderation).redis).url (include "plaza.recordsKeys" . | fromJsonArray) }}
{{- fail "moderation.redis.url takes a password from the Secret, so name yours in existingSecret" }}
{{- end }}
{{- if and .Values.redis.url $redis }}
{{- fail "redis.url takes a password from the Secret, so name yours in existingSecret" }}
{{- end }}
apiVersion: v1
kind: Secret
metadata:
  name: {{ $name }}
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- include "plaza.labels" (list . "keys") | nindent 4 }}
  annotations:
    {{- /* Every id and every hide rests on PLAZA_SECRET, so it outlives an uninstall. */}}
    helm.sh/resource-policy: keep
data:
  {{- range list "PLAZA_SECRET" "PLAZA_LINK_KEY" "PLAZA_TOKEN_KEY" "REDIS_PASSWORD" }}
  {{ . }}: {{ get $data . | default (randAlphaNum 48 | b64enc) | quote }}
  {{- end }}
  {{- range list "PLAZA_ADMIN_KEY" "PLAZA_WEBHOOK_KEY" "RECORDS_REDIS_PASSWORD" }}
  {{- if or (has . $moderation) (get $data .) }}
  {{- $new := ternary (print "whsec_" (randBytes 32)) (randAlphaNum 48) (eq . "PLAZA_WEBHOOK_KEY") }}
  {{ . }}: {{ get $data . | default (b64enc $new) | quote }}
  {{- end }}
  {{- end }}
{{- else if $found }}
{{- /* One that isn't there yet may be on its way from an operator, and pods wait for it. */}}
{{- $needed := dict "PLAZA_SECRET" true "PLAZA_TOKEN_KEY" (and (has "token" .Values.auth) (not (.Values.tokens).jwks)) }}
{{- range concat $redis $moderation }}{{ $_ := set $needed . true }}{{ end }}
{{- range $key, $isNeeded := $needed }}
{{- if and $isNeeded (not (get $data $key)) }}
{{- fail (printf "the Secret %s has no %s" $name $key) }}
{{- end }}
{{- end }}
{{- range $key, $isBundled := dict "REDIS_PASSWORD" (not .Values.redis.url) "RECORDS_REDIS_PASSWORD" (include "plaza.bundlesRecords" .) }}
{{- if and $isBundled (not (regexMatch "^[-A-Za-z0-9._~]+$" (get $data $key | b64dec))) }}
{{- fail (printf "%s in the Secret %s goes into a URL, so keep to letters, digits and -._~" $key $name) }}
{{- end }}
{{- end }}
{{- end }}
{{- if include "plaza.redisUrlIsSecret" . }}
---
{{- /* A URL with a password stays out of the pods' specs. */}}
apiVersion: v1
kind: Secret
metadata:
  {{- include "plaza.metadata" (list . "redis") | nindent 2 }}
data:
  PLAZA_REDIS: {{ b64enc .Values.redis.url | quote }}
{{- end }}
