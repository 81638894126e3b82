# The role label makes this Secret a source: each tenant gets a copy.
apiVersion: v1
kind: Secret
metadata:
  name: registry
  namespace: garden
  labels:
    allotment.dev/role: registry
stringData:
  username: robot
  password: first
