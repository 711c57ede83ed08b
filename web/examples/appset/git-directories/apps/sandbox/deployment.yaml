apiVersion: apps/v1
kind: Deployment
metadata:
  name: sandbox
spec:
  selector:
    matchLabels: {app: sandbox}
  template:
    metadata:
      labels: {app: sandbox}
    spec:
      containers:
        - name: sandbox
          image: registry.example.com/sandbox:1.4.2
          envFrom:
            - configMapRef: {name: sandbox}
