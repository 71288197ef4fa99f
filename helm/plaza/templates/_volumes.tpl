{{/* The files that pods read: the town, a private CA, retired lines, and the operator's own. */}}

{{- define "plaza.hasTown" -}}
{{- with .Values.town -}}
{{- if and .configMap .image }}{{ fail "town.configMap and town.image are both set; empty the one that you are leaving" }}{{ end -}}
{{- if or .configMap .image }}yes{{ end -}}
{{- end -}}
{{- end -}}

{{/* Puts the town in /town/files. The copy also keeps a restarted container on its town. */}}
{{- define "plaza.townContainer" -}}
{{- with .Values.town -}}
{{- if .image -}}
image: {{ quote .image }}
command: [sh, -c, "cp -Rf /packed/. /town/files"]
volumeMounts:
{{- else -}}
{{- /* A ConfigMap has no folders, hence the archive. */ -}}
image: {{ quote .unpackImage }}
command: [sh, -c, "mkdir -p /town/files && tar -xzof /packed/town.tar.gz -C /town/files"]
volumeMounts:
  - { name: packed, mountPath: /packed, readOnly: true }
{{- end }}
  - { name: town, mountPath: /town }
{{- end -}}
{{- end -}}

{{/* Only the one key is mounted, since a Secret with a CA often holds its private key too. */}}
{{- define "plaza.caVolume" -}}
{{- with .Values.privateCa -}}
{{- if and .configMap .secret }}{{ fail "privateCa takes a configMap or a secret, not both" }}{{ end -}}
{{- $items := list (dict "key" .key "path" "ca.crt") -}}
{{- if .configMap }}
- { name: private-ca, configMap: { name: {{ quote .configMap }}, items: {{ toJson $items }} } }
{{- else if .secret }}
- { name: private-ca, secret: { secretName: {{ quote .secret }}, items: {{ toJson $items }} } }
{{- end -}}
{{- end -}}
{{- end -}}

{{- define "plaza.caMount" -}}
{{- if include "plaza.caVolume" . }}
- { name: private-ca, mountPath: /private-ca, readOnly: true }
{{- end -}}
{{- end -}}

{{/* The file alone would take the place of the public roots, which the webhook or the key set may need. */}}
{{- define "plaza.caEnv" -}}
{{- if include "plaza.caVolume" . }}
- { name: SSL_CERT_FILE, value: /private-ca/ca.crt }
- { name: SSL_CERT_DIR, value: /etc/ssl/certs }
{{- end -}}
{{- end -}}

{{/* Takes (list $ ROLE). */}}
{{- define "plaza.mounts" -}}
{{- $ := first . -}}
{{- if eq (last .) "gateway" }}
- { name: retired, mountPath: /retired, readOnly: true }
{{- end }}
{{- if include "plaza.hasTown" $ }}
- { name: town, mountPath: /town, readOnly: true }
{{- end }}
{{- include "plaza.caMount" $ }}
{{- with (get $.Values (last .)).extraVolumeMounts }}
{{ toYaml . }}
{{- end -}}
{{- end -}}

{{/* Takes (list $ ROLE). */}}
{{- define "plaza.volumes" -}}
{{- $ := first . -}}
{{- if eq (last .) "gateway" }}
- { name: retired, configMap: { name: {{ include "plaza.name" $ }}-retired } }
{{- end }}
{{- with $.Values.town.configMap }}
- { name: packed, configMap: { name: {{ quote . }} } }
{{- end }}
{{- if include "plaza.hasTown" $ }}
- { name: town, emptyDir: { sizeLimit: 128Mi } }
{{- end }}
{{- include "plaza.caVolume" $ }}
{{- with (get $.Values (last .)).extraVolumes }}
{{ toYaml . }}
{{- end -}}
{{- end -}}
