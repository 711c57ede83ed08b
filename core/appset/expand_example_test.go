package appset_test

import (
	"fmt"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/appset"
)

const exampleInput = `
apiVersion: v1
kind: Secret
metadata:
  name: cluster-eu
  labels: {argocd.argoproj.io/secret-type: cluster, env: prod}
stringData: {name: prod_EU, server: https://eu.example.com}
---
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: web}
spec:
  goTemplate: true
  generators:
    - clusters: {selector: {matchLabels: {env: prod}}}
  template:
    metadata: {name: '{{.nameNormalized}}-web'}
    spec:
      project: default
      source: {repoURL: https://git.example.com/web.git, path: deploy}
      destination: {server: '{{.server}}', namespace: web}
`

func ExampleExpand() {
	w := api.NewWorkspace(api.Limits{}, api.File{Name: "all.yaml", Text: exampleInput})
	result, _ := appset.Expand.Run(w, appset.Options{})
	for _, application := range result.Applications {
		fmt.Println(application.Name, "goes to", application.Cluster)
	}
	// Output: prod-eu-web goes to prod_EU
}

func ExampleMatch() {
	w := api.NewWorkspace(api.Limits{}, api.File{Name: "all.yaml", Text: exampleInput})
	table, _ := appset.Match.Run(w, appset.MatchOptions{})
	for _, cluster := range table.Clusters {
		fmt.Printf("%s %t %q\n", cluster.Normalized, cluster.Selected, cluster.Reason)
	}
	// Output:
	// prod-eu true ""
	// in-cluster false "it has no Secret, and the selector is not empty"
}

func ExampleNames() {
	table, _ := appset.Names.Run(api.NewWorkspace(api.Limits{}), appset.NamesOptions{Names: []string{"my_cluster", "My-cluster"}})
	name := table.Names[0]
	fmt.Println(name.Normalized, name.Pieces, name.SameAs)
	// Output: my-cluster [{my my } {_ - replaced} {cluster cluster }] [My-cluster]
}
