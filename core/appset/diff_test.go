package appset_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/appset"
)

const comparedSecret = `kind: Secret
metadata:
  name: %[1]s
  labels:
    argocd.argoproj.io/secret-type: cluster
    env: %[2]s
    revision: %[3]s
stringData:
  name: %[1]s
  server: https://%[1]s.example.com
  config: '{"bearerToken": "never shown"}'
---
`

const comparedSet = `kind: ApplicationSet
metadata: {name: web}
spec:
  goTemplate: true
  generators:
    - clusters: {selector: {matchLabels: {env: prod}}}
  template:
    metadata: {name: 'web-{{.name}}'}
    spec:
      project: default
      source: {repoURL: 'https://git.example.com/web.git', path: deploy, targetRevision: '{{.metadata.labels.revision}}'}
      destination: {server: '{{.server}}', namespace: web}
`

func ExampleDiff() {
	side := func(env string) api.File {
		return api.File{Name: "fleet.yaml", Text: fmt.Sprintf(comparedSecret, "prod-eu", env, "v1") + comparedSet}
	}
	w := api.NewWorkspace(api.Limits{}, side("staging"))
	w.Before().Put(side("prod"))
	comparison, _ := appset.Diff.Run(w, appset.DiffOptions{})
	for _, change := range comparison.Changes {
		fmt.Printf("%s %s, resources %s\n%s: %s\n", change.Action, change.Name, change.Resources, change.Position, change.Cause)
	}
	// Output:
	// delete web-prod-eu, resources deleted
	// fleet.yaml:6:10: prod-eu no longer matches env=prod: env is staging, not prod
}

func ExampleClusters() {
	w := api.NewWorkspace(api.Limits{}, api.File{Name: "fleet.yaml", Text: fmt.Sprintf(comparedSecret, "prod-eu", "prod", "v1")})
	fleet, _ := appset.Clusters.Run(w, appset.ClustersOptions{})
	for _, cluster := range fleet.Clusters {
		fmt.Println(cluster.Name, cluster.Server, cluster.Source)
	}
	// Output:
	// prod-eu https://prod-eu.example.com Secret
	// in-cluster https://kubernetes.default.svc implicit
}

func ExampleLabelCluster() {
	w := api.NewWorkspace(api.Limits{}, api.File{Name: "fleet.yaml", Text: fmt.Sprintf(comparedSecret, "prod-eu", "prod", "v1")})
	for _, options := range []appset.LabelOptions{
		{Cluster: "prod-eu", Key: "env", Value: "no"},
		{Cluster: "in-cluster", Key: "env", Value: "hub"},
		{Cluster: "prod-us", Key: "env", Remove: true},
	} {
		if result, diagnostics := appset.LabelCluster.Run(w, options); result == nil {
			fmt.Println(diagnostics[0].Message)
		} else {
			fmt.Printf("line %d: %.20q\n", result.Edits[0].Line, result.Edits[0].Text)
		}
	}
	// Output:
	// line 6: "\"no\""
	// line 0: "---\napiVersion: v1\nk"
	// no file holds a cluster named "prod-us"
}

// BenchmarkDiff reads both sides, and explains a quarter each of deletions, creations and updates.
func BenchmarkDiff(b *testing.B) {
	for _, size := range []int{1000, 10000} {
		var before, after strings.Builder
		for i := range size {
			name := fmt.Sprint("cluster-", i)
			fmt.Fprintf(&before, comparedSecret, name, [...]string{"prod", "test", "prod", "prod"}[i%4], "v1")
			fmt.Fprintf(&after, comparedSecret, name, [...]string{"test", "prod", "prod", "prod"}[i%4], [...]string{"v1", "v1", "v2", "v1"}[i%4])
		}
		b.Run(fmt.Sprint("clusters=", size), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				w := api.NewWorkspace(api.Limits{}, api.File{Name: "fleet.yaml", Text: after.String() + comparedSet})
				w.Before().Put(api.File{Name: "fleet.yaml", Text: before.String() + comparedSet})
				if c, _ := appset.Diff.Run(w, appset.DiffOptions{}); c.Deleted != size/4 || c.Created != size/4 || c.Changed != size/4 {
					b.Fatalf("%d deleted, %d created, %d changed", c.Deleted, c.Created, c.Changed)
				}
			}
		})
	}
}
