cluster: prod-eu
image:
  tag: 1.4.2
replicas: 6
