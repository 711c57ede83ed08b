configMapGenerator:
  - name: app-config
    files:
      - app.properties
    options:
      immutable: true
secretGenerator:
  - name: login
    type: kubernetes.io/basic-auth
    literals:
      - username=shop
      - password=example-one
