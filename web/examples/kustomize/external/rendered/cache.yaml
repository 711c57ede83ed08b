# The output of: helm template cache
apiVersion: apps/v1
kind: Deployment
metadata:
  name: cache
spec:
  selector:
    matchLabels:
      app: cache
  template:
    metadata:
      labels:
        app: cache
    spec:
      containers:
        - name: cache
          image: images.example.com/cache:1.4.0
          envFrom:
            - secretRef:
                name: cache-login
