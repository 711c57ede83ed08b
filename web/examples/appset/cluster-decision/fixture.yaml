# What the placement controller has decided. genscope reads no live resource.
kind: GeneratorFixture
clusterDecisions:
  - labels:
      cluster.open-cluster-management.io/placement: batch-jobs
    matchKey: clusterName
    decisions:
      - {clusterName: prod-us, reason: most-free-cpu}
      - {clusterName: staging, reason: spread}
      - {clusterName: prod-asia, reason: spread}
