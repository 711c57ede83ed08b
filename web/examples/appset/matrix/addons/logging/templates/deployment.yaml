apiVersion: apps/v1
kind: Deployment
metadata:
  name: logging
spec:
  replicas: {{ .Values.replicas }}
  selector:
    matchLabels: {app: logging}
  template:
    metadata:
      labels: {app: logging}
    spec:
      containers:
        - name: logging
          image: example.com/logging:1.0
