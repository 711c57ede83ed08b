package selector_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/selector"
)

// applications writes Deployments and their Services, all in one namespace. One Service in fifty selects nothing.
func applications(objects int) string {
	var text strings.Builder
	for i := range objects / 2 {
		fmt.Fprintf(&text, `---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: app-%[1]d
  labels: {app: app-%[1]d, env: env-%[2]d}
spec:
  selector:
    matchLabels: {app: app-%[1]d}
  template:
    metadata:
      labels: {app: app-%[1]d, tier: web}
---
apiVersion: v1
kind: Service
metadata:
  name: app-%[1]d
  labels: {app: app-%[1]d, env: env-%[2]d}
spec:
  selector: {app: app-%[1]d, tier: web%[3]s}
`, i, i%3, map[bool]string{true: "s"}[i%50 == 0])
	}
	return text.String()
}

// bench measures the whole of a request, reading included.
func bench[O, R any](b *testing.B, op api.Op[O, R], options O) {
	for _, objects := range []int{1000, 10000} {
		b.Run(fmt.Sprintf("objects=%d", objects), func(b *testing.B) {
			text := applications(objects)
			b.ReportAllocs()
			for b.Loop() {
				if _, diagnostics := op.Run(workspace(text), options); api.HasErrors(diagnostics) {
					b.Fatal(diagnostics[0])
				}
			}
		})
	}
}

func BenchmarkSelect(b *testing.B) {
	bench(b, selector.Select, selector.Options{Selector: "env in (env-0,env-1),!canary", All: true, Explain: true})
}

func BenchmarkGraph(b *testing.B) { bench(b, selector.Graph, selector.GraphOptions{}) }

func BenchmarkValidate(b *testing.B) { bench(b, selector.Validate, selector.ValidateOptions{}) }

// BenchmarkReach answers for every pair of 1,000 workloads under 200 policies, reading included.
func BenchmarkReach(b *testing.B) {
	var text strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&text, `---
kind: Deployment
metadata: {name: app-%[1]d, namespace: ns-%[2]d}
spec:
  template:
    metadata:
      labels: {app: app-%[1]d, group: g-%[3]d, tier: t-%[4]d}
    spec:
      containers: [{name: main, ports: [{name: http, containerPort: %[5]d}]}]
`, i, i%10, i%200, i%7, 8000+i%3)
	}
	for i := range 200 {
		fmt.Fprintf(&text, `---
kind: NetworkPolicy
metadata: {name: policy-%[1]d, namespace: ns-%[2]d}
spec:
  podSelector: {matchLabels: {group: g-%[1]d}}
  ingress:
    - from: [{namespaceSelector: {}, podSelector: {matchLabels: {tier: t-%[3]d}}}, {podSelector: {}}]
      ports: [{port: http}]
  egress:
    - to: [{namespaceSelector: {}}]
      ports: [{port: 8000, endPort: 9000}]
    - to: [{ipBlock: {cidr: 198.51.%[2]d.0/24}}]
`, i, i%10, i%7)
	}
	b.ReportAllocs()
	for b.Loop() {
		if result, diagnostics := selector.Reach.Run(workspace(text.String()), selector.ReachOptions{}); result == nil || len(result.Grid) < 1000 {
			b.Fatal(diagnostics)
		}
	}
}
