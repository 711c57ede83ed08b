# To YAML, no is a boolean.
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  labels:
    country: no
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: owners
  labels:
    contact: team@example.com
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector:
    matchLabels:
      app: web
  template:
    metadata:
      labels:
        app: website
    spec:
      containers:
        - name: app
          image: example.com/web:1.0
---
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: logs
spec:
  selector: {}
  template:
    metadata:
      labels:
        app: logs
    spec:
      containers:
        - name: app
          image: example.com/logs:1.0
---
apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  selector:
    app: website
  ports:
    - port: 80
