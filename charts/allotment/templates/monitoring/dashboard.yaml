{{- with .Values.metrics.dashboard }}
{{- if .enabled }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: allotment-dashboard
  namespace: {{ $.Release.Namespace | quote }}
  labels:
    {{- include "allotment.labelsWith" (list $ .labels) | nindent 4 }}
data:
  allotment.json: |
    {{- $.Files.Get "files/dashboard.json" | trim | nindent 4 }}
{{- end }}
{{- end }}
