# Three apps that use the budgets of budgets.yaml. None has asked for restarts.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: cart
  namespace: tenant-checkout
spec:
  replicas: 3
  selector:
    matchLabels: {app: cart}
  template:
    metadata:
      labels: {app: cart}
    spec:
      containers:
        - name: cart
          image: example.com/cart
          resources:
            requests: {cpu: "2", memory: 4Gi}
          envFrom:
            - secretRef: {name: database}
          volumeMounts:
            # A file that is mounted by subPath never changes in a running pod.
            - {name: tls, mountPath: /etc/tls/tls.crt, subPath: tls.crt}
      volumes:
        - name: tls
          secret: {secretName: api-tls}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: ledger
  namespace: tenant-payments
spec:
  replicas: 1
  selector:
    matchLabels: {app: ledger}
  template:
    metadata:
      labels: {app: ledger}
    spec:
      containers:
        - name: ledger
          image: example.com/ledger
          resources:
            requests: {cpu: "1", memory: 6Gi}
          volumeMounts:
            - {name: tls, mountPath: /etc/tls}
      volumes:
        - name: tls
          secret: {secretName: wildcard-tls}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: site
  namespace: tenant-marketing
spec:
  replicas: 1
  selector:
    matchLabels: {app: site}
  template:
    metadata:
      labels: {app: site}
    spec:
      containers:
        - name: site
          image: example.com/site
          resources:
            requests: {cpu: "1", memory: 2Gi}
