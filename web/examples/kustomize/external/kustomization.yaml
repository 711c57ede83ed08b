# Nothing is fetched. The chart's output is supplied, and the remote base is skipped.
resources:
  - https://git.example.com/platform/monitoring//base?ref=v2.1.0
helmCharts:
  - name: cache
    repo: https://charts.example.com
    version: 3.2.0
secretGenerator:
  - name: cache-login
    literals:
      - PASSWORD=example
