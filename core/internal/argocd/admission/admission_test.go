package admission

import (
	"fmt"
	"strings"
	"testing"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/cluster"
	"github.com/genscope/genscope/core/internal/manifest"
)

const (
	fleet = `
- {name: prod_EU, server: "https://eu.example.com/", connectionState: {}}
- {name: twin, server: "https://a.example.com", connectionState: {}}
- {name: twin, server: "https://b.example.com", connectionState: {}}
- {name: hub, server: "https://kubernetes.default.svc", connectionState: {}}
`
	projects = "kind: AppProject\nmetadata: {name: payments}\n---\nkind: AppProject\nmetadata: {name: stray, namespace: web}\n"
	sealed   = "kind: SealedSecret\nspec: {encryptedData: {name: x, server: x}, template: {metadata: {labels: {argocd.argoproj.io/secret-type: cluster}}}}\n"
)

func newChecker(text string) *Checker {
	w := api.NewWorkspace(api.Limits{}, api.File{Text: text})
	objects, _ := manifest.ReadAll(w)
	known, _ := cluster.Read(w, objects, cluster.Settings{})
	return New(known, objects)
}

func application(metadata, project, destination string) Application {
	text := fmt.Sprintf("{metadata: {%s}, spec: {project: '%s', destination: {%s}}}", metadata, project, destination)
	fields, err := manifest.Decode(text, api.NewWorkspace(api.Limits{}).Limits())
	if err != nil {
		panic(err)
	}
	return Application{Fields: fields.(map[string]any)}
}

func named(name, origin string) Application {
	a := application("name: "+name, "default", "name: in-cluster")
	a.Origin = origin
	return a
}

// set gives each position the path of its field as a file name.
func set(name string, applications ...Application) Set {
	return Set{Name: name, Namespace: "argocd", Applications: applications, At: func(_ int, path ...any) api.Position {
		return api.Position{File: strings.Trim(fmt.Sprintln(path...), "\n")}
	}}
}

func TestOneApplication(t *testing.T) {
	to := func(destination string) Application { return application("name: a", "default", destination) }
	in := func(project string) Application { return application("name: a", project, "name: in-cluster") }
	with := func(metadata string) Application { return application(metadata, "default", "name: in-cluster") }
	for _, test := range []struct {
		name, input string
		Application
		code              api.Code
		at, message, hint string
	}{
		{name: "a known server", input: fleet, Application: to("server: https://eu.example.com")},
		{name: "a trailing slash", input: fleet, Application: to("server: https://a.example.com//")},
		{name: "a known name", input: fleet, Application: to("name: prod_EU")},
		{name: "in-cluster under another name", input: fleet, Application: to("name: in-cluster")},
		{name: "no cluster is given", Application: to("server: https://elsewhere")},
		{name: "a server may be the hidden one", input: sealed, Application: to("server: https://elsewhere")},
		{name: "a name may be the hidden one", input: sealed, Application: to("name: elsewhere")},
		{"an unknown server", fleet, to("server: https://c.example.com"), CodeUnknownDestination, "spec destination server", `cluster "https://c.example.com" not found`, "Did you mean"},
		{"a normalized name", fleet, to("name: prod-eu"), CodeUnknownDestination, "spec destination name", "there are no clusters with this name: prod-eu", `"prod_EU"`},
		{"a name as the server", fleet, to("server: hub"), CodeUnknownDestination, "spec destination server", "not found", "mixed up"},
		{"a shared name", fleet, to("name: twin"), CodeUnknownDestination, "spec destination name", "there are 2 clusters with the same name", "of its own"},
		{"both", "", to("name: a, server: b"), CodeUnknownDestination, "spec destination name", "can't have both name and server defined: a b", "either"},
		{"neither", "", to(""), CodeUnknownDestination, "spec destination server", "Destination server missing from app spec", "either"},

		{name: "a known project", input: projects, Application: in("payments")},
		{name: "the default project", input: projects, Application: in("default")},
		{name: "no project is given", Application: in("payments")},
		{"an unknown project", projects, in("payment"), CodeUnknownProject, "spec project", "application references project payment which does not exist", `"payments"`},
		{"a project in another namespace", projects, in("stray"), CodeUnknownProject, "spec project", "project stray", "default and payments"},
		{"an empty project", "", in(""), CodeUnknownProject, "spec project", "project  which", "empty"},

		{name: "a name with dots", Application: with("name: a.b-c")},
		{name: "the longest name", Application: with("name: " + strings.Repeat("a", 253))},
		{"a longer name", "", with("name: " + strings.Repeat("a", 254)), CodeInvalidName, "metadata name", "no more than 253", "Shorten"},
		{"upper case", "", with("name: prod_EU"), CodeInvalidName, "metadata name", `Application.argoproj.io "prod_EU" is invalid: metadata.name`, "nameNormalized"},
		{"a trailing dash", "", with("name: a-"), CodeInvalidName, "metadata name", "RFC 1123", "empty"},
		{"no name", "", with(""), CodeInvalidName, "metadata name", "resource name may not be empty", "metadata.name"},

		{name: "valid labels", Application: with("name: a, labels: {a.b/C_d: '', e: F_g}, annotations: {A.b/c: x/y z}")},
		{"a label's value", "", with("name: a, labels: {z: '!', branch: feat/x}"), CodeInvalidLabel, "metadata labels branch", `metadata.labels: Invalid value: "feat/x"`, "slugify"},
		{"a label's key", "", with("name: a, labels: {a b: c}"), CodeInvalidLabel, "metadata labels a b", `Invalid value: "a b"`, "A key"},
		{"an annotation's key", "", with("name: a, annotations: {a/b/c: d}"), CodeInvalidLabel, "metadata annotations a/b/c", "metadata.annotations", "A key"},
	} {
		t.Run(test.name, func(t *testing.T) {
			faults, diagnostics := newChecker(test.input).Set(set("web", test.Application))
			if faults[0].Code != test.code || len(diagnostics) != min(len(test.code), 1) {
				t.Fatalf("got %v and %v, want %q", faults, diagnostics, test.code)
			}
			for _, d := range diagnostics {
				if d.Severity != api.Warning || d.File != test.at || !strings.Contains(d.Message, test.message) || !strings.Contains(d.Hint, test.hint) {
					t.Errorf("got %s at %s: %s\n%s", d.Severity, d.File, d.Message, d.Hint)
				}
			}
		})
	}
}

