package expand_test

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	_ "github.com/genscope/genscope/core/kustomize"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/expand"
	. "github.com/genscope/genscope/core/internal/argocd/expand/expandtest" //nolint:staticcheck // the tables read better
)

const prod = `{clusters: {selector: {matchLabels: {env: prod}}}}`

func TestKustomizeFolders(t *testing.T) {
	const patch = "kind: ApplicationSet\nmetadata: {name: web}\nspec: {generators: [" + prod + "]}\n"
	const base = "resources: [appset.yaml]\n"
	inline := func(target string) string { return base + "patches: [{target: {" + target + "}, patch: '[]'}]" }
	for _, test := range []struct {
		name  string
		files map[string]string
		want  string
		names string
	}{
		{name: "a patch beside it", files: map[string]string{"base/kustomization.yaml": base + "patches: [{path: p.yaml}]", "base/p.yaml": patch},
			want: "warning changed-by-kustomize base/appset.yaml:4…appset -k base"},
		{name: "an overlay", want: "warning changed-by-kustomize…appset -k prod",
			files: map[string]string{"base/kustomization.yaml": base, "prod/kustomization.yml": "bases: [../base]\npatchesStrategicMerge: [p.yaml]", "prod/p.yaml": patch}},
		{name: "a component", want: "warning changed-by-kustomize…appset -k base", files: map[string]string{
			"base/kustomization.yaml": base + "components: [../c]", "c/kustomization.yaml": "kind: Component\npatches: [{target: {kind: ApplicationSet}, patch: '[]'}]"}},
		{name: "a replacement", want: "warning changed-by-kustomize",
			files: map[string]string{"base/kustomization.yaml": base + "replacements: [{targets: [{select: {name: 'w.*'}}]}]"}},
		{name: "another namespace", files: map[string]string{"base/kustomization.yaml": base + "namespace: gitops"}, want: "warning changed-by-kustomize"},
		{name: "the same namespace", files: map[string]string{"base/kustomization.yaml": base + "namespace: argocd"}},
		{name: "a patch of another name", files: map[string]string{"base/kustomization.yaml": inline("kind: ApplicationSet, name: we")}},
		{name: "a patch of other labels", files: map[string]string{"base/kustomization.yaml": inline("labelSelector: a=b")}},
		{name: "a kustomization that does not list it", files: map[string]string{"base/kustomization.yaml": "patches: [{target: {}, patch: '[]'}]"}},
		{name: "a cycle", files: map[string]string{"base/kustomization.yaml": "resources: [appset.yaml, ., ../base]"}},
		{name: "a patch with no kustomization", files: map[string]string{"selector.yaml": patch}, want: "note kustomize-patch selector.yaml"},
	} {
		w := api.NewWorkspace(api.Limits{}, api.File{Name: "clusters.yaml", Text: Fleet()}, api.File{Name: "base/appset.yaml", Text: Set{Generators: "{clusters: {}}"}.String()})
		for _, name := range slices.Sorted(maps.Keys(test.files)) {
			w.Put(api.File{Name: name, Text: test.files[name], Role: api.RoleFound})
		}
		x := Of(w, expand.Settings{})
		if got := Describe(x.Diagnostics); !Holds(got, test.want) || Names(x) != cmp.Or(test.names, "dev eu us in-cluster") {
			t.Errorf("%s: got %q and %s", test.name, Names(x), got)
		}
	}
}

