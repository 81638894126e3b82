# A source in a tenant's namespace goes to that tenant's descendants only.
# The namespace comes from tree.yaml.
apiVersion: v1
kind: Secret
metadata:
  name: database
  namespace: tenant-payments
  labels:
    allotment.dev/role: database
stringData:
  url: postgres://payments.example/orders
