package change

import (
	"strings"
	"testing"

	"github.com/genscope/genscope/core/internal/argocd/expand"
)

const destroyed = "; resources deleted: it has the resources finalizer"

// withoutEU is the fleet once eu has stopped matching.
var withoutEU = edited(fleet, "env: prod", "env: old")

// unmatched takes eu out of an ApplicationSet with some fields added.
func unmatched(name string, settings expand.Settings, want string, pairs ...string) scenario {
	set := edited(web, pairs...)
	return scenario{name, fleet + set, withoutEU + set, settings, []string{want}}
}

func TestWhetherADeletionHappens(t *testing.T) {
	yes, no := true, false
	own := func(policy string) []string {
		return []string{"#spec", "syncPolicy: {applicationsSync: " + policy + "}"}
	}
	renamed := func(name string) string { return edited(web, "web-{{.name}}", name) }
	one := secret("eu", "env: prod")
	run(t, outcome, []scenario{
		unmatched("by default", expand.Settings{}, "delete web-eu"+destroyed),
		unmatched("create-only", expand.Settings{}, "no delete web-eu (applicationsSync: create-only deletes nothing)", own("create-only")...),
		unmatched("create-update", expand.Settings{}, "no delete web-eu (applicationsSync: create-update deletes nothing)", own("create-update")...),
		unmatched("create-delete", expand.Settings{}, "delete web-eu"+destroyed, own("create-delete")...),
		unmatched("the controller's policy", expand.Settings{Policy: "create-update"}, "no delete web-eu (the controller's policy create-update deletes nothing)"),
		unmatched("a stated policy may be overridden", expand.Settings{Policy: "create-only"}, "delete web-eu (the controller's policy create-only overrules "+
			"applicationsSync: sync, unless it is given as an argument. Say which with --enable-policy-override)"+destroyed, own("sync")...),
		unmatched("a stated policy overrules", expand.Settings{Policy: "sync", PolicyOverride: new(false)},
			"delete web-eu (the controller's policy sync overrules applicationsSync: create-only)"+destroyed, own("create-only")...),
		unmatched("unless overriding is on", expand.Settings{Policy: "create-only", PolicyOverride: &yes}, "delete web-eu"+destroyed, own("sync")...),
		unmatched("overriding is off", expand.Settings{PolicyOverride: &no},
			"delete web-eu (the controller's policy sync overrules applicationsSync: create-update)"+destroyed, own("create-update")...),
		{name: "the new policy counts", before: fleet + edited(web, own("create-only")...), after: withoutEU + web, want: []string{"delete web-eu" + destroyed}},

		{name: "a rename still deletes", before: one + web, after: one + renamed("site-{{.name}}"), want: []string{"rename web-eu site-eu" + destroyed}},
		{name: "a rename that leaves the old one", before: one + web, after: one + renamed("site-{{.name}}"), settings: expand.Settings{Policy: "create-update"},
			want: []string{"no rename web-eu site-eu (the controller's policy create-update deletes nothing)"}},
		{name: "a rename from server to name", before: one + web, after: one + edited(renamed("site"), "server: '{{.server}}'", "name: '{{.name}}'"),
			want: []string{"rename web-eu site" + destroyed}},
		{name: "another source is no rename", before: one + web, after: one + edited(renamed("site"), "path: deploy", "path: site"),
			want: []string{"delete web-eu" + destroyed, "create site"}},
		{name: "a refused write stops the deletions", before: one + web, after: one + renamed("{{.project}}"), want: []string{
			"no delete web-eu (the controller stops before it deletes, for as long as it cannot write an Application without a name)",
			"no create (resource name may not be empty)"}},
		{name: "a skipped Application does not", before: fleet + web, after: fleet + renamed("site"), want: []string{
			"delete web-eu" + destroyed, "delete web-us" + destroyed,
			"no create site (ApplicationSet web contains applications with duplicate name: site)"}},
		{name: "an invalid Application is not deleted", before: one + web, after: one + edited(web, "project: default", "project: ''"),
			want: []string{"no update web-eu (application references project  which does not exist)"}},
		{name: "an invalid name never existed", before: one + renamed("Web"), after: one + web, want: []string{"create web-eu"}},
	})
}

