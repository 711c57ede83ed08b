apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop
spec:
  selector:
    matchLabels:
      app: shop
  template:
    metadata:
      labels:
        app: shop
    spec:
      containers:
        - name: shop
          image: images.example.com/shop:1.4.0
          envFrom:
            - configMapRef:
                name: app-config
            - secretRef:
                name: db
