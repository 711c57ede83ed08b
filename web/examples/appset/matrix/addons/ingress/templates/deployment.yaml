apiVersion: apps/v1
kind: Deployment
metadata:
  name: ingress
spec:
  replicas: {{ .Values.replicas }}
  selector:
    matchLabels: {app: ingress}
  template:
    metadata:
      labels: {app: ingress}
    spec:
      containers:
        - name: ingress
          image: example.com/ingress:1.0