func TestRollingSync(t *testing.T) {
	for _, test := range []struct{ steps, want, diagnostics string }{
		{`{matchExpressions: [{key: env, operator: In, values: [dev]}]}, {matchExpressions: [{key: env, operator: NotIn, values: [dev]}], maxUpdate: 50%}`,
			"[1 2 2 2] [1/1 1/3]", ""},
		{`{matchExpressions: [{key: env, operator: In, values: [prod]}], maxUpdate: 0%}`, "[-1 1 1 -1] [0/2]", "warning no-rollout-step…dev and in-cluster"},
		{`{matchExpressions: [{key: env, operator: In, values: [dev]}], maxUpdate: 1%}, {maxUpdate: 3}`, "[1 2 2 2] [1/1 3/4]", "note several-rollout-steps…dev"},
		{`{matchExpressions: [{key: other, operator: Exists}], maxUpdate: "2"}`, "[1 1 1 1] [1/4]", `invalid-rollout-step…"Exists"…invalid-rollout-step…no percentage`},
	} {
		x := Expand(Set{Generators: "{clusters: {}}", Flat: true, Labels: "env: '{{metadata.labels.env}}'",
			More: "  strategy: {type: RollingSync, rollingSync: {steps: [" + test.steps + "]}}"}, nil)
		var steps []int
		var sizes []string
		for _, a := range x.Sets[0].Applications {
			steps = append(steps, a.Step)
		}
		for _, step := range x.Sets[0].Steps {
			sizes = append(sizes, fmt.Sprintf("%d/%d", step.MaxUpdate, len(step.Applications)))
		}
		said := Describe(x.Diagnostics, expand.CodeNoRolloutStep, expand.CodeSeveralRolloutSteps, expand.CodeInvalidRolloutStep)
		if got := fmt.Sprint(steps, sizes); got != test.want || !Holds(said, test.diagnostics) {
			t.Errorf("%s: got %s and %s", test.steps, got, said)
		}
	}
}

func TestPaths(t *testing.T) {
	const url = "repoURL: 'https://git.example.com/config.git'"
	files := map[string]string{"repo/apps/eu/kustomization.yaml": "", "repo/chart/Chart.yaml": "", "repo/chart/values.yaml": "", "repo/values/eu.yaml": "", "repo/values/us.yml": ""}
	helm := func(fields string) string { return "source: {" + url + ", path: chart, helm: {" + fields + "}}" }
	for _, test := range []struct{ source, want, diagnostics string }{
		{"source: {" + url + ", path: 'apps/{{.name}}'}", "apps/eu+k apps/us-", "warning missing-path appset.yaml:14: the repository has no apps/us, which us reads"},
		{"source: {" + url + ", path: 'apps/ue'}", "apps/ue- apps/ue-", "1 more Application…Did you mean apps/eu?"},
		{"source: {repoURL: 'https://git.example.com/other.git', path: deploy}", "", ""},
		{helm("valueFiles: [values.yaml, '/values/*.yaml', 'https://example.com/v.yaml', '$ARGOCD_APP_NAME.yaml']"),
			"chart+ chart/values.yaml+ values/*.yaml+ chart+ chart/values.yaml+ values/*.yaml+", ""},
		{helm("valueFiles: [value.yaml]"), "chart+ chart/value.yaml- chart+ chart/value.yaml-", "warning missing-value-file…Did you mean chart/values.yaml?"},
		{helm("ignoreMissingValueFiles: true, valueFiles: ['../values/{{.name}}.yaml']"), "chart+ values/eu.yaml+ chart+ values/us.yaml-",
			"warning missing-value-file…ignoreMissingValueFiles hides that…values/us.yml"},
		{helm("ignoreMissingValueFiles: true, valueFiles: ['../apps/{{.name}}/kustomization.yaml']"), "chart+ apps/eu/kustomization.yaml+ chart+ apps/us/kustomization.yaml-", ""},
		{helm("ignoreMissingValueFiles: true, valueFiles: [overrides.yaml]"), "chart+ chart/overrides.yaml- chart+ chart/overrides.yaml-", "note missing-value-file"},
		{"sources: [{repoURL: 'https://charts.example.com', chart: c, helm: {valueFiles: [own.yaml, $v/values/eu.yaml]}}, {" + url + ", ref: v}]",
			"values/eu.yaml+ values/eu.yaml+", ""},
	} {
		x := Expand(Set{Generators: prod, Source: test.source}, files)
		var paths []string
		for _, a := range x.Sets[0].Applications {
			for _, p := range a.Paths {
				paths = append(paths, p.Path+map[bool]string{true: "+", false: "-"}[p.Exists]+map[bool]string{true: "k"}[p.Kustomize])
			}
		}
		if got := strings.Join(paths, " "); got != test.want || !Holds(Describe(x.Diagnostics), test.diagnostics) {
			t.Errorf("%s: got %q and %s", test.source, got, Describe(x.Diagnostics))
		}
	}
}

