package selector_test

import (
	"encoding/json"
	"maps"
	"slices"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/selector"
)

const everyRule = crowded + `
- {kind: Namespace, metadata: {name: default, labels: {team: a}}}
- {kind: Node, metadata: {name: c}, spec: {unschedulable: true, taints: [{key: k, effect: NoSchedule}]}}
- {kind: Service, metadata: {name: web}, spec: {selector: {app: web, version: "1"}, ports: [{port: 80, targetPort: 81}]}}
- {kind: PodDisruptionBudget, metadata: {name: b}, spec: {maxUnavailable: 1, selector: {}}}
- {kind: ServiceMonitor, metadata: {name: m}, spec: {selector: {matchLabels: {app: web}}, namespaceSelector: {matchNames: [default]}}}
- kind: StatefulSet
  metadata: {name: db}
  spec:
    selector: {matchLabels: {build: b1}}
    template:
      spec:
        nodeSelector: {disk: ssd}
        tolerations: [{key: k}]
        topologySpreadConstraints: [{topologyKey: disk, labelSelector: {}, matchLabelKeys: [a]}]
        affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [a]}]}]}}}
- kind: NetworkPolicy
  metadata: {name: p}
  spec:
    policyTypes: [Ingress]
    ingress:
      - from: [{namespaceSelector: {matchLabels: {team: b}}}, {podSelector: {matchLabels: {apps.kubernetes.io/pod-index: "0"}}}]
        ports: [{port: 80, endPort: 81}]
    egress: [{to: [{ipBlock: {cidr: 10.0.0.0/8, except: [10.0.0.0/9]}}]}]
- kind: ValidatingWebhookConfiguration
  webhooks: [{clientConfig: {service: {name: web, namespace: default}}, rules: [{apiGroups: ["*"], resources: [pods], operations: [CREATE]}]}]
`

func TestAValueOfTheWrongTypeBreaksNothing(t *testing.T) {
	var objects any
	if err := yaml.Unmarshal([]byte(everyRule), &objects); err != nil {
		t.Fatal(err)
	}
	try := func(value any, set func(any)) {
		for _, wrong := range []any{nil, []any{nil}, map[string]any{"x": []any{}}, -1} {
			set(wrong)
			text, _ := json.Marshal(objects)
			w := workspace(string(text))
			_, reached := selector.Reach.Run(w, selector.ReachOptions{From: "*", To: "*"}) // it builds the graph too
			_, placed := selector.Nodes.Run(w, selector.NodesOptions{})
			for _, d := range append(reached, placed...) {
				if d.Code == api.CodeInternalError {
					t.Fatalf("%s, with %v in place of %v", d.Message, wrong, value)
				}
			}
		}
		set(value)
	}
	var visit func(value any)
	visit = func(value any) {
		fields, items := manifest.Map(value), manifest.List(value)
		for _, key := range slices.Sorted(maps.Keys(fields)) {
			try(fields[key], func(v any) { fields[key] = v })
			visit(fields[key])
		}
		for i, item := range items {
			try(item, func(v any) { items[i] = v })
			visit(item)
		}
	}
	visit(objects)
}
