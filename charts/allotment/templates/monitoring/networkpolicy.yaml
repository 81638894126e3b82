{{- /* An upgrade with --reuse-values has no value for this policy, and gets it too. */ -}}
{{- if and .Values.metrics.enabled (dig "networkPolicy" "enabled" true .Values.metrics) }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: allotment
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "allotment.labels" . | nindent 4 }}
spec:
  podSelector:
    matchLabels:
      {{- include "allotment.selector" . | nindent 6 }}
  policyTypes: [Ingress]
  ingress:
    - ports: [{protocol: TCP, port: {{ int .Values.health.port }}}]
    # The metrics name every team's budget.
    - ports: [{protocol: TCP, port: {{ int .Values.metrics.port }}}]
      from:
        - namespaceSelector:
            matchExpressions: [{key: allotment.dev/tenant, operator: DoesNotExist}]
        {{- with dig "networkPolicy" "alsoFrom" list .Values.metrics }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
{{- end }}
