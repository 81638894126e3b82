{{- /* Kubernetes does this only for the Leases of kube-system. Without it, a renewal queues behind the writers. */ -}}
{{- if and .Values.leaderElect (ne (toString .Values.leaseFlowSchema) "false") }}
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
metadata:
  name: allotment-lease
  labels:
    {{- include "allotment.labels" . | nindent 4 }}
spec:
  matchingPrecedence: 50
  priorityLevelConfiguration: {name: leader-election}
  distinguisherMethod: {type: ByUser}
  rules:
    - subjects:
        - kind: ServiceAccount
          serviceAccount: {namespace: {{ .Release.Namespace | quote }}, name: {{ .Values.serviceAccount.name | quote }}}
      resourceRules:
        - apiGroups: [coordination.k8s.io]
          resources: [leases]
          verbs: [get, create, update]
          namespaces: [{{ .Release.Namespace | quote }}]
{{- end }}
