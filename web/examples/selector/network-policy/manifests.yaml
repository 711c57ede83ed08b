# Only the gateway should reach the shop. Remove the dash before podSelector, and watch debug lose its way in.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: shop, namespace: store}
spec:
  podSelector:
    matchLabels: {app: shop}
  ingress:
    - from:
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: edge}
        - podSelector:
            matchLabels: {app: gateway}
      ports: [{port: http}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: db, namespace: store}
spec:
  podSelector:
    matchLabels: {app: db}
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - podSelector:
            matchLabels: {app: shop}
      ports: [{port: 5432}]
  egress:
    - to:
        - ipBlock: {cidr: 192.0.2.0/24} # the backup servers
      ports: [{port: 443}]
