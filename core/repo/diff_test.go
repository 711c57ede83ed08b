package repo_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/repo"
)

// compare gives one line for each Application and object, and then the gates that fail.
func compare(t *testing.T, before, after string) (text string) {
	t.Helper()
	w := api.NewWorkspace(api.Limits{}, filesOf(after)...)
	w.Before().SetFiles(filesOf(before))
	c, diagnostics := repo.Diff.Run(w, repo.DiffOptions{FailOn: repo.Gates()})
	if c == nil {
		t.Fatal(describe(diagnostics))
	}
	add := func(parts ...any) { text += strings.Join(strings.Fields(fmt.Sprintln(parts...)), " ") + "\n" }
	for _, a := range c.NewApprovals {
		add("new approval", a.Application)
	}
	for _, field := range c.SettingsChanges {
		add("setting", field.Path)
	}
	for _, gap := range c.Gaps {
		add("gap", gap.Name, gap.Reason)
	}
	for _, change := range c.Changes {
		add(change.Instance, change.Name, change.Action, map[bool]string{false: "held"}[change.Happens], "|", change.Cause, "|", change.Reason, change.NotCompared, change.Refused, strings.Join(change.Notes, ". "))
		for _, i := range change.Objects {
			o := c.Objects[i]
			add(o.Kind+"/"+o.Name, o.Action, o.Fate, o.Rollout, "|", o.FateReason, strings.Join(o.Reasons, "; "), "|", o.Cause)
		}
	}
	text += "fails:"
	for _, d := range diagnostics {
		if d.Severity == api.Error {
			text += " " + string(d.Code)
		}
	}
	return text + ";\n" + describe(diagnostics)
}

const prunes = "syncPolicy: {automated: {prune: true}}"

func TestRemovalTable(t *testing.T) {
	options := func(value string) string { return "annotations: {argocd.argoproj.io/sync-options: '" + value + "'}" }
	claim := func(metadata string) string { return object("PersistentVolumeClaim", "x", metadata) }
	for name, c := range map[string]struct{ policy, object, removed, deleted string }{
		"no automated sync":     {"", claim(""), "stays…OutOfSync", "deleted"},
		"no automated.prune":    {"syncPolicy: {automated: {}}", claim(""), "stays…OutOfSync", "deleted"},
		"automated turned off":  {"syncPolicy: {automated: {prune: true, enabled: false}}", claim(""), "stays…OutOfSync", "deleted"},
		"automated.prune":       {prunes, claim(""), "pruned", "deleted"},
		"Prune=false":           {prunes, claim(options("Prune=false")), "stays…OutOfSync", "deleted"},
		"the same, for all":     {"syncPolicy: {automated: {prune: true}, syncOptions: [Prune=false]}", claim(""), "stays…the Application has", "deleted"},
		"Prune=confirm":         {prunes, claim(options("Prune=confirm")), "waits", "waits"},
		"Delete=false":          {prunes, claim(options("Validate=false, Delete=false")), "pruned", "stays"},
		"resource-policy: keep": {prunes, claim("annotations: {helm.sh/resource-policy: keep}"), "pruned", "stays"},
		"Delete=confirm":        {prunes, claim(options("Delete=confirm")), "pruned", "waits"},
		"a CRD":                 {prunes, object("CustomResourceDefinition", "x", ""), "stays", "stays"},
		"a CRD in a namespace":  {prunes, object("CustomResourceDefinition", "x", "namespace: shop"), "pruned", "stays"},
		"a hook":                {prunes, object("Job", "x", "annotations: {helm.sh/hook: pre-install}"), "stays…never pruned", "deleted"},
	} {
		t.Run(name, func(t *testing.T) {
			other := "-- other.yaml --\n" + application("other", "other") + "-- other/a.yaml --\n" + object("ConfigMap", "o", "")
			own, kept := "-- root.yaml --\n"+application("a", "a", finalizer, "", c.policy), "-- a/all.yaml --\n"+object("ConfigMap", "kept", "")
			gate := map[bool]string{true: "fails: object-pruned;", false: "fails:;"}[c.removed == "pruned"]
			expect(t, compare(t, other+own+kept+c.object, other+own+kept), "/x delete "+c.removed+"…the edit at a/all.yaml:4\n"+gate)
			expect(t, compare(t, other+own+kept+c.object, other+kept+c.object), "a delete |…/x delete "+c.deleted+"…fails: application-deleted")
		})
	}
}

