apiVersion: apps/v1
kind: Deployment
metadata:
  name: tracing
spec:
  replicas: {{ .Values.replicas }}
  selector:
    matchLabels: {app: tracing}
  template:
    metadata:
      labels: {app: tracing}
    spec:
      containers:
        - name: tracing
          image: example.com/tracing:1.0
