apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: allotment-crds
  # A policy cannot refuse its own deletion, but it stays in force while a finalizer keeps it. So deleting this
  # file's objects a second time is refused like the first. `allotment release --all` takes the finalizer off.
  finalizers: [allotment.dev/crds]
spec:
  failurePolicy: Fail
  matchConstraints:
    # Defaults are spelled out, or server-side apply by a second tool sees a conflict.
    matchPolicy: Equivalent
    namespaceSelector: {}
    objectSelector: {}
    resourceRules:
      - apiGroups: [apiextensions.k8s.io]
        apiVersions: ["*"]
        resources: [customresourcedefinitions]
        operations: [DELETE]
        scope: Cluster
  matchConditions:
    # By group, since a request to delete a collection carries no name.
    - name: ours
      expression: oldObject.spec.group == 'allotment.dev'
    - name: not-the-garbage-collector
      expression: >-
        !(request.userInfo.username in
        ['system:serviceaccount:kube-system:generic-garbage-collector', 'system:kube-controller-manager'])
  validations:
    - expression: oldObject.metadata.?annotations[?'allotment.dev/allow-delete'].orValue('').trim().lowerAscii() == 'true'
      reason: Forbidden
      message: >-
        deleting Allotment's CRDs deletes every Tenant and the namespaces that they own;
        run `allotment release --all` to keep those, then annotate the CRD with allotment.dev/allow-delete=true
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: allotment-crds
  finalizers: [allotment.dev/crds]
spec:
  policyName: allotment-crds
  validationActions: [Deny]
