package cluster

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/manifest"
)

const typed = TypeLabel + ": cluster"

// secret has its labels on line 5 and its data from line 6.
func secret(name, namespace, labels, data string) string {
	return fmt.Sprintf("kind: Secret\nmetadata:\n  name: %s\n  namespace: %s\n  labels: {%s}\n%s\n---\n", name, namespace, labels, data)
}

func plain(name string) string {
	return fmt.Sprintf("stringData:\n  name: %s\n  server: https://%[1]s.example.com", name)
}

func encoded(name, server string) string {
	encode := func(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }
	return fmt.Sprintf("data:\n  name: %s\n  server: %s", encode(name), encode(server))
}

func read(text string, settings Settings) (*Fleet, []api.Diagnostic) {
	w := api.NewWorkspace(api.Limits{}, api.File{Name: "fleet.yaml", Text: text})
	objects, _ := manifest.ReadAll(w)
	return Read(w, objects, settings)
}

func TestRead(t *testing.T) {
	const osloServer = "aHR0cHM6Ly9vc2xvLmV4YW1wbGUuY29t"
	oslo := secret("oslo", "argocd", typed, plain("oslo"))
	set := func(namespace string) string {
		return "kind: ApplicationSet\nmetadata: {namespace: " + namespace + "}\n---\n"
	}
	for _, test := range []struct {
		name, text string
		settings   Settings
		want       string // the clusters, then the ignored Secrets
		told       string // code:line
	}{
		{name: "nothing", want: "in-cluster |"},
		{name: "sorted by name", text: oslo + secret("z", "argocd", typed, plain("lima")), want: "lima oslo in-cluster |"},
		{name: "base64", text: secret("a", "argocd", typed, encoded("oslo", "https://oslo")), want: "oslo in-cluster |"},
		{name: "no namespace", text: secret("a", "", typed, plain("oslo")), want: "oslo in-cluster |"},
		{name: "the local server has a Secret", text: secret("a", "", typed, encoded("hub", LocalServer)), want: "hub |"},
		{name: "the local server with a port", text: secret("a", "", typed, encoded("hub", LocalServer+":443")), want: "hub in-cluster |"},

		{name: "decoded data", text: secret("a", "", typed, "data:\n  name: edge\n  server: https://edge"), want: "edge in-cluster |", told: "decoded-data:6"},
		{name: "decoded data without a server", text: secret("a", "", typed, "data:\n  name: edge"), want: "edge in-cluster |", told: "decoded-data:6"},
		{name: "a plain name beside base64", text: secret("a", "", typed, "data:\n  name: os_lo\n  server: "+osloServer), want: " in-cluster |", told: "bad-base64:7"},
		{name: "a plain server beside base64", text: secret("a", "", typed, "data:\n  name: b3Nsbw==\n  server: https://oslo"), want: "oslo in-cluster |", told: "bad-base64:8"},
		{name: "a server cut short", text: secret("a", "", typed, "data:\n  name: b3Nsbw==\n  server: aHR0cHM6L..."), want: "oslo in-cluster |", told: "bad-base64:8"},
		{name: "a broken config", text: secret("a", "", typed, encoded("oslo", "https://oslo")+"\n  config: eyJ!"), want: "oslo in-cluster |", told: "bad-base64:9"},
		{name: "a config cut out", text: secret("a", "", typed, encoded("oslo", "https://oslo")+"\n  config: <redacted>"), want: "oslo in-cluster |"},
		{name: "the newline of echo", text: secret("a", "", typed, encoded("oslo\n", "https://oslo")), want: "oslo\n in-cluster |", told: "odd-cluster-data:7"},
		{name: "text that passes for base64", text: secret("a", "", typed, "data:\n  name: edge\n  server: "+osloServer), want: "y\uFFFD\x1e in-cluster |", told: "odd-cluster-data:7"},

		{name: "an unquoted boolean", text: secret("a", "", typed+", gpu: yes", plain("oslo")), want: "oslo in-cluster |", told: "secret-value-not-text:5"},
		{name: "a quoted boolean", text: secret("a", "", typed+", gpu: 'yes', empty: ", plain("oslo")), want: "oslo in-cluster |"},
		{name: "an unquoted shard", text: secret("a", "", typed, plain("oslo")+"\n  shard: 1"), want: "oslo in-cluster |", told: "secret-value-not-text:9"},
		{name: "an invalid label", text: secret("a", "", typed+", repo: a/b", plain("oslo")), want: "oslo in-cluster |", told: "invalid-secret-label:5"},

		{name: "one name twice", text: oslo + secret("other", "argocd", typed, plain("oslo")), want: "oslo oslo in-cluster |", told: "duplicate-cluster-name:16"},
		{name: "one name, but one is ignored", text: oslo + secret("other", "argocd", TypeLabel+": repository", plain("oslo")), want: "oslo in-cluster | other"},
		{name: "one Secret twice", text: oslo + secret("oslo", "argocd", typed, plain("lima")), want: "lima in-cluster | oslo", told: "repeated-secret:12"},
		{name: "one Secret twice, alike", text: oslo + oslo, want: "oslo in-cluster |"},
		{name: "a patch does not replace", text: oslo + secret("oslo", "argocd", typed, ""), want: "oslo in-cluster | oslo", told: "repeated-secret:3"},

		{name: "no cluster label", text: secret("a", "argocd", "env: prod", plain("oslo")), want: "in-cluster | a", told: "missing-cluster-label:5"},
		{name: "a misspelt cluster label", text: secret("a", "argocd", typed+"s", plain("oslo")), want: "in-cluster | a", told: "missing-cluster-label:5"},
		{name: "a kind in lower case", text: strings.Replace(oslo, "Secret", "secret", 1), want: "in-cluster | oslo", told: "not-a-secret:1"},
		{name: "another kind with only the label", text: "kind: Role\nmetadata: {labels: {" + typed + "}}\n", want: "in-cluster |"},
		{name: "a repository", text: secret("a", "argocd", TypeLabel+": repository", "stringData: {url: https://git, name: git}"), want: "in-cluster |"},
		{name: "a database's Secret", text: secret("a", "argocd", "", plain("db")+"\n  password: x"), want: "in-cluster |"},
		{name: "an unrelated Secret with bad base64", text: secret("a", "web", "", "data: {name: '!'}"), want: "in-cluster |"},
		{name: "a git generator's file", text: "name: oslo\nserver: https://oslo\n", want: "in-cluster |"},

		{name: "another namespace", text: set("argocd") + secret("a", "default", typed, plain("oslo")), want: "in-cluster | a", told: "secret-in-other-namespace:7"},
		{name: "a stated namespace", text: secret("a", "gitops", typed, plain("oslo")), settings: Settings{Namespace: "gitops"}, want: "oslo in-cluster |"},
		{name: "an ApplicationSet in any namespace", text: set("team") + oslo, want: "oslo in-cluster |"},
		{name: "an assumed namespace", text: set("gitops") + secret("a", "gitops", typed, plain("oslo")) + secret("b", "default", typed, plain("lima")),
			want: "oslo in-cluster | b", told: "assumed-namespace:0 secret-in-other-namespace:16"},

		{name: "a version for no cluster", text: oslo, settings: Settings{Versions: map[string]string{"olso": "1.34"}}, want: "oslo in-cluster |", told: "unused-cluster-version:0"},
		{name: "a version that is not asked for", text: oslo, settings: Settings{Versions: map[string]string{"oslo": "1.34"}}, want: "oslo in-cluster |", told: "unused-cluster-version:5"},
	} {
		t.Run(test.name, func(t *testing.T) {
			fleet, diagnostics := read(test.text, test.settings)
			got := append(fleet.Names(), "|")
			for _, c := range fleet.Ignored {
				got = append(got, c.Secret)
			}
			var told []string
			for _, d := range diagnostics {
				told = append(told, fmt.Sprintf("%s:%d", d.Code, d.Line))
			}
			if diff := cmp.Diff([]string{test.want, test.told}, []string{strings.Join(got, " "), strings.Join(told, " ")}); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestStatedVersionBecomesALabel(t *testing.T) {
	text := secret("a", "", typed+", "+AutoLabel+`: "true", `+VersionLabel+": v1.20.0", plain("oslo"))
	for stated, want := range map[string]string{"v1.28.1": "v1.28.1", "1.30.2-eks-1234": "v1.30.2", "v1.31.4+k3s1": "v1.31.4", "1.34": "v1.34.0", "new": "v1.20.0"} {
		fleet, diagnostics := read(text, Settings{Versions: map[string]string{"oslo": stated}})
		if got := fleet.Clusters[0].Labels[VersionLabel]; got != want || (len(diagnostics) > 0) != (stated == "new") {
			t.Errorf("%s gives %s and %v, want %s", stated, got, diagnostics, want)
		}
	}
}

const everySource = `
kind: Secret
metadata:
  name: plain
  labels: {argocd.argoproj.io/secret-type: cluster, "on": "no", version: "1.10"}
  annotations:
    note: "two\nlines, \"quoted\" # and more"
    kubectl.kubernetes.io/last-applied-configuration: '{"data":{"config":"hunter2"}}'
    example.com/copy: '{"bearerToken":"hunter2"}'
stringData: {name: a plain one, server: "https://plain:6443", project: "010", config: '{"bearerToken": "hunter2"}', region: hunter2}
---
kind: ExternalSecret
metadata: {name: outer}
spec:
  target:
    name: external
    template:
      metadata:
        labels: {argocd.argoproj.io/secret-type: cluster, env: prod, zone: "{{ .zone }}"}
      data: {name: external, server: "https://{{ .host }}:443", config: '{"bearerToken": "hunter2"}'}
---
kind: ExternalSecret
metadata:
  name: whole
  labels: {argocd.argoproj.io/secret-type: cluster}
spec:
  dataFrom: [{extract: {key: clusters/whole}}]
---
kind: SealedSecret
metadata: {name: sealed}
spec:
  encryptedData: {name: hunter2, server: hunter2, config: hunter2}
  template:
    metadata:
      labels: {argocd.argoproj.io/secret-type: cluster}
    data: {name: sealed}
---
kind: Secret
metadata:
  name: sops
  labels: {argocd.argoproj.io/secret-type: cluster}
data: {name: "ENC[AES256_GCM,data:hunter2]", server: "ENC[AES256_GCM,data:hunter2]"}
---
- {name: Listed, server: "https://listed", config: {bearerToken: hunter2, tlsClientConfig: {}}, labels: {env: dev}}
- {name: listed, server: "https://listed2", connectionState: {}}
- {name: in-cluster, server: "https://kubernetes.default.svc", connectionState: {}}
`

func TestEverySource(t *testing.T) {
	fleet, diagnostics := read(everySource, Settings{})
	var got []string
	for _, c := range fleet.All() {
		got = append(got, fmt.Sprintf("%s: %s %s unknown%v extra%v", c.Source, c.Name, c.Server, c.Unknown, c.ExtraKeys))
	}
	want := []string{
		"argocd cluster list: Listed https://listed unknown[] extra[]",
		"Secret: a plain one https://plain:6443 unknown[] extra[config region]",
		"ExternalSecret: external https://unknown-external:443 unknown[metadata.labels.zone server] extra[config]",
		"argocd cluster list: listed https://listed2 unknown[] extra[]",
		"SealedSecret: sealed https://unknown-sealed unknown[server] extra[config]",
		"Secret: unknown-sops https://unknown-sops unknown[name server] extra[]",
		"ExternalSecret: unknown-whole https://unknown-whole unknown[name server] extra[]",
		"implicit: in-cluster https://kubernetes.default.svc unknown[] extra[]",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	isOther := func(d api.Diagnostic) bool { return d.Code != CodeUnknownClusterValue || d.Severity != api.Note }
	if len(diagnostics) != 5 || diagnostics[0].Code != CodeCredentialLeftOut || slices.ContainsFunc(diagnostics[1:], isOther) {
		t.Errorf("want a note for the copy and for each cluster with unknowns, got %v", diagnostics)
	}
	if written := fmt.Sprintf("%s%#v", fleet.YAML(), diagnostics); strings.Contains(written, "hunter2") {
		t.Errorf("a credential is written:\n%s", written)
	}
}

func FuzzWrittenFleetReadsBack(f *testing.F) {
	f.Add(everySource)
	f.Add(secret("a", "gitops", typed, encoded("~ \u2028\t\U0001F600", "null")))
	f.Fuzz(func(t *testing.T, text string) {
		fleet, _ := read(text, Settings{})
		again, _ := read(fleet.YAML(), Settings{})
		if len(fleet.Clusters) != len(again.Clusters) {
			t.Fatalf("%d clusters read back as %d from:\n%s", len(fleet.Clusters), len(again.Clusters), fleet.YAML())
		}
		for _, c := range fleet.Clusters {
			if !slices.ContainsFunc(again.Clusters, c.Equal) {
				t.Errorf("%q does not read back from:\n%s", c.Name, fleet.YAML())
			}
		}
	})
}

func TestOfferedSecretsAreClusters(t *testing.T) {
	labels := map[string]string{"enabled": "true"}
	fleet, diagnostics := read(Example("gitops", labels, map[string]string{"a/b": "c: d"})+"---\n"+LocalSecret("gitops", labels), Settings{Namespace: "gitops"})
	if len(diagnostics) > 0 || len(fleet.Clusters) != 2 || fleet.Local != nil {
		t.Fatalf("got %v and %v", fleet.Names(), diagnostics)
	}
	if c := fleet.Clusters[0]; c.Labels["enabled"] != "true" || c.Annotations["a/b"] != "c: d" {
		t.Errorf("got %v and %v", c.Labels, c.Annotations)
	}
}

func TestUnchangedClustersAreKeptAndTheirProblemsMove(t *testing.T) {
	broken := secret("b", "", typed+", gpu: yes", plain("oslo"))
	w := api.NewWorkspace(api.Limits{})
	readAs := func(text string) (*Cluster, int) {
		w.Put(api.File{Name: "fleet.yaml", Text: text})
		objects, _ := manifest.ReadAll(w)
		fleet, diagnostics := Read(w, objects, Settings{})
		return fleet.Clusters[1], diagnostics[0].Line
	}
	first, line := readAs(secret("a", "", typed, plain("lima")) + broken)
	second, movedLine := readAs(secret("a", "", typed, plain("lima")+"\n  project: x") + broken)
	if first != second || line != 14 || movedLine != 15 {
		t.Errorf("kept: %t, lines %d and %d", first == second, line, movedLine)
	}
}

func FuzzCheckLabelAgreesWithKubernetes(f *testing.F) {
	for _, key := range []string{"a", "", "a.b/c", "A.b/c", "a_b/c", "a..b/c", "/c", "a/", "a/b/c", "-a", strings.Repeat("a", 64)} {
		f.Add(key, "v")
		f.Add("k", key)
	}
	f.Fuzz(func(t *testing.T, key, value string) {
		want := len(validation.IsQualifiedName(key))+len(validation.IsValidLabelValue(value)) == 0
		if got := CheckLabel(key, value) == nil; got != want {
			t.Errorf("%q=%q is valid: %t, want %t", key, value, got, want)
		}
	})
}