func TestWhatAChangeDoes(t *testing.T) {
	root := "-- root.yaml --\n" + application("a", "a", finalizer, "", prunes)
	files := func(objects ...string) string { return "-- a/all.yaml --\n" + strings.Join(objects, "") }
	kept, claim := object("ConfigMap", "kept", ""), object("PersistentVolumeClaim", "data", "")
	web := deployment("web", "web", "web:1")
	forced := strings.Replace(web, "{name: web}", "{name: web, annotations: {argocd.argoproj.io/sync-options: 'Force=true,Replace=true'}}", 1)
	overlay := root + files(web) + "-- a/kustomization.yaml --\nresources: [all.yaml]\nconfigMapGenerator: [{name: tuning, envs: [a.env]}]\n" +
		"images:\n  - name: web\n    newTag: '1'\n-- a/a.env --\nA=1\nPOOL=4\n"
	parent := func(metadata, policy, child string) string {
		return "-- root.yaml --\n" + application("root", "apps", metadata, "", policy) + "-- apps/kept.yaml --\n" + kept +
			"-- apps/a.yaml --\n" + application("a", "a", child, "", prunes) + files(claim)
	}
	const child = "-- apps/a.yaml --"
	other := "-- other.yaml --\n" + application("other", "b", "", "", prunes) + "-- b/b.yaml --\n" + object("ConfigMap", "b", "")
	remote := "-- root.yaml --\n" + application("a", "a") + "-- a/Chart.yaml --\n{apiVersion: v2, name: a, version: 1.0.0, " +
		"dependencies: [{name: db, version: 1.0.0, repository: 'https://charts.example.com'}]}\n-- a/values.yaml --\nsize: 1\nzone: a\n"
	random := root + chart("a", "size: 1", object("Secret", "s", "")+"stringData: {a: '{{ randAlphaNum 9 }}', b: '{{ (genCA `x` 1).Key }}'}\n"+
		object("ConfigMap", "c", "")+"data: {size: '{{ .Values.size }}'}")
	for name, c := range map[string]struct{ before, from, to, want string }{
		"a value, its suffix and the rollout": {overlay, "POOL=4", "POOL=16",
			"a update | the edit at a/a.env:2 |\nConfigMap/tuning update |…Deployment/web update rolls-out | ConfigMap tuning-…becomes…| the edit at a/a.env:2\nfails:;"},
		"an image":                   {overlay, "newTag: '1'", "newTag: '2'", "rolls-out | the image web:1 becomes web:2 | the edit at a/kustomization.yaml:5\nfails:;"},
		"comments and order":         {root + files(kept), "apiVersion: v1\nkind: ConfigMap", "# why\nkind: ConfigMap\napiVersion: v1", "^fails:;"},
		"random values":              {random, "size: 1", "size: 2", "^a update | the edit at a/values.yaml:1 |\nConfigMap/c update | | the edit at a/values.yaml:1\nfails:;"},
		"everything would be pruned": {root + files(claim), claim, "", "delete stays |…wipe out all resources…fails:;"},
		"unless that is allowed":     {strings.Replace(root, "prune: true", "prune: true, allowEmpty: true", 1) + files(claim), claim, "", "delete pruned"},
		"a guard that comes too late": {root + files(kept, claim), "prune: true}}}\n" + files(kept, claim), "prune: true}, syncOptions: [Prune=false]}}\n" + files(kept),
			"delete at-risk | its guard comes in the same change…fails: object-pruned;"},
		"a Namespace takes all along": {
			root + files(kept, object("Namespace", "ns", ""), object("Secret", "s", "namespace: ns, annotations: {argocd.argoproj.io/sync-options: Prune=false}")) + "#",
			object("Namespace", "ns", "") + object("Secret", "s", "namespace: ns, annotations: {argocd.argoproj.io/sync-options: Prune=false}"), "",
			"Namespace/ns delete pruned…Secret/s delete deleted | its Namespace is deleted"},
		"a move": {root + files(kept, claim) + other, claim + other, other + claim, "data delete at-risk | it moves to other…fails: object-pruned;"},
		"no move to another Argo CD's own cluster": {"-- .genscope.yaml --\ninstances: [{name: east, roots: [root.yaml]}, {name: west, roots: [other.yaml]}]\n" + root + files(kept, claim) + other,
			claim + other, other + claim, "data delete pruned | |…fails: object-pruned;"},
		"a hook alone":        {root + files(kept, object("Job", "j", "annotations: {helm.sh/hook: pre-upgrade, v: a}")), "v: a", "v: b", "only hooks change…Job/j update |…fails:;"},
		"an immutable field":  {root + files(web), "app: web", "app: shop", "Deployment/web update refused refused |…spec.selector…fails: sync-refused;"},
		"with Force":          {root + files(forced), "app: web", "app: shop", "Deployment/web update recreated…fails: object-pruned;"},
		"the project refuses": {root + project("") + files(kept), kept, kept + object("Namespace", "ns", ""), "Namespace/ns create refused…fails: sync-refused;"},
		"the project comes to refuse": {root + project("x: y") + files(kept), "x: y", "namespaceResourceWhitelist: []",
			"a update | the AppProject default changes | resource :ConfigMap is not permitted…fails: sync-refused;"},
		"what the project does not permit survives": {
			other + project("namespaceResourceBlacklist: [{group: '', kind: Persistent*}]") + root + files(claim), root, "", "data delete stays | the project default does not permit it"},
		"a policy that selects less": {
			root + files(web, "---\n{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: p}, spec: {podSelector: {}}}\n"),
			"podSelector: {}", "podSelector: {matchLabels: {app: db}}", "selection-changes…NetworkPolicy/p no longer selects Deployment/web"},
		"a child is pruned with its objects": {parent("", prunes, finalizer), child, "-- old/a.txt --",
			"a delete | root no longer renders it: apps/a.yaml is removed…data delete deleted…fails: application-deleted object-pruned;"},
		"a child that is moved out is no root": {parent("", prunes, finalizer), "path: apps,", "path: apps, directory: {exclude: a.yaml},", "a delete |…fails: application-deleted"},
		"a child without a finalizer":          {parent("", prunes, ""), child, "-- old/a.txt --", "a delete |…data delete stays"},
		"a child that is not pruned":           {parent("", "", finalizer), child, "-- old/a.txt --", "a delete held |…OutOfSync…fails:;"},
		"down through the children": {other + parent(finalizer, "", finalizer), "-- root.yaml --", "-- root.txt --",
			"a delete | its parent root is deleted…data delete deleted…root delete |"},
		"orphaned children":                       {other + parent("", "", finalizer), "-- root.yaml --", "-- root.txt --", "root delete |…a delete held |…orphaned…fails: application-deleted;"},
		"a parent that breaks deletes no child":   {parent("", prunes, finalizer), kept, kept + "data: [\n", "^root update | the edit at apps/kept.yaml:5 |\nfails: source-failed;"},
		"broken on both sides":                    {root + files(kept, "data: [\n"), "name: kept", "name: other", "it fails on both sides…fails: outcome-unknown;"},
		"values of a chart that is not available": {remote, "size: 1", "size: 2", "the edit at a/values.yaml:1 | chart db 1.0.0 is not available\nfails: outcome-unknown;"},
		"its project":                             {remote + "-- project.yaml --\n" + project("x: y"), "x: y", "namespaceResourceWhitelist: []", "a update | the AppProject default changes | chart db 1.0.0 is not available"},
		"only their order":                        {remote, "size: 1\nzone: a", "zone: a # here\nsize: 1", "^fails:;"},
		"a pin does not follow the folder":        {"-- root.yaml --\n" + application("a", "a", "", "targetRevision: v1.0.0") + files(kept), "name: kept", "name: other", "^fails:;"},
		"an approved pruning": {root + files(kept, claim), claim, "-- .genscope.yaml --\napprovals: [{application: a, object: PersistentVolumeClaim/data, reason: empty}]\n",
			"^new approval a\n…data delete pruned…fails:;"},
		"an approval of something else": {root + files(kept, claim), claim, "-- .genscope.yaml --\napprovals: [{application: a, reason: soon}]\n", "fails: object-pruned;"},
		"an approved deletion":          {other + parent(finalizer, "", finalizer), "-- root.yaml --", "-- .genscope.yaml --\napprovals: [{application: root, reason: done}]\n-- root.txt --", "fails:;"},
		"roots that a change narrows": {"-- .genscope.yaml --\nroots: [root.yaml, other.yaml]\n" + other + root + files(claim), "[root.yaml, other", "[other",
			"^setting roots\na delete |"},
	} {
		t.Run(name, func(t *testing.T) {
			if !strings.Contains(c.before, c.from) {
				t.Fatal("the edit finds nothing")
			}
			expect(t, "^"+compare(t, c.before, strings.ReplaceAll(c.before, c.from, c.to)), c.want)
		})
	}
}

