{{- $name := .Values.garden.namespace }}
{{- if and .Values.garden.create (ne $name .Release.Namespace) }}
{{- $found := lookup "v1" "Namespace" "" $name }}
{{- $annotations := dig "metadata" "annotations" dict $found }}
{{- $ours := and (eq (get $annotations "meta.helm.sh/release-name") .Release.Name) (eq (get $annotations "meta.helm.sh/release-namespace") .Release.Namespace) }}
{{- /* A garden that this release made stays in it, or a rollback would fail. */}}
{{- if or (not $found) $ours }}
apiVersion: v1
kind: Namespace
metadata:
  name: {{ $name | quote }}
  annotations:
    {{- include "allotment.keep" . | nindent 4 }}
{{- end }}
{{- end }}
