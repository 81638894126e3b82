{{- with .Values.metrics.serviceMonitor }}
{{- if .enabled }}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: allotment
  namespace: {{ $.Release.Namespace | quote }}
  labels:
    {{- include "allotment.labelsWith" (list $ .labels) | nindent 4 }}
spec:
  selector:
    matchLabels:
      {{- include "allotment.selector" $ | nindent 6 }}
  endpoints:
    - port: metrics
      interval: {{ .interval }}
{{- end }}
{{- end }}
