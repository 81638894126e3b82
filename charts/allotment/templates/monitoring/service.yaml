{{- if .Values.metrics.enabled }}
apiVersion: v1
kind: Service
metadata:
  name: allotment-metrics
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "allotment.labels" . | nindent 4 }}
spec:
  # Each replica has figures of its own, so there is nothing to balance.
  clusterIP: None
  selector:
    {{- include "allotment.selector" . | nindent 4 }}
  ports:
    - {name: metrics, port: {{ int .Values.metrics.port }}, targetPort: metrics}
{{- end }}
