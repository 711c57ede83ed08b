package selector_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/selector"
)

const twoNodes = `
- {kind: Node, metadata: {name: a, labels: {disk: ssd, cores: "4"}}}
- {kind: Node, metadata: {name: b, labels: {cores: "16"}}}
`

const crowded = twoNodes + `
- kind: Deployment
  metadata: {name: web}
  spec:
    replicas: 3
    template:
      metadata: {labels: {app: web}}
      spec:
        affinity:
          podAntiAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              - {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: web}}}
`

func TestNodes(t *testing.T) {
	running := func(name, node string) string {
		return fmt.Sprintf("- {kind: Pod, metadata: {name: %s, labels: {app: web}%s}, spec: {nodeName: %s}}\n", name, ownedBy("Deployment", "web"), node)
	}
	for name, c := range map[string]struct{ input, rows, warning string }{
		"more replicas than Nodes": {
			crowded, "web: 1 of 3 Pods Pending [1 1]",
			"no Node takes replica 3 of Deployment web: 0/2 nodes are available: 2 node(s) didn't match pod anti-affinity rules",
		},
		"as many as Nodes":                 {strings.Replace(crowded, "replicas: 3", "replicas: 2", 1), "web: 2 Pods placed [1 1]", ""},
		"running Pods are not made again":  {crowded + running("web-1", "a") + running("web-2", "b"), "web: 2 Pods running [1 1]", ""},
		"no Nodes, so nothing can be said": {"- {kind: Pod, metadata: {name: p}, spec: {nodeSelector: {disk: ssd}}}", "", ""},
		"a Pod that names its Node is there first": {
			strings.Replace(crowded, "replicas: 3", "replicas: 1", 1) + "- {kind: Pod, metadata: {name: p, labels: {app: web}}, spec: {nodeName: a}}",
			"web: 1 Pod placed [0 1]; p: 1 Pod placed [1 0]", "",
		},
		"a neighbour that comes later": {
			twoNodes + `- {kind: Pod, metadata: {name: app}, spec: {affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution:
    [{topologyKey: cores, labelSelector: {matchLabels: {app: cache}}}]}}}}
- {kind: Pod, metadata: {name: cache, labels: {app: cache}}, spec: {nodeSelector: {cores: "16"}}}`,
			"app: 1 Pod placed [0 1]; cache: 1 Pod placed [0 1]", "",
		},
		"a DaemonSet takes the Nodes that fit": {
			twoNodes + "- {kind: DaemonSet, metadata: {name: d}, spec: {template: {spec: {nodeSelector: {disk: ssd}}}}}", "d: on 1 of 2 Nodes [1 0]", "",
		},
		"a DaemonSet with no Node": {
			twoNodes + "- {kind: DaemonSet, metadata: {name: d}, spec: {template: {spec: {nodeSelector: {disk: hdd}}}}}", "d: on 0 of 2 Nodes [0 0]",
			"no Node takes the Pods of DaemonSet d: 0/2 nodes are available: 2 node(s) didn't match Pod's node affinity/selector",
		},
		"a misplaced rule is named": {
			twoNodes + "- {apiVersion: v1, kind: Pod, metadata: {name: p}, nodeSelector: {disk: hdd}}", "p: 1 Pod placed [1 0]",
			`Pod in version "v1" cannot be handled as a Pod: strict decoding error: unknown field "nodeSelector"`,
		},
		"no replicas are never Pending": {
			twoNodes + "- {kind: Deployment, metadata: {name: d}, spec: {replicas: 0, template: {spec: {nodeSelector: {disk: hdd}}}}}",
			"d: 0 Pods placed [0 0]", "",
		},
	} {
		result, diagnostics := selector.Nodes.Run(workspace(c.input), selector.NodesOptions{})
		var rows, warnings []string
		for _, row := range result.Rows {
			rows = append(rows, fmt.Sprintf("%s: %s [%d %d]", row.Name, row.Words, row.Cells[0].Placed, row.Cells[1].Placed))
		}
		for _, d := range diagnostics {
			warnings = append(warnings, d.Message)
		}
		if strings.Join(rows, "; ") != c.rows || strings.Join(warnings, "; ") != c.warning {
			t.Errorf("%s: got %q and %q", name, rows, warnings)
		}
	}
}

const terms = `nodeSelectorTerms:
  - matchExpressions: [{key: disk, operator: Exists}, {key: cores, operator: Gt, values: ["8"]}]
  - matchFields: [{key: metadata.name, operator: In, values: [b]}]
`

func TestPastedNodeSelectorTerms(t *testing.T) {
	indented := "affinity:\n nodeAffinity:\n  requiredDuringSchedulingIgnoredDuringExecution:\n   " + strings.ReplaceAll(terms, "\n", "\n   ")
	const both = "Selects Nodes where the label disk exists, with any value, and cores is an integer greater than 8; or where metadata.name is b. [b]"
	for text, want := range map[string]string{
		terms: both, indented: both, strings.TrimPrefix(terms, "nodeSelectorTerms:\n"): both,
		"nodeSelectorTerms: [{matchExpressions: [{key: cores, operator: Lt, values: ['8']}]}]": "Selects objects where cores is an integer less than 8. [a]",
		"nodeSelectorTerms: [{}]":                                                "Selects nothing: an empty term matches no Node. []",
		"nodeSelectorTerms:\n- matchLabels: {a: b}":                              `<selector>:2:3 unknown field "matchLabels"`,
		"nodeSelectorTerms:\n- matchExpressions:\n  - {key: a, operator: Equal}": `<selector>:3:5 "Equal" is not a valid node selector operator`,
	} {
		result, diagnostics := selector.Select.Run(workspace(crowded), selector.Options{Selector: text, YAML: true})
		got := ""
		for _, d := range diagnostics {
			got += fmt.Sprint(d.Position, " ", d.Message)
		}
		if result != nil {
			var names []string
			for _, row := range result.Rows {
				names = append(names, row.Name)
			}
			got += fmt.Sprint(result.Selector.Words, " ", names)
		}
		if got != want {
			t.Errorf("%s:\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestNodesRefusesEndlessReplicas(t *testing.T) {
	var text strings.Builder
	for i := range 1000 {
		text.WriteString(object("Node", fmt.Sprint("n", i), ""))
	}
	text.WriteString(object("Deployment", "d", "replicas: 2000000000"))
	if result, diagnostics := selector.Nodes.Run(workspace(text.String()), selector.NodesOptions{}); result != nil || diagnostics[0].Code != api.CodeLimitExceeded {
		t.Errorf("got %v", diagnostics)
	}
}
