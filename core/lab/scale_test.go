package lab_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/lab"
)

// fleet returns so many Deployments of three Pods, each with a Service and a ConfigMap.
func fleet(deployments int) api.File {
	var text strings.Builder
	for i := range deployments {
		fmt.Fprintf(&text, `---
apiVersion: apps/v1
kind: Deployment
metadata: {name: app-%[1]d}
spec:
  replicas: 3
  selector: {matchLabels: {app: app-%[1]d, team: shop}}
  template:
    metadata: {labels: {app: app-%[1]d, team: shop}}
    spec: {containers: [{name: app, image: "app:1", envFrom: [{configMapRef: {name: app-%[1]d}}]}]}
---
{apiVersion: v1, kind: Service, metadata: {name: app-%[1]d}, spec: {selector: {app: app-%[1]d}, ports: [{port: 80}]}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: app-%[1]d}, data: {LEVEL: info}}
`, i)
	}
	return api.File{Name: "fleet.yaml", Text: text.String()}
}

const fleetScript = "kubectl apply -f fleet.yaml\nkubectl rollout restart deployments\nkubectl get pods"

func TestNineHundredDeployments(t *testing.T) {
	result, diagnostics := lab.Play.Run(api.NewWorkspace(api.Limits{}, fleet(900)), lab.Options{Script: fleetScript, States: true})
	if len(diagnostics) > 0 {
		t.Fatal(diagnostics)
	}
	state := result.Steps[2].State
	if len(state.Pods) != 900 || state.Endpoints["app-899"] != 3 || !slices.Equal(state.ReplicaSets["app-899"], []int{0, 3}) {
		t.Errorf("%d sets of Pods, %d endpoints, ReplicaSets of %v", len(state.Pods), state.Endpoints["app-899"], state.ReplicaSets["app-899"])
	}
}

func BenchmarkDeployments(b *testing.B) {
	for _, deployments := range []int{90, 900} {
		file := fleet(deployments)
		b.Run(fmt.Sprintf("deployments=%d", deployments), func(b *testing.B) {
			for b.Loop() {
				if result, _ := lab.Play.Run(api.NewWorkspace(api.Limits{}, file), lab.Options{Script: fleetScript}); result.Halted {
					b.Fatal("past a limit")
				}
			}
		})
	}
}
