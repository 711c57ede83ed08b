# What the service would answer. genscope calls none.
kind: GeneratorFixture
repositories:
  - organization: example-shop
    repository: cart-service
    url: git@git.example.com:example-shop/cart-service.git
    labels: [go]
    branches:
      - name: main
        sha: 4f2a9c1e7b3d5a6f8e0c2b4d6f8a0c2e4b6d8f0a
        paths: [deploy/kustomization.yaml]
  - organization: example-shop
    repository: search-service
    url: git@git.example.com:example-shop/search-service.git
    labels: [java]
    branches:
      - name: main
        sha: b81d03c5e9a7f6420d1c8e3b5a79f0e2d4c6a8b1
        paths: [deploy/kustomization.yaml]
  - organization: example-shop
    repository: mail-service
    url: git@git.example.com:example-shop/mail-service.git
    labels: [go]
    branches:
      - name: main
        sha: c07e5b2a91d4f3868a0b7c6d5e4f3a2b1c0d9e8f
        paths: [README.md]
  - organization: example-shop
    repository: handbook
    url: git@git.example.com:example-shop/handbook.git
    labels: [docs]
    branches:
      - name: main
        sha: e3a1f09b7c5d2468ace013579bdf2468ace01357
        paths: [README.md]
