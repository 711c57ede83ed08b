package main

import (
	"cmp"
	"encoding/json"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	compare "github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"
)

// TestRecordedCases holds the commands to the real tools' answers, which testdata/README.md describes.
func TestRecordedCases(t *testing.T) {
	paths := must(filepath.Glob(filepath.Join(must(filepath.Abs(root)), "testdata/*/*.txtar")))
	if len(paths) == 0 {
		t.Fatal("no recorded cases")
	}
	runAll := func(t *testing.T, relayFor func(*testing.T) relay) {
		for _, path := range paths {
			suite := filepath.Base(filepath.Dir(path))
			t.Run(suite+"/"+strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) {
				suites[suite](openCase(t, path, relayFor(t)))
			})
		}
	}
	t.Run("native", func(t *testing.T) { runAll(t, func(*testing.T) relay { return nil }) })
	t.Run("wasm", func(t *testing.T) { runAll(t, startModules(t).relay) })
}

var suites = map[string]func(recorded){
	"appset": func(c recorded) {
		args := []string{"appset", "-o", "json", "input.yaml"}
		if c.has("repo/") {
			args = append(args, "--repo", "repo")
		}
		c.expectApplications(args)
	},
	"render": checkRender,
	"paste":  func(c recorded) { c.expectApplications(strings.Fields(c.header("run"))) },
	"kustomize": func(c recorded) {
		if stdout, answered := c.answer(c.wantError(), "kustomize", c.header("dir")); answered {
			c.equal(c.want["want.yaml"], stdout)
		}
	},
	"validate": func(c recorded) {
		args := []string{"validate", "input.yaml"}
		if c.has("previous.yaml") {
			args = append(args, "--previous", "previous.yaml")
		}
		if stdout, answered := c.answer(c.wantError(), args...); answered {
			c.equal("", stdout)
		}
	},
	"selector": func(c recorded) {
		type query struct {
			Selector, Error string
			Names           []string
		}
		for _, query := range decode[[]query](c, c.want["want.json"]) {
			if stdout, answered := c.answer(query.Error, "select", "-o", "json", "-l", query.Selector, "objects.yaml"); answered {
				var names []string
				for _, object := range decode[[]struct{ Metadata struct{ Name string } }](c, stdout) {
					names = append(names, object.Metadata.Name)
				}
				c.equal(slices.Sorted(slices.Values(query.Names)), slices.Sorted(slices.Values(names)))
			}
		}
	},
	"lab": func(c recorded) {
		type step struct {
			Command, Error string
			OK             bool
			State          map[string]any
		}
		wanted, got := decode[[]step](c, c.want["want.json"]), decode[[]step](c, run(c.relay, "lab", "-o", "json", "script").stdout)
		if len(got) != len(wanted) {
			c.Fatalf("%d steps, want %d", len(got), len(wanted))
		}
		for i, want := range wanted {
			if got[i].OK != want.OK || !strings.Contains(got[i].Error, want.Error) {
				c.Errorf("%s: error %q, want %q", want.Command, got[i].Error, want.Error)
			}
			c.equal(prune(want.State), prune(got[i].State))
		}
	},
}

// recorded is one case, unpacked into the current folder.
type recorded struct {
	*testing.T
	comment string
	inputs  []txtar.File
	want    map[string]string
	relay   relay
}

func openCase(t *testing.T, path string, relay relay) recorded {
	archive := must(txtar.ParseFile(path))
	c := recorded{T: t, comment: string(archive.Comment), want: map[string]string{}, relay: relay}
	for _, file := range archive.Files {
		if strings.HasPrefix(file.Name, "want.") {
			c.want[file.Name] = string(file.Data)
		} else {
			c.inputs = append(c.inputs, file)
		}
	}
	t.Chdir(t.TempDir())
	unpack(t, c.inputs)
	return c
}

func (c recorded) has(prefix string) bool {
	return slices.ContainsFunc(c.inputs, func(file txtar.File) bool { return strings.HasPrefix(file.Name, prefix) })
}

func (c recorded) header(key string) string {
	if found := regexp.MustCompile(`(?m)^` + key + `: *(.*)$`).FindStringSubmatch(c.comment); found != nil {
		return found[1]
	}
	return "."
}

func (c recorded) wantError() string {
	first, _, _ := strings.Cut(c.want["want.error"], "\n")
	return first
}

// answer runs a command, and returns its stdout if it was to succeed and did.
func (c recorded) answer(wantError string, args ...string) (string, bool) {
	c.Helper()
	got := run(c.relay, args...)
	if wantError == "" && got.status != 0 || wantError != "" && (got.status != 1 || !strings.Contains(got.stderr, wantError)) {
		c.Errorf("%q: exit status %d, want error %q\n%s", args, got.status, wantError, got.stderr)
	}
	return got.stdout, wantError == "" && got.status == 0
}

func (c recorded) equal(want, got any) {
	c.Helper()
	if diff := compare.Diff(want, got); diff != "" {
		c.Errorf("(-want +got):\n%s", diff)
	}
}

func (c recorded) expectApplications(args []string) {
	if stdout, answered := c.answer(c.wantError(), args...); answered {
		c.equal(c.applications(c.want["want.json"]), c.applications(stdout))
	}
}

func (c recorded) applications(text string) []any {
	var kept []any
	for _, application := range decode[[]struct{ Metadata, Spec map[string]any }](c, text) {
		metadata := map[string]any{}
		for _, key := range []string{"name", "namespace", "labels", "annotations", "finalizers"} {
			metadata[key] = application.Metadata[key]
		}
		kept = append(kept, prune(map[string]any{"metadata": metadata, "spec": application.Spec}))
	}
	slices.SortFunc(kept, func(a, b any) int { return cmp.Compare(string(must(json.Marshal(a))), string(must(json.Marshal(b)))) })
	return kept
}

// prune drops what counts as absent.
func prune(value any) any {
	switch value := value.(type) {
	case []any:
		for i := range value {
			value[i] = prune(value[i])
		}
	case map[string]any:
		for key, item := range value {
			if key != "valuesObject" && key != "labels" && key != "annotations" {
				item = prune(item)
			}
			if slices.Contains([]string{"null", `""`, "{}", "[]"}, string(must(json.Marshal(item)))) {
				delete(value, key)
			}
		}
	}
	return value
}

func decode[T any](c recorded, text string) (value T) {
	c.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		c.Fatalf("%v in %q", err, text)
	}
	return value
}
