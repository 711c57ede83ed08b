package selector_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/selector"
)

func object(kind, metadata, spec string) string {
	return fmt.Sprintf("---\n{kind: %s, metadata: {name: %s}, spec: {%s}}\n", kind, metadata, spec)
}

func workload(kind, metadata, selected, labels string) string {
	return object(kind, metadata, fmt.Sprintf("selector: {matchLabels: {%s}}, template: {metadata: {labels: {%s}}}", selected, labels))
}

func ownedBy(kind, name string) string {
	return fmt.Sprintf(", ownerReferences: [{kind: %s, name: %s, controller: true}]", kind, name)
}

func TestGraph(t *testing.T) {
	pod := object("Pod", "p, labels: {app: web}", "")
	web := workload("Deployment", "web", "app: web", "app: web")
	service := object("Service", "s", "selector: {app: web}")
	for name, c := range map[string]struct{ input, links, warning string }{
		"absent selectors": {
			input: pod + object("Service", "s", "") + object("NetworkPolicy", "np", "") + object("PodDisruptionBudget", "b", "") + object("Deployment", "d", ""),
			links: "s: np:p,d b: d:",
		},
		"empty selectors": {
			input: pod + object("Service", "s", "selector: {}") + object("NetworkPolicy", "np", "podSelector: {}") + object("PodDisruptionBudget", "b", "selector: {}"),
			links: "s: np:p b:p",
		},
		"a flat map is no empty selector": {input: pod + object("NetworkPolicy", "np", "podSelector: {app: db}"), links: "np:"},
		"a Job selects only its own": {
			input: object("Job", "j", "") + object("Job", "k", "") + object("Service", "s", "selector: {job-name: k}"),
			links: "j:j k:k s:k",
		},
		"one Pod of a StatefulSet": {
			input: workload("StatefulSet", "db", "app: db", "app: db") + object("Service", "s", "selector: {statefulset.kubernetes.io/pod-name: db-0}"),
			links: "db:db s:db",
		},
		"a custom workload": {input: service + object("Rollout", "r", "template: {metadata: {labels: {app: web}}, spec: {containers: []}}"), links: "s:r"},
		"a Deployment, its ReplicaSet and its Pod are one workload": {
			input: service + web +
				workload("ReplicaSet", "web-h"+ownedBy("Deployment", "web"), "app: web, pod-template-hash: h", "app: web, pod-template-hash: h") +
				object("Pod", "p, labels: {app: web, pod-template-hash: h}"+ownedBy("ReplicaSet", "web-h"), ""),
			links: "s:web,web-h,p web:web,web-h,p web-h:web-h,p",
		},
		"a slip": {
			input: web + object("Service", "s", "selector: {app: wbe}"), links: "web:web s:",
			warning: "selects-nothing The nearest miss is Deployment web: app is web, not wbe.",
		},
		"another namespace": {
			input: web + object("Service", "s, namespace: shop", "selector: {app: web}"), links: "web:web s:",
			warning: "selects-nothing Deployment web matches, but it is in namespace default",
		},
		"two workloads": {
			input: service + workload("Deployment", "a", "x: a", "app: web, x: a") + workload("Deployment", "b", "x: b", "app: web, x: b"),
			links: "s:a,b a:a b:b", warning: "service-spans-workloads",
		},
		"overlapping controllers": {
			input: web + workload("DaemonSet", "b", "x: b", "app: web, x: b"), links: "web:web,b b:b", warning: "controllers-overlap",
		},
		"a ReplicaSet adopts":   {input: pod + workload("ReplicaSet", "r", "app: web", "app: web"), links: "r:p,r", warning: "adopts-bare-pod"},
		"a Deployment does not": {input: pod + web, links: "web:p,web"},
		"two budgets": {
			input: pod + object("PodDisruptionBudget", "a", "selector: {}") + object("PodDisruptionBudget", "b", "selector: {}"),
			links: "a:p b:p", warning: "budgets-overlap",
		},
	} {
		graph, diagnostics := selector.Graph.Run(workspace(c.input), selector.GraphOptions{})
		var links []string
		for _, namespace := range graph.Namespaces {
			for _, s := range namespace.Selectors {
				var selected []string
				for _, index := range s.Selects {
					selected = append(selected, namespace.Pods[index].Name)
				}
				links = append(links, s.Name+":"+strings.Join(selected, ","))
			}
		}
		if got := strings.Join(links, " "); got != c.links {
			t.Errorf("%s: got %q, want %q", name, got, c.links)
		}
		if c.warning == "" && len(diagnostics) > 0 ||
			c.warning != "" && (len(diagnostics) != 1 || !strings.HasPrefix(string(diagnostics[0].Code)+" "+diagnostics[0].Hint, c.warning)) {
			t.Errorf("%s: got %+v, want %q", name, diagnostics, c.warning)
		}
	}
}

func TestGraphRefusesTooManyLinks(t *testing.T) {
	input := strings.Repeat(object("Pod", "p", "")+object("NetworkPolicy", "np", ""), 1001)
	if graph, diagnostics := selector.Graph.Run(workspace(input), selector.GraphOptions{}); graph != nil || diagnostics[0].Code != api.CodeLimitExceeded {
		t.Errorf("got %v", diagnostics)
	}
}

func FuzzManifests(f *testing.F) {
	f.Add(workload("StatefulSet", "a"+ownedBy("StatefulSet", "a"), "on: a", "apps.kubernetes.io/pod-index: 1") + object("Service", "s", "selector: {a: b}"))
	f.Add(policies)
	f.Add(everyRule)
	f.Add(terms)
	f.Fuzz(func(t *testing.T, text string) {
		w := workspace(text)
		w.Before().Put(api.File{Name: "before.yaml", Text: text[:len(text)/2]})
		_, drawn := selector.Graph.Run(w, selector.GraphOptions{})
		_, validated := selector.Validate.Run(w, selector.ValidateOptions{})
		_, located := selector.Locate.Run(w, selector.LocateOptions{})
		_, reached := selector.Reach.Run(w, selector.ReachOptions{From: "*", To: "*"})
		_, placed := selector.Nodes.Run(w, selector.NodesOptions{})
		_, typed := selector.Select.Run(w, selector.Options{Selector: text, YAML: true, All: true, Explain: true})
		_, completed := selector.Complete.Run(w, selector.CompleteOptions{Before: text, Manifest: len(text)%2 == 0})
		_, labelled := selector.Label.Run(w, selector.LabelOptions{Key: "app", Value: "x", Pods: true, Remove: len(text)%2 == 0})
		for _, d := range slices.Concat(drawn, validated, located, reached, placed, typed, completed, labelled) {
			if d.Code == api.CodeInternalError {
				t.Fatal(d.Message)
			}
		}
	})
}
