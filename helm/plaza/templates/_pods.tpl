{{/* What every pod's spec has. */}}
{{- define "plaza.pod" -}}
automountServiceAccountToken: false
{{- /* A Service named plaza-something would otherwise fill the environment with PLAZA_ variables. */}}
enableServiceLinks: false
securityContext:
  runAsNonRoot: true
  runAsUser: 65532
  runAsGroup: 65532
  seccompProfile: { type: RuntimeDefault }
{{- with .Values.image.pullSecrets }}
imagePullSecrets:
  {{- range . }}
  - name: {{ quote . }}
  {{- end }}
{{- end }}
{{- end -}}

{{- define "plaza.container" -}}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: { drop: [ALL] }
terminationMessagePolicy: FallbackToLogsOnError
{{- end -}}

{{/* Takes a component's values. */}}
{{- define "plaza.placement" -}}
{{- range $key, $value := pick . "priorityClassName" "nodeSelector" "tolerations" "affinity" }}
{{- if $value }}
{{ $key }}: {{ toJson $value }}
{{- end }}
{{- end }}
{{- end -}}

{{/* Takes (list $ KEY), and gives the variable of that name from the Secret. */}}
{{- define "plaza.key" -}}
- name: {{ last . }}
  valueFrom:
    secretKeyRef:
      name: {{ include "plaza.secretName" (first .) | quote }}
      key: {{ last . }}
      {{- if or (eq (last .) "PLAZA_LINK_KEY") (and (eq (last .) "PLAZA_TOKEN_KEY") ((first .).Values.tokens).jwks) }}
      optional: true
      {{- end }}
{{- end -}}

{{/* What both the checker and the signer of a token need. */}}
{{- define "plaza.tokenEnv" -}}
{{ include "plaza.key" (list . "PLAZA_TOKEN_KEY") }}
{{- with (.Values.tokens).issuer }}
- { name: PLAZA_TOKEN_ISSUER, value: {{ include "plaza.literal" . }} }
{{- end }}
{{- with (.Values.tokens).audience }}
- { name: PLAZA_TOKEN_AUDIENCE, value: {{ include "plaza.literal" . }} }
{{- end }}
{{- end -}}

{{/* Text for a variable, which the kubelet would otherwise expand. */}}
{{- define "plaza.literal" -}}
{{- . | replace "$" "$$" | quote -}}
{{- end -}}

{{/* Takes (list $ ROLE). */}}
{{- define "plaza.env" -}}
{{- $ := first . -}}
{{- $values := $.Values -}}
{{ include "plaza.key" (list $ "PLAZA_SECRET") }}
{{ include "plaza.key" (list $ "PLAZA_LINK_KEY") }}
{{- range include "plaza.redisKeys" $ | fromJsonArray }}
{{ include "plaza.key" (list $ .) }}
{{- end }}
- name: PLAZA_REDIS
  {{- if include "plaza.redisUrlIsSecret" $ }}
  valueFrom:
    secretKeyRef: { name: {{ include "plaza.name" $ }}-redis, key: PLAZA_REDIS }
  {{- else }}
  value: {{ include "plaza.redisUrl" $ | quote }}
  {{- end }}
