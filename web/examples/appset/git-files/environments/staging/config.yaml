cluster: staging
image:
  tag: 1.5.0-rc.1
replicas: 2
