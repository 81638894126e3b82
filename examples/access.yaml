# Each ClusterRole becomes a RoleBinding in tenant-search and in every namespace below it.
apiVersion: allotment.dev/v1alpha1
kind: Tenant
metadata:
  name: search
spec:
  # Its admins may make up to three tenants of their own: see subtenant.yaml.
  maxSubtenants: 3
  access:
    - clusterRole: admin
      subjects:
        - kind: Group
          name: search-leads
    - clusterRole: edit
      subjects:
        # With no namespace, this is the ServiceAccount in tenant-search.
        - kind: ServiceAccount
          name: deployer
    - clusterRole: view
      subjects:
        - kind: Group
          name: support
