{{/* A cluster has one Allotment, so names are fixed and Helm refuses a second release. */}}
{{- define "allotment.selector" -}}
app.kubernetes.io/name: allotment
{{- end }}

{{- define "allotment.labels" -}}
{{ include "allotment.selector" . }}
app.kubernetes.io/instance: {{ .Release.Name | quote }}
app.kubernetes.io/version: {{ .Chart.AppVersion | replace "+" "_" | trunc 63 | quote }}
{{- end }}

{{/* Takes a list: the chart's context and the user's labels, which win. */}}
{{- define "allotment.labelsWith" -}}
{{ toYaml (merge (dict) (default dict (last .)) (include "allotment.labels" (first .) | fromYaml)) }}
{{- end }}

{{/* Annotations that keep Helm, Argo CD and Flux from deleting an object. */}}
{{- define "allotment.keep" -}}
helm.sh/resource-policy: keep
argocd.argoproj.io/sync-options: Prune=false,Delete=false
kustomize.toolkit.fluxcd.io/prune: disabled
{{- end }}

{{- define "allotment.image" -}}
{{- with .Values.image -}}
{{ .repository }}{{ if .digest }}@{{ .digest }}{{ else }}:{{ .tag | default $.Chart.AppVersion | replace "+" "_" }}{{ end }}
{{- end -}}
{{- end }}

{{/* The tenth that is left is for memory that the Go runtime does not count. */}}
{{- define "allotment.goMemLimit" -}}
{{- $limit := toString .Values.resources.limits.memory -}}
{{- $units := dict "" 1 "k" 1e3 "M" 1e6 "G" 1e9 "Ki" 1024 "Mi" 1048576 "Gi" 1073741824 -}}
{{- $unit := regexFind "[kKMG]i?$" $limit -}}
{{- $mebibytes := divf (mulf (trimSuffix $unit $limit) (get $units $unit)) 1048576 -}}
{{- if lt $mebibytes 32.0 -}}
{{- fail (printf "resources.limits.memory: %s is too little to start in; give at least 32Mi" $limit) -}}
{{- end -}}
{{ mulf $mebibytes 0.9 | int }}MiB
{{- end }}
