package kustomize_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/genscope/genscope/core/kustomize"
)

func TestWhatAnEditWillDo(t *testing.T) {
	tree := func(options, workload string) string {
		return "resources: [a.yaml]\nconfigMapGenerator: [{name: c, literals: [A=1, B=2], options: {" + options + "}}]\n-- a.yaml --\n" + workload
	}
	web := deployment("web", "c")
	changed := func(from, to string) string { return strings.Replace(web, from, to, 1) }
	const fixed = "disableNameSuffixHash: true"
	for name, c := range map[string]struct {
		before, from, to string
		want             []string
	}{
		"nothing": {tree("", web), "[A=1, B=2]", "[B=2, A=1]", nil},
		"a label": {tree("labels: {a: b}", web), "{a: b}", "{a: c}", []string{"changed ConfigMap"}},
		"a value": {tree("", web), "A=1", "A=9", []string{"renamed ConfigMap A", "changed Deployment", "web rolls-out"}},
		"no suffix": {
			tree(fixed, web), "A=1", "A=9", []string{"changed ConfigMap A", "web no-restart", "kustomization.yaml:2 no-restart"},
		},
		"a key that is not read": {
			tree(fixed, changed("envFrom: [{configMapRef: {name: c}}]", "env: [{name: B, valueFrom: {configMapKeyRef: {name: c, key: B}}}]")),
			"A=1", "A=9", []string{"changed ConfigMap A"},
		},
		"an unrewritten reference": {
			tree("", changed("apps/v1\nkind: Deployment", "example.com/v1\nkind: Rollout")), "A=1", "A=9",
			[]string{"renamed ConfigMap A", "web no-restart", "kustomization.yaml:2 no-restart"},
		},
		"immutable": {
			tree(fixed+", immutable: true", web), "A=1, ", "", []string{"changed ConfigMap A", "kustomization.yaml:2 immutable-object-changed"},
		},
		"a Job": {
			tree("", changed("apps/v1\nkind: Deployment", "batch/v1\nkind: Job")), "A=1", "A=9",
			[]string{"renamed ConfigMap A", "changed Job", "web refused", "a.yaml:3 immutable-object-changed"},
		},
		"paused": {
			tree("", web+"  paused: true"), "A=1", "A=9", []string{"renamed ConfigMap A", "changed Deployment", "web no-restart", "a.yaml:3 no-restart"},
		},
		"replicas": {tree("", web+"  replicas: 1"), "replicas: 1", "replicas: 2", []string{"changed Deployment"}},
		"reordered containers": {
			tree("", changed("]}]}}", "]}, {name: x}, {name: z}]}}")), "{name: x}, {name: z}", "{name: z}, {name: x}", []string{"changed Deployment", "web rolls-out"},
		},
		"labels in selectors": {
			"labels: [{includeSelectors: true, pairs: {v: one}}]\n" + tree("", web), "v: one", "v: two",
			[]string{"changed ConfigMap", "changed Deployment", "web refused", "kustomization.yaml:1 kustomize-selector-changed"},
		},
		"a new name": {tree("", web), "{name: web}", "{name: shop}", []string{"created Deployment", "deleted Deployment"}},
	} {
		t.Run(name, func(t *testing.T) {
			w := treeOf(strings.Replace(c.before, c.from, c.to, 1))
			w.Before().SetFiles(filesOf(c.before))
			difference, diagnostics := kustomize.Diff.Run(w, kustomize.DiffOptions{})
			if difference == nil {
				t.Fatal(diagnostics)
			}
			var got []string
			for _, change := range difference.Changes {
				summary := fmt.Sprint(change.Change, " ", change.Kind)
				for _, key := range change.Keys {
					summary += " " + key.Key
				}
				got = append(got, summary)
			}
			for _, workload := range difference.Workloads {
				got = append(got, fmt.Sprint(workload.Name, " ", workload.Rollout))
			}
			if difference := cmp.Diff(c.want, append(got, summaries(diagnostics)...)); difference != "" {
				t.Error(difference)
			}
		})
	}
}
