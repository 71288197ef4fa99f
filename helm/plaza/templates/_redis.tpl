{{/* The URLs of the two Redises, and where their passwords are. */}}

{{- define "plaza.redisUrl" -}}
{{- .Values.redis.url | default (printf "redis://:$(REDIS_PASSWORD)@%s-redis:6379" (include "plaza.name" .)) -}}
{{- end -}}

{{- define "plaza.recordsUrl" -}}
{{- .Values.moderation.redis.url | default (printf "redis://:$(RECORDS_REDIS_PASSWORD)@%s-records:6379" (include "plaza.name" .)) -}}
{{- end -}}

{{/* Takes (list URL PREFIX), and gives the keys of the Secret that the URL names, as JSON. */}}
{{- define "plaza.keysIn" -}}
{{- $keys := list -}}
{{- range $key := list (print (last .) "_PASSWORD") (print (last .) "_SENTINEL_PASSWORD") -}}
{{- if contains (printf "$(%s)" $key) (first $) }}{{ $keys = append $keys $key }}{{ end -}}
{{- end -}}
{{- toJson $keys -}}
{{- end -}}

{{/* Takes (list URL PREFIX). Whether it has a login, the master's or the Sentinels', that is not from the Secret. */}}
{{- define "plaza.showsPassword" -}}
{{- $key := printf `\$\(%s(_SENTINEL)?_PASSWORD\)` (last .) -}}
{{- $rest := regexReplaceAll (printf `%s[^@?]*@|sentinel_password=%s` $key $key) (first .) "" -}}
{{- if regexMatch "@|sentinel_password=" $rest }}yes{{ end -}}
{{- end -}}

{{- define "plaza.redisKeys" -}}
{{- include "plaza.keysIn" (list (include "plaza.redisUrl" .) "REDIS") -}}
{{- end -}}

{{/* A URL with a password in it goes in a Secret, where the kubelet expands no variable. */}}
{{- define "plaza.redisUrlIsSecret" -}}
{{- if include "plaza.showsPassword" (list .Values.redis.url "REDIS") -}}
{{- if include "plaza.redisKeys" . | fromJsonArray -}}
{{- fail "redis.url would show one of its passwords in each pod's spec; write $(REDIS_PASSWORD) or $(REDIS_SENTINEL_PASSWORD) in its place" -}}
{{- end -}}
yes
{{- end -}}
{{- end -}}

{{- define "plaza.recordsKeys" -}}
{{- $url := list (include "plaza.recordsUrl" .) "RECORDS_REDIS" -}}
{{- if include "plaza.showsPassword" $url -}}
{{- fail "moderation.redis.url would show a password in each pod's spec; write $(RECORDS_REDIS_PASSWORD) or $(RECORDS_REDIS_SENTINEL_PASSWORD) in its place" -}}
{{- end -}}
{{- include "plaza.keysIn" $url -}}
{{- end -}}
