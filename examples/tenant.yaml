# A name is enough. This Tenant gets the namespace tenant-shop, and every role.
apiVersion: allotment.dev/v1alpha1
kind: Tenant
metadata:
  name: shop