func TestWhetherResourcesGoToo(t *testing.T) {
	var plain expand.Settings
	const preserve = "syncPolicy: {preserveResourcesOnDeletion: true}"
	const unknown = "delete web-eu; resources kept: its destination is no longer a known cluster, so Argo CD drops the finalizer"
	const project = "kind: AppProject\nmetadata: {name: shop}\n---\n"
	inProject := edited(web, "project: default", "project: shop")
	byName := edited(web, "server: '{{.server}}'", "name: '{{.name}}'")
	run(t, outcome, []scenario{
		unmatched("preserved", plain, "delete web-eu; resources kept: preserveResourcesOnDeletion left it without the resources finalizer", "#spec", preserve),
		unmatched("preserved, with a finalizer of its own", plain,
			"delete web-eu; resources deleted: the template's own resources finalizer overrides preserveResourcesOnDeletion",
			"#spec", preserve, "#template", "finalizers: [resources-finalizer.argocd.argoproj.io]"),
		unmatched("a background finalizer", plain, "delete web-eu"+destroyed, "#template", "finalizers: [resources-finalizer.argocd.argoproj.io/background]"),
		unmatched("another finalizer", plain, "delete web-eu; resources kept: it has no resources finalizer", "#template", "finalizers: [example.com/mine]"),
		unmatched("Delete=false", plain, "delete web-eu; resources kept: it has the sync option Delete=false (from Argo CD 3.4 on)", "#application", "syncPolicy: {syncOptions: [Delete=false]}"),
		unmatched("Delete=confirm", plain, "delete web-eu"+destroyed+", and Delete=confirm waits for someone to confirm", "#application", "syncPolicy: {syncOptions: [Delete=confirm]}"),
		unmatched("the first Delete counts", plain, "delete web-eu"+destroyed, "#application", "syncPolicy: {syncOptions: [Delete=true, Delete=false]}"),
		{name: "its project stays", before: fleet + project + inProject, after: withoutEU + project + inProject, want: []string{"delete web-eu" + destroyed}},
		{name: "its project is removed", before: fleet + project + inProject, after: withoutEU + inProject,
			want: []string{"delete web-eu (its AppProject shop is removed too, and if that goes first the deletion hangs)" + destroyed}},
		{name: "preserved too late", before: fleet + web, after: withoutEU + edited(web, "#spec", preserve), want: []string{
			"delete web-eu; resources deleted: it still has the resources finalizer: preserveResourcesOnDeletion must be applied first, in a change of its own",
			"update web-us"}},
		{name: "the cluster is removed", before: fleet + web, after: secret("us", "env: prod") + web, want: []string{unknown}},
		{name: "the last cluster is removed", before: secret("eu", "env: prod") + web, after: web, want: []string{unknown}},
		{name: "the name that it is sent to is gone", before: fleet + byName, after: edited(fleet, "name: eu", "name: paris") + byName,
			want: []string{"rename web-eu web-paris" + unknown[len("delete web-eu"):]}},
		{name: "its server is still there", before: fleet + web, after: edited(fleet, "name: eu", "name: paris") + web, want: []string{"rename web-eu web-paris" + destroyed}},
	})
}

