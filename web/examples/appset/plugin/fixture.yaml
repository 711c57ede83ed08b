# What the plugin would answer for each input. genscope calls no service.
kind: GeneratorFixture
plugins:
  - name: tenant-directory
    input: {region: eu}
    output:
      - {tenant: books, plan: large}
      - {tenant: music, plan: small}
  - name: tenant-directory
    input: {region: us}
    output:
      - {tenant: games, plan: large}
