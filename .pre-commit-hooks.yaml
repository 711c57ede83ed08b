- id: genscope
  name: genscope check
  description: Finds the silent mistakes in ApplicationSets, Kustomize trees, selectors and manifests.
  language: golang
  entry: genscope check
  pass_filenames: false