- { name: PLAZA_REDIS_PREFIX, value: {{ include "plaza.literal" $values.redis.prefix }} }
- { name: PLAZA_ADMIN_LISTEN, value: "[::]:9090" }
- { name: PLAZA_SEED, value: "{{ int64 $values.seed }}" }
- { name: PLAZA_DRAIN_SECS, value: "{{ int $values.rollout.drainSeconds }}" }
- { name: RUST_LOG, value: {{ $values.logLevel }} }
{{- with $values.zones }}
- { name: PLAZA_ZONES, value: {{ join "," . | quote }} }
{{- end }}
{{- with $values.beatMs }}
- { name: PLAZA_BEAT_MS, value: "{{ int . }}" }
{{- end }}
{{- if include "plaza.hasTown" $ }}
- { name: PLAZA_TOWN, value: /town/files }
{{- end }}
{{- include "plaza.caEnv" $ }}
{{- if eq (last .) "gateway" }}
- { name: PLAZA_LISTEN, value: "[::]:8080" }
- { name: PLAZA_MAX_SOCKETS, value: "{{ int $values.gateway.maxSockets }}" }
- { name: PLAZA_RETIRED_LINES, value: /retired/lines }
{{- with $values.gateway.page }}
- { name: PLAZA_PAGE, value: {{ include "plaza.literal" . }} }
{{- end }}
- { name: PLAZA_AUTH, value: {{ join "," $values.auth | quote }} }
{{- if has "token" $values.auth }}
{{ include "plaza.tokenEnv" $ }}
{{- with ($values.tokens).jwks }}
- { name: PLAZA_TOKEN_JWKS, value: {{ include "plaza.literal" . }} }
{{- end }}
{{- end }}
{{- if ($values.tokens).requireAge }}
- { name: PLAZA_REQUIRE_AGE, value: "true" }
{{- end }}
{{- with $values.frameAncestors }}
- { name: PLAZA_FRAME_ANCESTORS, value: {{ join "," . | quote }} }
{{- end }}
{{- with $values.privacy.contact }}
- { name: PLAZA_PRIVACY_CONTACT, value: {{ include "plaza.literal" . }} }
{{- end }}
{{- range $fact, $text := omit $values.privacy "contact" }}
{{- if $text }}
- { name: PLAZA_OPERATOR_{{ upper $fact }}, value: {{ include "plaza.literal" $text }} }
{{- end }}
{{- end }}
{{- if ($values.moderation).enabled }}
{{- include "plaza.moderationEnv" $ }}
{{- end }}
{{- else }}
- { name: PLAZA_LISTEN, value: "[::]:7070" }
- name: POD_IP
  valueFrom:
    fieldRef: { fieldPath: status.podIP }
{{- /* The node takes either kind of address in brackets. */}}
- { name: PLAZA_ADVERTISE, value: "[$(POD_IP)]:7070" }
{{- /* Old nodes stop when new ones turn ready, and old gateways can't use the nodes of a new town. */}}
- { name: PLAZA_WAIT_FOR_GATEWAYS, value: "true" }
- { name: PLAZA_MAX_ROOMS, value: "{{ int $values.node.maxRooms }}" }
{{- with $values.node.threads }}
- { name: PLAZA_THREADS, value: "{{ int . }}" }
{{- end }}
{{- end }}
{{- with (get $values (last .)).extraEnv }}
{{ toYaml . }}
{{- end }}
{{- end -}}

{{/* Checksums of the configuration that a pod's spec only names, so that a change to it rolls the pods. */}}
{{- define "plaza.checksums" -}}
{{- if include "plaza.redisUrlIsSecret" . }}
checksum/redis: {{ sha256sum .Values.redis.url | quote }}
{{- end }}
{{- with .Values.town.configMap }}
{{- with lookup "v1" "ConfigMap" $.Release.Namespace . }}
{{- $missing := printf "the ConfigMap %s has no town.tar.gz; see docs/runbook/town.md" .metadata.name }}
checksum/town: {{ dig "binaryData" "town.tar.gz" "" . | required $missing | sha256sum | quote }}
{{- end }}
{{- end }}
{{- end -}}

{{/*
Takes (list $ ROLE), and gives the replica count, or nothing where an autoscaler owns it.

Dropping the field while Helm still holds it would reset it to 1. So the live count is repeated until the autoscaler
has taken the field over, which it can only do from a server-side apply.
*/}}
{{- define "plaza.replicas" -}}
{{- $ := first . -}}
{{- $own := get $.Values (last .) -}}
{{- if not $own.autoscaling.enabled -}}
{{- int $own.replicas -}}
{{- else -}}
{{- with lookup "apps/v1" "Deployment" $.Release.Namespace (printf "%s-%s" (include "plaza.name" $) (last .)) -}}
{{- $applied := false -}}
{{- $held := false -}}
{{- range .metadata.managedFields -}}
{{- if eq .operation "Apply" -}}
{{- $applied = true -}}
{{- $held = or $held (hasKey (dig "fieldsV1" "f:spec" dict .) "f:replicas") -}}
{{- end -}}
{{- end -}}
{{- if or $held (not $applied) }}{{ int .spec.replicas }}{{ end -}}
{{- end -}}
{{- end -}}
{{- end -}}
