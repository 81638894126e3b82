# The garden: what is labelled here is offered to every tenant.
apiVersion: v1
kind: Namespace
metadata:
  name: garden
