{{- if .Values.guards.namespaces }}
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: allotment-namespaces
  labels:
    {{- include "allotment.labels" . | nindent 4 }}
spec:
  failurePolicy: Fail
  matchConstraints:
    matchPolicy: Equivalent
    namespaceSelector: {}
    objectSelector: {}
    resourceRules:
      # The subresources accept changes to metadata too.
      - apiGroups: [""]
        apiVersions: ["*"]
        resources: [namespaces, namespaces/status, namespaces/finalize]
        operations: [CREATE, UPDATE]
        scope: Cluster
  matchConditions:
    {{- include "allotment.guard.notAllotmentOrCleanUp" . | nindent 4 }}
  variables:
    {{- include "allotment.guard.metadataVariables" . | trim | nindent 4 }}
    - name: changedMarks
      expression: >-
        variables.changedLabels.filter(k,
          k in ['allotment.dev/tenant', 'allotment.dev/protected'] || k.endsWith('.tree.allotment.dev/depth') || k in variables.setLabels) +
        variables.changedAnnotations.filter(k, k in [
          'allotment.dev/tenant-uid', 'allotment.dev/created', 'allotment.dev/hub',
          'allotment.dev/set-labels', 'allotment.dev/set-annotations'])
    {{- range $name, $object := dict "oldOwners" "oldObject" "newOwners" "object" }}
    - name: {{ $name }}
      expression: >-
        {{ $object }} == null ? [] :
        {{ $object }}.metadata.?ownerReferences.orValue([]).filter(o, o.apiVersion.startsWith('allotment.dev/'))
    {{- end }}
    - name: mayOverride
      expression: {{ include "allotment.guard.mayOverride" . }}
  validations:
    - expression: size(variables.changedMarks) == 0 || variables.mayOverride
      reason: Forbidden
      messageExpression: >-
        'only Allotment may set, change or remove ' + string(variables.changedMarks[0]) +
        ' on a namespace; change the Tenant instead'
    - expression: variables.oldOwners == variables.newOwners || variables.mayOverride
      reason: Forbidden
      message: only Allotment may change which Tenant owns a namespace; set the Tenant's spec.deletionPolicy instead
---
{{ include "allotment.guard.binding" (list . "allotment-namespaces") }}
{{- end }}