func TestRemovedApplicationSet(t *testing.T) {
	one := secret("eu", "env: prod")
	guarded := edited(web, "#spec", "syncPolicy: {applicationsSync: create-update}")
	const finalizer = "finalizers: [resources-finalizer.argocd.argoproj.io]"
	site := edited(web, "name: web", "name: site")
	keeper := func(set string) string { return edited(set, "env: prod", "env: none") }
	api := edited(web, "name: web", "name: api", "web-", "api-", "path: deploy", "path: api")
	const owned = " is already owned by another ApplicationSet controller "
	run(t, outcome, []scenario{
		{name: "its Applications go", before: one + web, after: one, want: []string{"delete web-eu" + destroyed}},
		{name: "whatever the policy", before: one + guarded, after: one,
			want: []string{"delete web-eu (applicationsSync: create-update does not protect it, since the ApplicationSet has no finalizer)" + destroyed}},
		{name: "a reverse order may add the finalizer", after: one,
			before: one + edited(guarded, "goTemplate: true", "goTemplate: true\n  strategy: {type: RollingSync, deletionOrder: reverse, rollingSync: {steps: [{}]}}"),
			want: []string{"delete web-eu (applicationsSync: create-update protects it only if progressive syncs are on, " +
				"since deletionOrder: Reverse then gives the ApplicationSet a finalizer)" + destroyed}},
		{name: "and a finalizer alone", before: one + edited(web, "#meta", finalizer), after: one, want: []string{"delete web-eu" + destroyed}},
		{name: "with both it is at risk", before: one + edited(guarded, "#meta", finalizer), after: one, want: []string{
			"delete web-eu (applicationsSync: create-update and the ApplicationSet's finalizer save it only from a deletion in the background, " +
				"and a parent Application prunes in the foreground)" + destroyed}},
		{name: "jq that does not compile stops deletions", before: fleet + web, after: one + edited(web, "#spec", "ignoreApplicationDifferences: [{jqPathExpressions: [nosuch]}]"),
			want: []string{"no delete web-us (the controller stops before it deletes, for as long as it cannot write web-eu)"}},
		{name: "renaming it recreates them", before: one + web, after: one + site, want: []string{"recreate web-eu" + destroyed}},
		{name: "a move between two", before: one + web, after: one + site + keeper(web), want: []string{"recreate web-eu" + destroyed}},
		{name: "a move from one that never deletes", before: one + guarded, after: one + site + keeper(guarded),
			want: []string{"no create web-eu (Object argocd/web-eu" + owned + "web)"}},
		{name: "the owner keeps a name that two want", before: one + web, after: one + site + web,
			want: []string{"no create web-eu (Object argocd/web-eu" + owned + "web)"}},
		{name: "a swap waits for ever", before: one + web + api, after: one + edited(web, "web-", "api-") + edited(api, "api-", "web-"),
			want: []string{"no create api-eu (Object argocd/api-eu" + owned + "api)", "no create web-eu (Object argocd/web-eu" + owned + "web)"}},
	})
}

func TestLiveApplications(t *testing.T) {
	both := live("web-eu", "web", finalized, "") + live("web-us", "web", finalized, "")
	us := live("web-us", "web", finalized, "")
	run(t, outcome, []scenario{
		{name: "in step", before: both, after: fleet + web},
		{name: "no longer generated", before: both, after: withoutEU + web, want: []string{"delete web-eu" + destroyed}},
		{name: "as argocd lists them", before: strings.ReplaceAll(both, "apiVersion: argoproj.io/v1alpha1\nkind: Application\n", ""),
			after: withoutEU + web, want: []string{"delete web-eu" + destroyed}},
		{name: "its own finalizers count", before: live("web-eu", "web", "", "") + us, after: withoutEU + web,
			want: []string{"delete web-eu; resources kept: it has no resources finalizer"}},
		{name: "already being deleted", before: live("web-eu", "web", ", deletionTimestamp: '2026-01-01T00:00:00Z'", "") + us, after: withoutEU + web},
		{name: "another's are left alone", before: both + live("api-eu", "api", finalized, "") + live("own-eu", "", finalized, ""), after: fleet + web},
		{name: "unless that one is removed", before: both + fleet + live("api-eu", "api", finalized, "") + edited(web, "name: web", "name: api"), after: fleet + web,
			want: []string{"delete api-eu" + destroyed}},
		{name: "another's is not taken", before: live("web-eu", "api", finalized, "") + us + live("web-qa", "web", finalized, ""), after: fleet + web, want: []string{
			"no delete web-qa (the controller stops before it deletes, for as long as it cannot write web-eu)",
			"no create web-eu (Object argocd/web-eu is already owned by another ApplicationSet controller api)"}},
		{name: "without an owner it is never deleted", before: live("web-eu", "", finalized, "") + live("web-us", "", finalized, ""), after: withoutEU + web,
			want: []string{"update web-us", "no delete web-eu (it has no owner reference, and an ApplicationSet deletes only what it owns)"}},
		{name: "and is taken over under any policy", before: live("web-eu", "", finalized, "") + us, after: fleet + web,
			settings: expand.Settings{Policy: "create-only"}, want: []string{"update web-eu"}},
		{name: "they tell Argo CD's namespace", before: edited(both, "argocd,", "gitops,", "argocd,", "gitops,"), after: fleet + web},
		{name: "a plain Application in git", before: fleet + web + live("own-eu", "", "", ""), after: fleet + web},
	})
}
