# A stand-in: Gardener serves Seeds from an API server of its own.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: seeds.core.gardener.cloud
spec:
  group: core.gardener.cloud
  scope: Cluster
  names: {kind: Seed, plural: seeds}
  versions:
    - name: v1beta1
      served: true
      storage: true
      schema:
        openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