func TestDuplicateNameStopsEveryCopy(t *testing.T) {
	faults, diagnostics := newChecker("").Set(set("web", named("eu", "cluster prod_EU"), named("us", "cluster prod-us"), named("eu", "cluster prod-eu")))
	want := Fault{CodeDuplicateName, "ApplicationSet web contains applications with duplicate name: eu"}
	if faults[0] != want || faults[1] != (Fault{}) || faults[2] != want || want.Halts() {
		t.Errorf("got %v", faults)
	}
	if len(diagnostics) != 1 || !strings.Contains(diagnostics[0].Hint, "cluster prod_EU and cluster prod-eu are the same once normalized") {
		t.Errorf("got %v", diagnostics)
	}
}

func TestTwoSetsShareANameOnlyInOneNamespace(t *testing.T) {
	checker := newChecker("")
	elsewhere := set("other", named("a", ""))
	elsewhere.Namespace = "team"
	for _, quiet := range []Set{set("web", named("a", "")), set("web", named("a", "")), elsewhere} {
		if _, diagnostics := checker.Set(quiet); len(diagnostics) > 0 {
			t.Errorf("%s/%s: got %v", quiet.Namespace, quiet.Name, diagnostics)
		}
	}
	faults, diagnostics := checker.Set(set("api", named("a", "")))
	if faults[0].Message != "Object argocd/a is already owned by another ApplicationSet controller web" || !faults[0].Halts() || len(diagnostics) != 1 {
		t.Errorf("got %v and %v", faults, diagnostics)
	}
}

func TestManyFaultsGiveFewWarnings(t *testing.T) {
	var applications []Application
	for i := range 100 {
		applications = append(applications, named(fmt.Sprint("A", i), ""))
	}
	faults, diagnostics := newChecker("").Set(set("web", applications...))
	if faults[99].Code != CodeInvalidName || len(diagnostics) != 5 || !strings.HasSuffix(diagnostics[4].Hint, "95 more faults of this kind.") {
		t.Errorf("got %v and %d warnings", faults[99], len(diagnostics))
	}
}

func BenchmarkSet(b *testing.B) {
	for _, size := range []int{1000, 10000} {
		applications := make([]Application, size)
		for i := range applications {
			applications[i] = application(fmt.Sprintf("name: web-%d, labels: {example.com/env: prod}", i), "default", "name: prod_EU")
		}
		b.Run(fmt.Sprint("applications=", size), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				newChecker(fleet).Set(set("web", applications...))
			}
		})
	}
}
