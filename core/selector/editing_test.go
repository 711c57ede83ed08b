package selector_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/genscope/genscope/core/edit"
	"github.com/genscope/genscope/core/selector"
)

const labelled = `kind: Deployment
metadata:
  name: web
  labels: {team: shop}
spec:
  template:
    metadata:
      labels:
        app: web # ours
---
{kind: Pod, metadata: {name: db, labels: {app: db, tier: data}}}
---
{kind: Node, metadata: {name: big, labels: {cores: "16"}}}
`

func TestLabel(t *testing.T) {
	for options, change := range map[selector.LabelOptions][2]string{
		{Key: "team", Value: "on"}:             {"team: shop", `team: "on"`},
		{Key: "app", Value: "api", Pods: true}: {"app: web", "app: api"},
		{Index: 1, Key: "tier", Remove: true}:  {", tier: data", ""},
		{Index: 2, Key: "zone", Value: "a"}:    {`"16"`, `"16", zone: a`},
	} {
		result, diagnostics := selector.Label.Run(workspace(labelled), options)
		if result == nil {
			t.Fatalf("%+v: %v", options, diagnostics)
		}
		if got, err := edit.Apply(labelled, labelled, result.Edits); err != nil || got != strings.Replace(labelled, change[0], change[1], 1) {
			t.Errorf("%+v: got %v and\n%s", options, err, got)
		}
	}
	if result, diagnostics := selector.Label.Run(workspace(labelled), selector.LabelOptions{Key: "team", Value: "a b"}); result != nil {
		t.Errorf("an invalid value gave %v and %v", result, diagnostics)
	}
}

func TestComplete(t *testing.T) {
	const service = "---\nkind: Service\nspec:\n  selector:\n    "
	for options, want := range map[selector.CompleteOptions]string{
		{}:                                           "|app cores team tier",
		{Before: "app=db,!t"}:                        "t|team tier",
		{Before: "app=", Pods: true}:                 "|db web",
		{Before: "app in (db, w", Pods: true}:        "w|web",
		{Before: "app=db"}:                           "db|",
		{Before: "app in (db) "}:                     "|",
		{Before: service, Manifest: true}:            "|app tier",
		{Before: service + "app: w", Manifest: true}: "w|web",
		{Before: "spec:\n  nodeSelector:\n    cores: ", Manifest: true}:  `|"16"`,
		{Before: "metadata:\n  annotations:\n    app: ", Manifest: true}: "|",
	} {
		result, _ := selector.Complete.Run(workspace(labelled), options)
		var texts []string
		for _, candidate := range result.Candidates {
			texts = append(texts, candidate.Text)
		}
		if got := result.Typed + "|" + strings.Join(texts, " "); got != want {
			t.Errorf("%+v: got %q, want %q", options, got, want)
		}
	}
}

func TestSearchAndFilter(t *testing.T) {
	options := selector.Options{Selector: "app", Only: selector.OnlyUnmatched, Search: "TEAM=sh"}
	if r, _ := selector.Select.Run(workspace(labelled), options); r.Total != 3 || r.Matched != 1 || r.Found != 1 || r.Rows[0].Name != "web" {
		t.Errorf("got %+v", r)
	}
}

func TestCompareSortsObjects(t *testing.T) {
	c, _ := selector.Compare.Run(workspace(labelled), selector.CompareOptions{Selector: "app", Other: "tier", Objects: true, Pods: true})
	if got := fmt.Sprint(*c.Objects); got != "{{1 [Pod db]} {1 [Deployment web]} {0 []} {0 []}}" {
		t.Errorf("got %s", got)
	}
}
