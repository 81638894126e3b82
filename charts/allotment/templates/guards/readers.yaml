{{- /* RBAC cannot narrow the controller's rights on ClusterRoles and their bindings to its own, so this comes with those rights. */ -}}
{{- if dig "tenantReaders" true .Values.rbac }}
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: allotment-readers
  labels:
    {{- include "allotment.labels" . | nindent 4 }}
spec:
  failurePolicy: Fail
  matchConstraints:
    matchPolicy: Equivalent
    namespaceSelector: {}
    objectSelector: {}
    resourceRules:
      - apiGroups: [rbac.authorization.k8s.io]
        apiVersions: ["*"]
        resources: [clusterroles, clusterrolebindings]
        operations: [CREATE, UPDATE, DELETE]
        scope: Cluster
  matchConditions:
    - name: controller
      expression: {{ include "allotment.guard.isController" . }}
  validations:
    - expression: >-
        (object == null ? oldObject : object).metadata.name.matches('^allotment:[a-z0-9-]+:tenant-reader$') &&
        (object == null || (
          object.metadata.?labels.orValue({}).all(k, k == 'allotment.dev/readers-of') &&
          !has(object.aggregationRule) &&
          object.?roleRef.?name.orValue(object.metadata.name) == object.metadata.name &&
          object.?rules.orValue([]).all(r,
            r.?apiGroups.orValue([]) == ['allotment.dev'] && r.resources == ['tenants'] && r.verbs == ['get'] && has(r.resourceNames))))
      reason: Forbidden
      message: Allotment may write no ClusterRole or ClusterRoleBinding but those that let a team read its own Tenants
---
{{ include "allotment.guard.binding" (list . "allotment-readers") }}
{{- end }}