func TestWithNoClusterTheOfferedSecretMatches(t *testing.T) {
	set := Set{
		Generators: `{clusters: {selector: {matchLabels: {env: prod}, matchExpressions: [{key: old, operator: DoesNotExist}, {key: tier, operator: Exists}]}},
    selector: {matchLabels: {metadata.labels.team: a}}}`,
		Template: `{{.metadata.labels.region}}-{{index .metadata.annotations "example.com/owner"}}`, More: "  goTemplateOptions: [missingkey=error]",
	}
	x := Expand(set, map[string]string{"clusters.yaml": ""})
	if got := fmt.Sprint(x.Needs.Labels, x.Needs.Annotations); got != "[env old region team tier] [example.com/owner]" || !Holds(Describe(x.Diagnostics), "note no-clusters") {
		t.Errorf("got %s and %s", got, Describe(x.Diagnostics))
	}
	if x = Expand(set, map[string]string{"clusters.yaml": x.Needs.Secret}); Names(x) != "example-example" || Describe(x.Diagnostics) != Describe(x.Diagnostics, expand.CodeReleaseDiffers) || x.Needs != nil {
		t.Errorf("with the Secret: %q and %s", Names(x), Describe(x.Diagnostics))
	}
}

func TestPolicy(t *testing.T) {
	w, yes := Workspace(Set{Generators: prod, More: "  syncPolicy: {applicationsSync: create-only}"}, nil), true
	for _, test := range []struct {
		settings          expand.Settings
		want, diagnostics string
	}{
		{expand.Settings{}, "create-only", ""},
		{expand.Settings{Policy: "sync"}, "sync", "warning policy-ignored"},
		{expand.Settings{Policy: "sync", PolicyOverride: &yes}, "create-only", ""},
		{expand.Settings{Policy: "never"}, "never", "error bad-request"},
	} {
		if x := Of(w, test.settings); x.Sets[0].Policy != test.want || !Holds(Describe(x.Diagnostics), test.diagnostics) {
			t.Errorf("%+v: got %s and %s", test.settings, x.Sets[0].Policy, Describe(x.Diagnostics))
		}
	}
}

func TestOnlyWhatAnEditReachesIsExpandedAgain(t *testing.T) {
	fromGit := Set{Name: "git", Generators: `{git: {repoURL: r, revision: main, files: [{path: '*.yaml'}]}}`}
	w := Workspace(Set{Generators: prod}, map[string]string{"git.yaml": fromGit.String(), "repo/a.yaml": "name: a"})
	last := Of(w, Settings(w))
	for _, edit := range []struct {
		file api.File
		want string // whether each set is reused
	}{
		{api.File{Name: "appset.yaml", Text: Set{Generators: "{clusters: {}}"}.String()}, "false true"},
		{api.File{Name: "repo/a.yaml", Text: "name: b", Role: api.RoleAsset}, "true false"},
		{api.File{Name: "repo/c.yaml", Text: "name: c", Role: api.RoleAsset}, "true false"},
		{api.File{Name: "clusters.yaml", Text: "# moved\n" + Fleet()}, "true true"},
		{api.File{Name: "clusters.yaml", Text: Secret("new", "")}, "false false"},
	} {
		w.Put(edit.file)
		x := Of(w, Settings(w))
		if got := fmt.Sprint(x.Sets[0] == last.Sets[0], x.Sets[1] == last.Sets[1]); got != edit.want {
			t.Errorf("after %s: got %s, want %s", edit.file.Name, got, edit.want)
		}
		last = x
	}
}
