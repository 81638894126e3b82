# A certificate and its key for gold tenants, and only its CA for all tenants.
# cert-manager puts secretTemplate on the Secret, so every renewal is shared too.
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: wildcard
  namespace: garden
spec:
  secretName: wildcard
  dnsNames: ["*.apps.example.com"]
  # The issuer has to fill in ca.crt, as a CA issuer does. Without that key the source is held.
  issuerRef: {kind: ClusterIssuer, name: internal-ca}
  secretTemplate:
    labels:
      allotment.dev/role: tls
    annotations:
      allotment.dev/tenants: tier=gold
      allotment.dev/tenants.ca: "*"
      allotment.dev/keys.ca: ca.crt
      allotment.dev/rename.ca: internal-ca
