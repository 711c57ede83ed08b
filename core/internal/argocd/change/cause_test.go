package change

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/changes"
	"github.com/genscope/genscope/core/internal/argocd/expand"
)

func causeLine(c changes.Change) []string {
	return []string{fmt.Sprintf("%s %s: %s @%s:%d", c.Action, c.Name, c.Cause, c.Position.File, c.Position.Line)}
}

func TestCauses(t *testing.T) {
	// both edits a text, and then undoes the edit.
	var scenarios []scenario
	both := func(name, text string, pairs []string, forward, back string) {
		scenarios = append(scenarios,
			scenario{name: name, before: text, after: edited(text, pairs...), want: []string{forward}},
			scenario{name: name + ", undone", before: edited(text, pairs...), after: text, want: []string{back}})
	}
	pair := func(texts ...string) []string { return texts }
	// The ApplicationSet is on lines 1 to 18, with its generators on 8; eu's labels are on 22 and its data on 23.
	eu := secret("eu", "env: prod, rev: v1")
	with := func(generators string, pairs ...string) string {
		return edited(edited(web, prod, generators), pairs...) + eu
	}
	const apps = "{list: {elements: [{app: a}, {app: b}]}}"
	const all = "[{clusters: {}}]"
	usesRev := pair("main", "'{{.metadata.labels.rev}}'")

	both("a label", web+eu, pair("cluster, env: prod", "cluster, env: old"),
		"delete web-eu: eu no longer matches env=prod: env is old, not prod @after.yaml:22", "create web-eu: eu now matches env=prod @after.yaml:22")
	both("the selector", web+eu, pair("{env: prod}", "{env: prod, tier: a}"),
		"delete web-eu: eu no longer matches tier=a: there is no tier label @after.yaml:8",
		"create web-eu: eu now matches, since the selector no longer asks for tier=a @after.yaml:8")
	both("the cluster", web+eu, pair(eu, ""), "delete web-eu: the cluster eu is removed @before.yaml:23", "create web-eu: the cluster eu is new @after.yaml:23")
	both("the cluster's name", web+eu, pair("name: eu", "name: fr"),
		"rename web-eu: the cluster eu is renamed to fr @after.yaml:23", "rename web-fr: the cluster fr is renamed to eu @after.yaml:23")
	both("the Secret's type", web+eu, pair("secret-type: cluster", "secret-type: other"),
		`delete web-eu: Argo CD now ignores the Secret of eu: its label argocd.argoproj.io/secret-type is "other", not "cluster" @after.yaml:23`,
		`create web-eu: Argo CD no longer ignores the Secret of eu, as it did because its label argocd.argoproj.io/secret-type is "other", not "cluster" @after.yaml:23`)
	both("the local cluster", with(all), pair(all, prod),
		"delete web-in-cluster: in-cluster is now left out: it has no Secret, and the selector is not empty @after.yaml:8",
		"create web-in-cluster: in-cluster is no longer left out, since the selector is now empty @after.yaml:8")
	both("the ApplicationSet", web+eu, pair(web, ""), "delete web-eu: the ApplicationSet web is removed @before.yaml:3", "create web-eu: the ApplicationSet web is new @after.yaml:3")
	both("a generator", with("[{clusters: {selector: {matchLabels: {rev: v1}}}}, {clusters: {selector: {matchLabels: {rev: v2}}}}]"),
		pair("{clusters: {selector: {matchLabels: {rev: v1}}}}, ", ""),
		"delete web-eu: generator 1 (clusters) is removed @before.yaml:8", "create web-eu: generator 1 (clusters) is new @after.yaml:8")
	both("a matrix's element", with("[{matrix: {generators: ["+prod[1:len(prod)-1]+", "+apps+"]}}]", "web-{{", "{{.app}}-{{"), pair("{app: a}, ", ""),
		"delete a-eu: a is no longer in the list @before.yaml:8", "create a-eu: a is new in the list @after.yaml:8")
	both("a matrix's cluster", with("[{matrix: {generators: [{list: {elements: [{env: prod}, {env: qa}]}}, {clusters: {selector: {matchLabels: {env: '{{.env}}'}}}}]}}]")+secret("us", "env: prod"),
		pair("cluster, env: prod", "cluster, env: old"),
		"delete web-eu: eu no longer matches env=prod: env is old, not prod @after.yaml:22", "create web-eu: eu now matches env=prod @after.yaml:22")
	both("the selector beside a generator", with("[{clusters: {}, selector: {matchLabels: {metadata.labels.rev: v1}}}]"), pair("prod, rev: v1", "prod, rev: v2"),
		"delete web-eu: eu is now left out: its parameters do not match metadata.labels.rev=v1 (metadata.labels.rev is v2, not v1) @after.yaml:23",
		"create web-eu: eu is no longer left out, as it was because its parameters do not match metadata.labels.rev=v1 (metadata.labels.rev is v2, not v1) @after.yaml:23")
	both("the template's name", web+eu, pair("web-{{", "site-{{"),
		"rename web-eu: the template's name changes @after.yaml:11", "rename site-eu: the template's name changes @after.yaml:11")
	both("the template", web+eu, pair("namespace: web", "namespace: site"),
		"update web-eu: the template changes @after.yaml:16", "update web-eu: the template changes @after.yaml:16")
	both("only the parameter that is used", with(prod, usesRev...), pair("rev: v1", "rev: v2, unused: x"),
		"update web-eu: metadata.labels.rev of eu changes from v1 to v2 @after.yaml:22", "update web-eu: metadata.labels.rev of eu changes from v2 to v1 @after.yaml:22")
	both("a merge's override", with("[{merge: {mergeKeys: [server], generators: [{clusters: {selector: {matchLabels: {env: prod}}, values: {r: a}}}, "+
		"{clusters: {selector: {matchLabels: {rev: v1}}, values: {r: b}}}]}}]", "main", "'{{.values.r}}'"), pair("prod, rev: v1", "prod, rev: v2"),
		"update web-eu: eu no longer matches rev=v1: rev is v2, not v1 @after.yaml:22", "update web-eu: eu now matches rev=v1 @after.yaml:22")
	both("a flatList's member", with("[{clusters: {flatList: true, selector: {matchLabels: {env: prod}}}}]", "-{{.name}}", "", "main", "'{{len .clusters}}'", "{{.server}}", "https://eu"),
		pair("cluster, env: prod", "cluster, env: old"),
		"update web: eu no longer matches env=prod: env is old, not prod @after.yaml:22", "update web: eu now matches env=prod @after.yaml:22")

	run(t, causeLine, append(scenarios,
		scenario{name: "a new name and a new source", before: web + eu, after: edited(web, "web-{{", "site-{{", "deploy", "site") + eu, want: []string{
			"delete web-eu: site-eu takes its place: the template's name changes @after.yaml:11",
			"create site-eu: it takes the place of web-eu: the template's name changes @after.yaml:11"}},
		scenario{name: "a live Application", before: live("web-eu", "web", "", ""), after: web + secret("eu", "env: old"),
			want: []string{"delete web-eu: eu no longer matches env=prod: env is old, not prod @after.yaml:8"}},
	))
}

func TestCausesInARepository(t *testing.T) {
	set := edited(web, prod, `[{git: {repoURL: "https://git/web", directories: [{path: "apps/*"}]}}]`,
		"{{.name}}", "{{.path.basename}}", "{{.server}}", "https://kubernetes.default.svc", "path: deploy", "path: '{{.path.path}}'")
	files := func(set string, folders ...string) []api.File {
		all := []api.File{{Name: "set.yaml", Text: set}}
		for _, folder := range folders {
			all = append(all, api.File{Name: "apps/" + folder + "/x.yaml", Role: api.RoleAsset})
		}
		return all
	}
	settings := expand.Settings{Repositories: []expand.Repository{{Folder: "."}}}
	var got []string
	for _, after := range [][]api.File{files(set, "a", "c"), files(edited(set, "apps/*", "apps/a*"), "a", "b")} {
		w := api.NewWorkspace(api.Limits{}, after...)
		w.Before().SetFiles(files(set, "a", "b"))
		comparison, _ := CompareSets(w, under(settings), 0, 0)
		for _, change := range comparison.Changes {
			got = append(got, change.Cause)
		}
	}
	want := []string{"apps/b is no longer in the repository", "apps/c is new in the repository", "apps/b no longer matches directories apps/a*"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
