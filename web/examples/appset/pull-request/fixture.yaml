# What the service would answer. genscope calls none.
kind: GeneratorFixture
pullRequests:
  - repository: storefront
    number: 412
    title: Add a search page
    author: developer
    branch: feature/Search_Page
    targetBranch: main
    sha: 4f2a9c1e7b3d5a6f8e0c2b4d6f8a0c2e4b6d8f0a
    labels: [preview]
  - repository: storefront
    number: 415
    title: Round the cart's total
    author: developer
    branch: fix/cart-rounding
    targetBranch: main
    sha: b81d03c5e9a7f6420d1c8e3b5a79f0e2d4c6a8b1
    labels: [preview, bug]
  - repository: storefront
    number: 417
    title: Update the dependencies
    author: update-bot
    branch: chore/dependencies
    targetBranch: main
    sha: c07e5b2a91d4f3868a0b7c6d5e4f3a2b1c0d9e8f
    labels: []
  - repository: storefront
    number: 418
    title: Backport the rounding
    author: developer
    branch: backport/cart-rounding
    targetBranch: release-1.4
    sha: e3a1f09b7c5d2468ace013579bdf2468ace01357
    labels: [preview]