func TestCausesAreTrue(t *testing.T) {
	set := `-- set.yaml --
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: s, namespace: argocd}
spec:
  generators: [{list: {elements: [{name: one, team: a}, {name: two, team: b}]}}]
  template:
    metadata: {name: 'web-{{team}}'}
    spec: {project: default, destination: {name: in-cluster}, source: {repoURL: 'https://git.example.com/platform.git', path: web}}
-- web/a.yaml --
`
	for _, c := range []struct{ from, to, want string }{
		{"team: b", "team: a", "web-b delete | two now gets the name web-a, which another has too: team of two changes from b to a"},
		{"team: b", "team: a", "web-a update held | one and two now both get this name"},
		{"namespace: argocd", "namespace: apps", "the ApplicationSet s moves from the namespace argocd to apps"},
	} {
		expect(t, compare(t, set, strings.Replace(set, c.from, c.to, 1)), c.want)
	}
	overClusters := strings.Replace(set, "{list: {elements: [{name: one, team: a}, {name: two, team: b}]}}", "{clusters: {selector: {matchLabels: {a: b}}}}", 1)
	expect(t, compare(t, overClusters, overClusters+object("ConfigMap", "c", "")), "gap ApplicationSet s no cluster is known\nfails: outcome-unknown;")
	expect(t, "^"+compare(t, overClusters, overClusters+"-- notes/a.yaml --\na: b\n"), "^fails:;")
}

