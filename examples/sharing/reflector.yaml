# Takes over the copies that Reflector made, in place: their UIDs stay, and no Pod sees a gap.
# Stop Reflector first, then apply this with the data of the Secret that it was reflecting.
apiVersion: v1
kind: Secret
metadata:
  name: api-token
  namespace: garden
  labels:
    allotment.dev/role: api
  annotations:
    # Only the namespaces that Reflector both allowed and pushed to. Either of its lists alone
    # may name more; docs/guides/from-reflector.md shows how to find them.
    allotment.dev/namespaces: "staging,team-.*"
    # A copy with other data is left alone and reported. Overwrite would take that one too.
    allotment.dev/on-conflict: Adopt
stringData:
  token: change-me
