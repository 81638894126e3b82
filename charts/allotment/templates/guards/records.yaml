{{- if .Values.guards.copies }}
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: allotment-records
  labels:
    {{- include "allotment.labels" . | nindent 4 }}
spec:
  failurePolicy: Fail
  matchConstraints:
    matchPolicy: Equivalent
    namespaceSelector:
      matchLabels:
        kubernetes.io/metadata.name: {{ .Values.garden.namespace | quote }}
    objectSelector: {}
    resourceRules:
      - apiGroups: [""]
        apiVersions: ["*"]
        resources: [secrets]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
  matchConditions:
    {{- include "allotment.guard.notAllotmentOrCleanUp" . | nindent 4 }}
    # A Secret's type cannot be changed, so taking a label off does not get a record past this.
    - name: record
      expression: >-
        (oldObject == null ? object : oldObject).?type.orValue('') in ['allotment.dev/rotation', 'allotment.dev/history']
  validations:
    - expression: >-
        has(namespaceObject.metadata.deletionTimestamp) || {{ include "allotment.guard.mayOverride" . }}
      reason: Forbidden
      message: >-
        Allotment keeps this Secret as a record, so it cannot be made, changed or deleted; use allotment promote,
        allotment prune --revoke or allotment leave --forget instead
---
{{ include "allotment.guard.binding" (list . "allotment-records") }}
{{- end }}
