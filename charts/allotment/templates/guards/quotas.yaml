{{- if .Values.guards.copies }}
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: allotment-quotas
  labels:
    {{- include "allotment.labels" . | nindent 4 }}
spec:
  failurePolicy: Fail
  matchConstraints:
    matchPolicy: Equivalent
    namespaceSelector: {}
    # This matches the object before or after the write. The status is left to Kubernetes, which counts the usage.
    objectSelector:
      matchLabels: {allotment.dev/quota: "true"}
    resourceRules:
      - apiGroups: [""]
        apiVersions: ["*"]
        resources: [resourcequotas]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
  matchConditions:
    {{- include "allotment.guard.notAllotmentOrCleanUp" . | nindent 4 }}
    - name: of-a-budget
      expression: "(object == null ? oldObject : object).metadata.name == 'allotment'"
  variables:
    {{- include "allotment.guard.metadataVariables" . | trim | nindent 4 }}
    - name: onlyOthersMetadata
      expression: >-
        request.operation == 'UPDATE' && object.?spec == oldObject.?spec &&
        !(variables.changedLabels + variables.changedAnnotations).exists(k, k.startsWith('allotment.dev/')) &&
        object.metadata.?finalizers == oldObject.metadata.?finalizers &&
        object.metadata.?ownerReferences == oldObject.metadata.?ownerReferences
  validations:
    - expression: >-
        variables.onlyOthersMetadata || (request.operation == 'DELETE' && has(namespaceObject.metadata.deletionTimestamp)) ||
        {{ include "allotment.guard.mayOverride" . }}
      reason: Forbidden
      message: Allotment cuts this ResourceQuota out of a budget; change spec.quota of the Tenant or Subtenant instead
---
{{ include "allotment.guard.binding" (list . "allotment-quotas") }}
{{- end }}
