package appset_test

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/appset"
	"github.com/genscope/genscope/core/internal/argocd/expand/expandtest"
)

var expansionOps = []string{"appset", "appset.match", "appset.coverage", "appset.parameters", "appset.explain"}

const withRepository = `{"repositories": [{"folder": "repo"}]}`

func pickOne(random *rand.Rand, choices ...string) string { return choices[random.IntN(len(choices))] }

func randomGenerator(random *rand.Rand, depth int) string {
	child := func() string { return randomGenerator(random, depth+1) }
	switch kind := random.IntN(8 - 2*depth); {
	case kind < 2:
		return `{clusters: {` + pickOne(random, ``, `flatList: true`, `values: {v: '{{.name}}'}`, `selector: {matchLabels: {env: prod}}`,
			`selector: {matchLabels: {env: '{{.env}}'}}`, `values: {v: '{{ $_ := set . "name" "changed" }}'}`) + `}}`
	case kind < 3:
		return `{list: {elements: [{name: eu, env: prod, db: {size: ` + pickOne(random, "s", "l") + `}}, {name: us, env: dev}]}` +
			pickOne(random, ``, `, selector: {matchLabels: {env: prod}}`) + `}`
	case kind < 4:
		return `{git: {repoURL: r, revision: x, ` + pickOne(random, `files: [{path: 'envs/*'}]`, `files: [{path: 'envs/{{.name}}.yaml'}]`, `directories: [{path: '*'}]`) + `}}`
	case kind%2 == 0:
		return `{matrix: {generators: [` + child() + `, ` + child() + `]}}`
	}
	return `{merge: {mergeKeys: [name], generators: [` + child() + `, ` + child() + `]}}`
}

func randomSet(random *rand.Rand, name string) string {
	return expandtest.Set{
		Name: name, Generators: randomGenerator(random, 0), Flat: random.IntN(4) == 0,
		Template:    pickOne(random, "{{.name}}", "a{{ toJson . | adler32sum }}", `{{ $_ := set . "env" "x" }}{{.name}}-{{.env}}`),
		Destination: pickOne(random, "name: in-cluster", "name: '{{.name}}'"),
		Source:      "source: {repoURL: r, path: " + pickOne(random, "envs", "other") + "}",
		More:        pickOne(random, "", "  strategy: {type: RollingSync, rollingSync: {steps: [{}]}}", "  goTemplateOptions: [missingkey=error]"),
	}.String()
}

func randomSecrets(random *rand.Rand) (secrets []string) {
	for _, name := range []string{"dev", "eu", "us", "EU_2"} {
		if random.IntN(5) > 0 {
			secrets = append(secrets, expandtest.Secret(name, "env: "+pickOne(random, "prod", "prod", "dev")))
		}
	}
	return secrets
}

func randomEdit(random *rand.Rand, w *api.Workspace) api.File {
	switch random.IntN(8) {
	case 0:
		return api.File{Name: "clusters.yaml", Text: strings.Join(randomSecrets(random), "")}
	case 1:
		return api.File{Name: "repo/" + pickOne(random, "envs/eu.yaml", "envs/us.yaml", "other/f"), Text: pickOne(random, "name: eu", "name: us\ndb: {size: m}", "[", "[]"), Role: api.RoleAsset}
	case 2:
		file := w.Files()[random.IntN(len(w.Files()))]
		file.Text = "# moved down\n---\n" + file.Text
		return file
	}
	name := pickOne(random, "a", "b", "c")
	return api.File{Name: name + ".yaml", Text: randomSet(random, pickOne(random, name, "same"))}
}

func TestAKeptExpansionAnswersAsAFreshOne(t *testing.T) {
	engine, random := api.NewEngine(appset.Operations()), rand.New(rand.NewPCG(3, 4))
	for _, limits := range []api.Limits{{}, {ParameterSets: 40}} {
		kept := api.NewWorkspace(limits, api.File{Name: "clusters.yaml", Text: expandtest.Fleet()}, api.File{Name: "repo/envs/eu.yaml", Role: api.RoleAsset})
		for range 200 {
			kept.Put(randomEdit(random, kept))
			fresh := api.NewWorkspace(limits, kept.Files()...)
			for _, op := range expansionOps {
				got, want := engine.Run(kept, op, json.RawMessage(withRepository)).JSON(), engine.Run(fresh, op, json.RawMessage(withRepository)).JSON()
				if !bytes.Equal(got, want) || bytes.Contains(got, []byte(api.CodeInternalError)) || bytes.Contains(got, []byte("hunter2")) {
					t.Fatalf("%s on %v\nkept:  %s\nfresh: %s", op, kept.Files(), got, want)
				}
			}
		}
	}
}

func TestTheOrderOfSecretsDoesNotChangeApplications(t *testing.T) {
	random, generated := rand.New(rand.NewPCG(5, 6)), 0
	for range 100 {
		set, secrets := randomSet(random, "web"), randomSecrets(random)
		applications := func() []appset.Application {
			w := api.NewWorkspace(api.Limits{}, api.File{Name: "all.yaml", Text: set + strings.Join(secrets, "")})
			result, _ := appset.Expand.Run(w, appset.Options{Manifests: true})
			return result.Applications
		}
		want := applications()
		random.Shuffle(len(secrets), func(i, j int) { secrets[i], secrets[j] = secrets[j], secrets[i] })
		if got := applications(); !reflect.DeepEqual(got, want) {
			t.Fatalf("%s\ngot  %v\nwant %v", set, got, want)
		}
		generated += len(want)
	}
	if generated == 0 {
		t.Error("nothing was generated, so nothing was compared")
	}
}

func FuzzExpand(f *testing.F) {
	random := rand.New(rand.NewPCG(7, 8))
	for range 30 {
		f.Add(randomSet(random, "web"), "name: eu\ndb: {size: m}")
	}
	f.Add(expandtest.Set{Generators: `{pullRequest: {github: {owner: o, repo: r}, filters: [{branchMatch: b}]}}, {plugin: {configMapRef: {name: p}}}`}.String()+
		"---\nkind: GeneratorFixture\npullRequests: [{number: 1, branch: b}]\nplugins: [{output: [{name: a}]}]", "resources: [../../appset.yaml]\npatches: [{target: {name: web}}]")
	engine := api.NewEngine(appset.Operations())
	f.Fuzz(func(t *testing.T, set, file string) {
		w := api.NewWorkspace(api.Limits{ParameterSets: 1000, TemplateWork: 1_000_000},
			api.File{Name: "appset.yaml", Text: set}, api.File{Name: "clusters.yaml", Text: expandtest.Fleet()},
			api.File{Name: "repo/envs/eu.yaml", Text: file, Role: api.RoleAsset}, api.File{Name: "repo/envs/kustomization.yaml", Text: file, Role: api.RoleAsset})
		for _, op := range expansionOps {
			response := engine.Run(w, op, json.RawMessage(withRepository))
			if encoded := response.JSON(); bytes.Contains(encoded, []byte(`"code":"`+api.CodeInternalError)) || response.Result == nil && !api.HasErrors(response.Diagnostics) {
				t.Fatalf("%s: %s", op, encoded)
			}
		}
	})
}
