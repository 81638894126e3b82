{{- /* Helm never upgrades what is in crds/, so the CRDs are templates. */ -}}
{{- if .Values.crds.install }}
{{- range rest (splitList "\n---\n" (.Files.Get "files/crds.yaml")) }}
{{- $object := fromYaml . }}
{{- if or (eq $object.kind "CustomResourceDefinition") $.Values.guards.crds }}
---
{{ toYaml (merge $object (dict "metadata" (dict "annotations" (include "allotment.keep" $ | fromYaml)))) }}
{{- end }}
{{- end }}
{{- end }}
