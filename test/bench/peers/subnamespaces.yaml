# A stand-in: Accurate watches this kind, and the benchmark creates none.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: subnamespaces.accurate.cybozu.com
spec:
  group: accurate.cybozu.com
  scope: Namespaced
  names: {kind: SubNamespace, plural: subnamespaces}
  versions:
    - name: v2
      served: true
      storage: true
      schema:
        openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
