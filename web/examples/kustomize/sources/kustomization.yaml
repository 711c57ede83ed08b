generatorOptions:
  labels:
    team: shop # labels never change a suffix
configMapGenerator:
  - name: settings
    literals:
      - GREETING="Hello there" # a literal loses its quotes
    envs:
      - settings.env
    files:
      - nginx.conf
      - index.html=welcome.html
  - name: dashboards
    literals:
      - REFRESH=30s
    options:
      disableNameSuffixHash: true
secretGenerator:
  - name: registry
    type: kubernetes.io/dockerconfigjson
    files:
      - .dockerconfigjson=registry.json
