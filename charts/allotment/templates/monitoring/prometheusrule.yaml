{{- with .Values.metrics.prometheusRule }}
{{- if .enabled }}
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: allotment
  namespace: {{ $.Release.Namespace | quote }}
  labels:
    {{- include "allotment.labelsWith" (list $ .labels) | nindent 4 }}
spec:
  {{- $.Files.Get "files/alerts.yaml" | fromYaml | toYaml | nindent 2 }}
{{- end }}
{{- end }}
