package selector_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/selector"
)

const objects = `
- {kind: Pod, metadata: {name: a, labels: {env: prod, canary: ""}}}
- {kind: Pod, metadata: {name: b, namespace: shop, labels: {env: dev}}}
- {kind: Deployment, metadata: {name: c}, spec: {template: {metadata: {labels: {env: prod}}}}}
- {kind: Namespace, metadata: {name: shop}}
`

func TestSelectListsRows(t *testing.T) {
	for _, c := range []struct {
		options selector.Options
		want    string
	}{
		{selector.Options{}, "a b c shop"},
		{selector.Options{Selector: "env=prod"}, "a"},
		{selector.Options{Selector: "env=prod", Pods: true}, "a c"},
		{selector.Options{Selector: "env: dev", YAML: true}, "b"},
		{selector.Options{Selector: "podSelector:\n  matchExpressions: [{key: env, operator: Exists}]", YAML: true}, "a b"},
		{selector.Options{FieldSelector: "metadata.namespace=default,metadata.name!=a"}, "c"},
		{selector.Options{FieldSelector: "metadata.name==shop"}, "shop"},
		{selector.Options{Selector: "env=dev", All: true, Offset: 1, Limit: 2}, "b c"},
	} {
		result, diagnostics := selector.Select.Run(workspace(objects), c.options)
		if len(diagnostics) > 0 {
			t.Fatalf("%+v: %v", c.options, diagnostics)
		}
		var names []string
		for _, row := range result.Rows {
			names = append(names, row.Name)
		}
		if got := strings.Join(names, " "); got != c.want {
			t.Errorf("%+v: got %q, want %q", c.options, got, c.want)
		}
	}
}

func TestSelectRemarksOnTheSelector(t *testing.T) {
	for text, want := range map[string]string{
		"env=prod,canary":                  "",
		"env=prod,staging":                 "1:10 value-read-as-key env in (prod,staging)",
		"a,env=prod,b,env=dev,c=1":         "1:14 never-matches a,b,env in (prod,dev),c=1",
		"rank>5,rank<6":                    "1:8 never-matches",
		"env,env=prod":                     "1:1 redundant-requirement env=prod",
		"env in ()":                        "1:1 empty-value-list",
		"é=1 or b=2":                       "1:1 bad-selector",
		"env=prod,\n  tier in web":         "2:11 bad-selector env=prod,tier in (web)",
		"matchLabels:\n  app: y":           "2:8 bad-selector",
		"matchLabels: {}\napp: web":        "2:1 bad-selector",
		"app: web\na b: c":                 "2:1 bad-selector",
		strings.Repeat("a,", 200) + "a":    "0:0 limit-exceeded",
		strings.Repeat("a", 1<<16) + "=ok": "0:0 limit-exceeded",
	} {
		_, diagnostics := selector.Select.Run(workspace(objects), selector.Options{Selector: text, YAML: true})
		got := ""
		if len(diagnostics) > 0 {
			d := diagnostics[0]
			got = strings.TrimSpace(fmt.Sprintf("%d:%d %s %s", d.Line, d.Column, d.Code, d.Snippet))
		}
		if got != want {
			t.Errorf("%.40q: got %q, want %q", text, got, want)
		}
	}
}

func TestConversionsSayWhatAFormCannot(t *testing.T) {
	for text, want := range map[string][]selector.Form{
		"a=1,b=y":           nil,
		"a in (1,2),a!=2":   nil,
		"a=5,a>1":           nil,
		"a!=1":              {"map"},
		"a=1,a=2":           {"map"},
		"":                  {"map"},
		"rank>6,rank<8,a=1": {"labelSelector", "map"},
	} {
		result, _ := selector.Select.Run(workspace(""), selector.Options{Selector: text})
		var unable []selector.Form
		for _, conversion := range result.Selector.Conversions {
			if conversion.Obstacle != "" {
				unable = append(unable, conversion.Form)
			}
		}
		if !slices.Equal(unable, want) {
			t.Errorf("%q cannot be written as %v, want %v", text, unable, want)
		}
	}
}

func TestTooManyVerdictsAreRefused(t *testing.T) {
	w := api.NewWorkspace(api.Limits{OutputBytes: 400}, api.File{Name: "in.yaml", Text: objects})
	options := selector.Options{Selector: "env", All: true, Explain: true}
	if result, diagnostics := selector.Select.Run(w, options); result != nil || diagnostics[0].Code != api.CodeLimitExceeded {
		t.Errorf("got %v", diagnostics)
	}
	options.Limit = 2
	if result, diagnostics := selector.Select.Run(w, options); result == nil {
		t.Errorf("two rows at a time: %v", diagnostics)
	}
}

func TestManifestsHoldNoCredentials(t *testing.T) {
	result, _ := selector.Select.Run(workspace(`
- kind: Secret
  metadata:
    name: a
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: hunter2
      kapp.k14s.io/original: '{"data":{"a":"hunter2"}}'
      note: kept-note
  data: {a: hunter2}
  stringData: {a: hunter2}
- {metadata: {name: no-kind}, stringData: {a: hunter2}}
- {kind: Template, objects: [{kind: Secret, data: {a: hunter2}}]}
- {kind: ConfigMap, data: {a: kept-data}}
`), selector.Options{Manifests: true})
	encoded, _ := json.Marshal(result)
	if text := string(encoded); strings.Contains(text, "hunter2") || strings.Count(text, "kept-") != 2 {
		t.Errorf("got %s", text)
	}
}

// Every conversion of a selector must read back with the same meaning.
func FuzzSelect(f *testing.F) {
	for _, seed := range []string{"on=y,1=1.0,a=", "a in (no,null,0x1),b notin (,),!c,d", "a=1,a=1", "a=5,a>1", "matchLabels=a", "a: b", "{}", "matchLabels: {a: 1}"} {
		f.Add(seed, "metadata.name!=a")
	}
	f.Fuzz(func(t *testing.T, text, fields string) {
		w := workspace(objects)
		result, diagnostics := selector.Select.Run(w, selector.Options{Selector: text, FieldSelector: fields, YAML: true, All: true, Explain: true})
		if (result == nil) != api.HasErrors(diagnostics) || result == nil && diagnostics[0].Code == api.CodeInternalError {
			t.Fatalf("got %v, %v", result, diagnostics)
		}
		if result == nil {
			return
		}
		for _, conversion := range result.Selector.Conversions {
			c, faults := selector.Compare.Run(w, selector.CompareOptions{Selector: text, Other: conversion.Text, YAML: true})
			if conversion.Obstacle == "" && (c == nil || c.Relation != "equal") {
				t.Fatalf("as %s it is %q: %v %v", conversion.Form, conversion.Text, c, faults)
			}
		}
	})
}