func TestCompetingRootsThatMove(t *testing.T) {
	overlay := func(folder, path string) string {
		return "-- " + folder + "/kustomization.yaml --\nresources: [" + strings.Repeat("../", strings.Count(folder, "/")+1) + "base]\n" +
			"patches: [{target: {name: web}, patch: '- {op: replace, path: /spec/source/path, value: " + path + "}'}]\n"
	}
	base := "-- base/kustomization.yaml --\nresources: [a.yaml]\n-- base/a.yaml --\n" + application("web", "a", finalizer)
	for _, name := range []string{"a", "b", "c"} {
		base += "-- " + name + "/map.yaml --\n" + object("ConfigMap", name, "")
	}
	east, west := overlay("east", "a"), overlay("west", "b")
	for name, c := range map[string]struct{ after, want string }{
		"one is renamed":             {overlay("orient", "a") + west, "^fails:;"},
		"both, into the other order": {overlay("z", "a") + overlay("y", "b"), "^fails:;"},
		"both move down":             {overlay("envs/east", "a") + overlay("envs/west", "b"), "^fails:;"},
		"they move and change":       {overlay("envs/east", "c") + overlay("envs/west", "a"), "^envs/east web update…fails: outcome-unknown;"},
		"one moves and one goes":     {overlay("occident", "b"), "^east web delete…fails: application-deleted"},
		"one goes":                   {west, "^east web delete…fails: application-deleted"},
		"one comes":                  {east + west + overlay("north", "a"), "^north web create…fails: outcome-unknown;"},
	} {
		t.Run(name, func(t *testing.T) { expect(t, "^"+compare(t, base+east+west, base+c.after), c.want) })
	}
}
