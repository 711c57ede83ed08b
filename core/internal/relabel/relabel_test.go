package relabel

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/cluster"
	"github.com/genscope/genscope/core/internal/charset"
	"github.com/genscope/genscope/core/internal/manifest"
)

// relabel applies key=value, or key- as kubectl writes a removal, to the first cluster.
func relabel(text, change string) (string, error) {
	w := api.NewWorkspace(api.Limits{}, api.File{Name: "fleet.yaml", Text: text})
	objects, _ := manifest.ReadAll(w)
	fleet, _ := cluster.Read(w, objects, cluster.Settings{})
	clusters := append(fleet.Clusters, fleet.Ignored...)
	if len(clusters) == 0 {
		return "", errors.New("no cluster")
	}
	key, value, isSet := strings.Cut(change, "=")
	wanted := &value
	if !isSet {
		key, wanted = strings.TrimSuffix(key, "-"), nil
	}
	edits, err := Edits(w, clusters[0].Object, clusters[0].LabelsPath(), key, wanted)
	s := newSource(charset.Decode(text))
	for _, edit := range edits {
		s.text = s.text[:s.offset(edit.Line, edit.Column)] + edit.Text + s.text[s.offset(edit.EndLine, edit.EndColumn):]
	}
	return s.text, err
}

func secret(labels string) string {
	text := "kind: Secret\nmetadata:\n  name: oslo\n" + labels + "stringData:\n  name: oslo\n  server: https://oslo\n"
	return strings.ReplaceAll(text, "TYPE", cluster.TypeLabel+": cluster")
}

func block(lines string) string { return secret("  labels:\n    TYPE\n" + lines) }
func flow(rest string) string   { return secret("  labels: { TYPE" + rest + " } # ours\n") }

func listed(fields string) string {
	return "[\n  {\n" + fields + "    \"server\": \"https://oslo\",\n    \"connectionState\": {}\n  }\n]\n"
}

func jsonLabels(lines string) string { return listed("    \"labels\": {\n" + lines + "\n    },\n") }

var cases = []struct{ name, text, change, want string }{
	{"set", block("    env:   prod # é\n"), "env=dev", block("    env:   dev # é\n")},
	{"set to the same", block("    env: prod\n"), "env=prod", block("    env: prod\n")},
	{"set in single quotes", block("    env: 'prod'\n"), "env=dev", block("    env: 'dev'\n")},
	{"set in double quotes", block("    env: \"prod\"\n"), "env=dev", block("    env: \"dev\"\n")},
	{"set a YAML 1.1 boolean", block("    env: prod\n"), "env=no", block("    env: \"no\"\n")},
	{"set a number", block("    env: prod\n"), "env=1.10", block("    env: \"1.10\"\n")},
	{"set to empty", block("    env: prod\n"), "env=", block("    env: \"\"\n")},
	{"set what was empty", block("    env: # later\n"), "env=dev", block("    env: dev # later\n")},
	{"set what was no text", block("    gpu: true\n"), "gpu=true", block("    gpu: \"true\"\n")},
	{"set on the next line", block("    env:\n      prod\n"), "env=dev", block("    env:\n      dev\n")},
	{"set an alias", block("    a: &v prod\n    env: *v\n"), "env=dev", block("    a: &v prod\n    env: dev\n")},
	{"add", block("    env: prod # c\n"), "on=x", block("    env: prod # c\n    \"on\": x\n")},
	{"remove", block("    env: prod # c\n    tier: a\n"), "env-", block("    tier: a\n")},
	{"remove what is not there", block(""), "env-", block("")},
	{"add to no labels", secret(""), "a=b", strings.Replace(secret(""), "  name:", "  labels:\n    a: b\n  name:", 1)},
	{"add to null labels", secret("  labels:\n"), "a=b", secret("  labels:\n    a: b\n")},
	{"add to ~", secret("  labels: ~\n"), "a=b", secret("  labels: {a: b}\n")},
	{"add to {}", secret("  labels: {}\n"), "a=b", secret("  labels: {a: b}\n")},

	{"flow: set", flow(", env: prod"), "env=dev", flow(", env: dev")},
	{"flow: add", flow(""), "env=dev", flow(", env: dev")},
	{"flow: remove the last", flow(", env: prod"), "env-", flow("")},
	{"flow: remove another", flow(", env: prod, a: b"), "env-", flow(", a: b")},

	{"JSON: set", jsonLabels(`      "env": "prod"`), "env=dev", jsonLabels(`      "env": "dev"`)},
	{"JSON: add", jsonLabels(`      "env": "prod"`), "a=b", jsonLabels("      \"env\": \"prod\",\n      \"a\": \"b\"")},
	{"JSON: remove the first", jsonLabels("      \"env\": \"prod\",\n      \"a\": \"b\""), "env-", jsonLabels(`      "a": "b"`)},
	{"JSON: remove the last", jsonLabels("      \"env\": \"prod\",\n      \"a\": \"b\""), "a-", jsonLabels(`      "env": "prod"`)},
	{"JSON: add to no labels", listed(""), "a=b", listed("    \"labels\": {\"a\": \"b\"},\n")},
	{"JSON: one line", `{"server":"https://é","labels":{"a":"b"},"connectionState":{}}`, "a-", `{"server":"https://é","labels":{},"connectionState":{}}`},

	{"a list's item", "- server: https://oslo\n  connectionState: {}\n", "a=b", "- labels:\n    a: b\n  server: https://oslo\n  connectionState: {}\n"},
	{"CRLF and a byte order mark", "\ufeff" + strings.ReplaceAll(block(""), "\n", "\r\n"), "a=b", block("    a: b\n")},
	{"a later document in Markdown", "Hi\n```yaml\na: b\n---\n" + block("") + "```\nBye\n", "a=b", "Hi\n```yaml\na: b\n---\n" + block("    a: b\n") + "```\nBye\n"},
	{"the last line", "kind: Secret\nmetadata:\n  labels:\n    " + cluster.TypeLabel + ": cluster\n    a: b", "a-", "kind: Secret\nmetadata:\n  labels:\n    " + cluster.TypeLabel + ": cluster\n"},
}

func TestEdits(t *testing.T) {
	for _, test := range cases {
		t.Run(test.name, func(t *testing.T) {
			got, err := relabel(test.text, test.change)
			if diff := cmp.Diff(test.want, got); err != nil || diff != "" {
				t.Error(err, diff)
			}
		})
	}
}

func TestEditThatWouldChangeMoreIsRefused(t *testing.T) {
	for name, text := range map[string]string{
		"labels shared by two clusters": "- {server: https://a, connectionState: {}, labels: &all {env: prod}}\n- {server: https://b, connectionState: {}, labels: *all}\n",
		"a value that others refer to":  block("    env: &v prod\n    tier: *v\n"),
		"a value over several lines":    block("    env: >-\n      prod\n"),
	} {
		if got, err := relabel(text, "env=dev"); !errors.Is(err, ErrUnsafe) {
			t.Errorf("%s: got %v and\n%s", name, err, got)
		}
	}
}

func FuzzEditsAreSettled(f *testing.F) {
	for _, test := range cases {
		f.Add(test.text, test.change)
	}
	f.Fuzz(func(t *testing.T, text, change string) {
		once, err := relabel(text, change)
		if err != nil || strings.Count(text, "server") != 1 || strings.Count(text, "kind") > 1 {
			return
		}
		if twice, err := relabel(once, change); err == nil && twice != once {
			t.Errorf("a second edit still changes the text:\n%s", cmp.Diff(once, twice))
		}
	})
}
