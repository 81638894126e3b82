{{- if .Values.guards.retain }}
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: allotment-retain
  labels:
    {{- include "allotment.labels" . | nindent 4 }}
spec:
  failurePolicy: Fail
  matchConstraints:
    matchPolicy: Equivalent
    namespaceSelector: {}
    objectSelector: {}
    resourceRules:
      - apiGroups: [allotment.dev]
        apiVersions: ["*"]
        resources: [tenants]
        operations: [DELETE]
        scope: Cluster
  matchConditions:
    - name: retained
      expression: oldObject.?spec.?deletionPolicy.orValue('') == 'Retain'
    - name: not-clean-up
      expression: >-
        !({{ include "allotment.guard.isCleanUp" . | indent 8 | trim }})
  variables:
    - name: orphans
      expression: >-
        request.options.?propagationPolicy.orValue('') == 'Orphan' || request.options.?orphanDependents.orValue(false)
    # Deleting again changes nothing, unless it calls off an orphan deletion.
    - name: going
      expression: >-
        has(oldObject.metadata.deletionTimestamp) && !('orphan' in oldObject.metadata.?finalizers.orValue([]))
    # A Tenant that was made with Retain has never owned a namespace, whether or not it has a status.
    - name: released
      expression: >-
        oldObject.?status.?deletionPolicy.orValue('') != 'Delete' &&
        (oldObject.metadata.generation == 1 || oldObject.metadata.generation == oldObject.?status.?observedGeneration.orValue(0))
  validations:
    - expression: variables.released || variables.orphans || variables.going
      reason: Forbidden
      message: >-
        this Tenant is to retain its namespace but may still own it; wait until Allotment has seen
        the change and status.deletionPolicy is Retain, or delete with --cascade=orphan
---
{{ include "allotment.guard.binding" (list . "allotment-retain") }}
{{- end }}
