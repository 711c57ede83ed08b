package manifest

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"

	"github.com/genscope/genscope/core/api"
)

const (
	first = `apiVersion: v1
kind: ConfigMap
metadata:
  name: one
data:
  script: |
    $ cat <<EOF
    ---
    ` + "```" + `
    EOF
`
	second = "apiVersion: v1\nkind: Pod\nmetadata:\n  name: two\n"
	clean  = first + "---\n" + second
)

func read(text string) *File {
	return Read(api.NewWorkspace(api.Limits{}), api.File{Name: "in.yaml", Text: text})
}

func fieldsOf(file *File) (fields []map[string]any) {
	for _, object := range file.Objects {
		fields = append(fields, object.Fields)
	}
	return fields
}

func prefixed(prefix, text string) string {
	return prefix + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n"+prefix) + "\n"
}

func inUTF16(text string, low int) string {
	var encoded []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		pair := [2]byte{}
		pair[low], pair[1-low] = byte(unit), byte(unit>>8)
		encoded = append(encoded, pair[:]...)
	}
	return string(encoded)
}

var wrapped = map[string]string{
	"BOM and CRLF":              "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
	"CR alone":                  strings.ReplaceAll(clean, "\n", "\r"),
	"files joined with BOMs":    "\ufeff" + first + "---\n\ufeff" + second,
	"UTF-16LE":                  inUTF16("\ufeff"+clean, 0),
	"UTF-16BE":                  inUTF16("\ufeff"+clean, 1),
	"non-breaking spaces":       strings.ReplaceAll(clean, " ", "\u00a0"),
	"no final newline":          strings.TrimSuffix(clean, "\n"),
	"indented":                  prefixed("    ", clean),
	"indented by a tab":         prefixed("\t", clean),
	"first indent not selected": strings.TrimLeft(prefixed("    ", clean), " "),
	"quoted reply":              prefixed("> ", clean),
	"tab on an empty line":      strings.Replace(clean, "kind: Pod\n", "kind: Pod\n\t\n", 1),
	"markers and comments":      "%YAML 1.1\n---\n# none\n--- # one\n" + first + "...\n---\n" + second + "---\n",
	"fences in prose":           "Look: this fails.\n\n```yaml\n" + first + "```\n- a: list\n~~~\n" + second + "~~~\n```sh\nls\n```\n",
	"fence in a list":           "1. Apply:\n\n" + prefixed("   ", "```yaml title=\"a\"\n"+clean+"```\n"),
	"fence never closed":        "```yaml\n" + clean,
	"only a closing fence":      clean + "```\nThat is all.\n",
	"heredoc":                   "kubectl apply -f - <<'END'\n" + clean + "END\n",
	"script of heredocs":        "#!/bin/sh\nset -e\ncat <<\"A\" | kubectl apply -f -\n" + first + "A\necho done\nkubectl apply \\\n  -f - <<B\n" + second + "B\n",
	"heredoc in a fence":        "```bash\n$ cat <<-'END' >a.yaml\n" + prefixed("\t", clean+"END\n") + "```\n",
	"prompts":                   "me@box:~/src$ cat a.yaml\n" + first + "[me@box src]$ kubectl apply -f a.yaml\npod/one created\n❯ cat b.yaml\n" + second + "$ ",
	"PowerShell prompt":         "PS C:\\Users\\me> Get-Content a.yaml\n" + clean + "PS C:\\Users\\me>",
	"command without a prompt":  "kubectl get all -o yaml\n" + clean,
	"List":                      "kind: List\nitems:\n-" + prefixed("  ", first)[1:] + "-" + prefixed("  ", second)[1:],
}

func TestWrappedTextGivesTheCleanObjects(t *testing.T) {
	want := fieldsOf(read(clean))
	if len(want) != 2 || Get(want[0], "data", "script") != "$ cat <<EOF\n---\n```\nEOF\n" {
		t.Fatalf("the clean text gives %v", want)
	}
	for name, text := range wrapped {
		t.Run(name, func(t *testing.T) {
			file := read(text)
			if diff := cmp.Diff(want, fieldsOf(file)); diff != "" || len(file.Diagnostics) > 0 {
				t.Errorf("%v\n%s", file.Diagnostics, diff)
			}
		})
	}
}

func TestJSONAsToolsPrintIt(t *testing.T) {
	for _, text := range []string{
		"[\n\t{\"kind\": \"Pod\"},\n\t{\"kind\": \"Pod\"}\n]",
		"{\n  \"kind\": \"Pod\"\n}\n{\n  \"kind\": \"Pod\"\n}\n",
		`{"kind":"Pod"}` + "\n" + `{"kind":"Pod"}`,
		`{"kind": "PodList", "items": [{"a": "\/"}, {}]}`,
	} {
		file := read(text)
		if len(file.Objects) != 2 || file.Objects[1].Kind() != "Pod" || len(file.Diagnostics) > 0 {
			t.Errorf("%s gives %v %v", text, fieldsOf(file), file.Diagnostics)
		}
	}
}

func TestANonBreakingSpaceInAValueStays(t *testing.T) {
	if got := read("price: 5\u00a0€\n").Objects[0].Text("price"); got != "5\u00a0€" {
		t.Errorf("got %q", got)
	}
}

func TestProblemsNameTheirCauseAndPlace(t *testing.T) {
	for _, c := range []struct {
		text, at string
		code     api.Code
		says     string
	}{
		{"a: 1\n---\nb:\n\tc: 1\n", "4:1", CodeYAMLSyntax, "tab"},
		{"a:\n  b: 1\n\tc: 1\n", "3:1", CodeYAMLSyntax, "tab"},
		{"a:\n  b: 1\n c: 2\n", "3:2", CodeYAMLSyntax, "did not find expected key"},
		{"a:\n  b: 1\nc:\n   d: 1\n  e: 2\n", "4:4", CodeYAMLSyntax, "by 2 spaces, not 3"},
		{"a:\n  b: 1\nc: 2\n  d: 3\n  e: 4\n", "3:1", CodeYAMLSyntax, "by 2 spaces, not 0"},
		{"a:\n  b:\n    c: 1\n  d:\n  e: 1\n    f: 2\n", "5:3", CodeYAMLSyntax, "by 4 spaces, not 2"},
		{"a:\n  b: 1\n    c: 2\n", "3:5", CodeYAMLSyntax, "by 2 spaces, not 4"},
		{"a:\n  x: 1\nb:\n   - c: 1\n  - d: 2\n", "4:4", CodeYAMLSyntax, "by 2 spaces, not 3"},
		{"a: 1\nb: x: y\n", "2:1", CodeYAMLSyntax, "mapping values"},
		{"a: 1\nb\n\nc: 2\n", "2:1", CodeYAMLSyntax, "could not find expected ':'"},
		{"a: 1\nb: \"x\nc: 2\nd: 3\n", "2:1", CodeYAMLSyntax, "never closed"},
		{"  a: 1\nb: 2\n", "2:1", CodeYAMLSyntax, "indented less"},
		{"a: 1\nname: {{name}}-x\n", "2:7", CodeYAMLSyntax, "no quotes"},
		{"a: 1\nb: *hunter2\n", "2:4", CodeYAMLSyntax, "unknown anchor referenced"},
		{"a: 1\nb: caf\xe9\n", "2:7", CodeYAMLSyntax, "UTF-8"},
		{"a: 1\nb: .inf\n", "2:4", CodeYAMLSyntax, "no such number"},
		{"a: 1\n<<<<<<< HEAD\nb: 1\n=======\nb: 2\n>>>>>>> main\n", "2:1", CodeYAMLSyntax, "merge conflict"},
		{"+apiVersion: v1\n+kind: A\n+---\n+a: 1\n", "1:1", CodeYAMLSyntax, "a diff"},
		{" 9  apiVersion: v1\n10  kind: A\n", "1:2", CodeYAMLSyntax, "their numbers"},
		{"WARNING: the file is insecure. Location: x\n---\na: 1\n", "1:1", CodeYAMLSyntax, "command's message"},
		{"a: 1\nb: {{ .Values.b }}\n", "2:4", CodeHelmTemplate, "helm template"},
		{"kind: A\nx: 1\nkind: B\n", "3:1", CodeRepeatedKey, "---"},
		{"env: “prod”\n", "1:6", CodeCurlyQuotes, "curly"},
		{"# a\njust words\n", "2", CodeNotAnObject, "plain text"},
		{"cat <<EOF\nkind: ${KIND}\nEOF\n", "2:7", CodeShellVariable, "shell"},
		{"a: " + strings.Repeat("[", 3000), "1", api.CodeLimitExceeded, "levels deep"},
		{"a: " + strings.Repeat(`["]", `, 3000), "1", api.CodeLimitExceeded, "levels deep"},
		{strings.Repeat("- ", 3000), "1", api.CodeLimitExceeded, "levels deep"},
		{"a: [" + strings.Repeat("1,", 1_100_000) + "]", "1", api.CodeLimitExceeded, "values"},
		{"a: &a " + strings.Repeat("x", 100_000) + "\nb: [" + strings.Repeat("*a,", 90) + "]", "1", api.CodeLimitExceeded, "aliases"},
		{strings.Repeat("--- {}\n", 100_001), "", api.CodeLimitExceeded, "documents"},
		{strings.Repeat("\n", 5_000_000), "", api.CodeLimitExceeded, "lines"},
		{billionLaughs(), "1", api.CodeLimitExceeded, "aliasing"},
	} {
		got := read(c.text).Diagnostics
		if len(got) != 1 || got[0].String() != strings.TrimSuffix("in.yaml:"+c.at, ":") || got[0].Code != c.code || !strings.Contains(got[0].Message+got[0].Hint, c.says) {
			t.Errorf("%.60q: want %s %s %q, got %#v", c.text, c.at, c.code, c.says, got)
		}
	}
}

func billionLaughs() string {
	text := "a0: &a0 [x, x]\n"
	for i := 1; i < 30; i++ {
		text += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i, i-1)
	}
	return text
}

func TestNearNeighboursDrawNothing(t *testing.T) {
	for _, text := range []string{
		"base: &base {a: 1}\nown:\n  <<: *base\n  a: 2\n",
		"text: She said “yes”\n",
		"cat <<'EOF'\nkind: ${KIND}\nEOF\n",
		"name: '{{ .Values.name }}'\n",
		"notes:\n" + strings.Repeat("- an open [ in text\n- '[['\n", 300),
	} {
		if file := read(text); len(file.Diagnostics) > 0 || len(file.Objects) != 1 {
			t.Errorf("%.60q gives %#v", text, file.Diagnostics)
		}
	}
}

func TestOnlyTheEditedDocumentIsReadAgain(t *testing.T) {
	w := api.NewWorkspace(api.Limits{}, api.File{Name: "in.yaml", Text: clean})
	before, _ := ReadAll(w)
	w.Put(api.File{Name: "in.yaml", Text: "# a new line\n" + clean})
	after, _ := ReadAll(w)
	if after[0] == before[0] || after[1] != before[1] {
		t.Error("want a new first object, and the same second one")
	}
	if at := after[1].At("metadata", "name"); at.Line != 16 {
		t.Errorf("the kept object is at %v, want line 16", at)
	}
}

func TestAFoundFileIsReadOnlyIfItLooksWanted(t *testing.T) {
	objects, diagnostics := ReadAll(api.NewWorkspace(api.Limits{},
		api.File{Name: "pod.yml", Text: second, Role: api.RoleFound},
		api.File{Name: "README.md", Text: second, Role: api.RoleFound},
		api.File{Name: "other.yaml", Text: "broken: [", Role: api.RoleFound},
		api.File{Name: "templates/pod.yaml", Text: "kind: Pod\nx: {{ .Values.x }}", Role: api.RoleFound},
		api.File{Name: "asset.yaml", Text: second, Role: api.RoleAsset},
	), "Pod")
	if len(objects) != 1 || len(diagnostics) != 1 || diagnostics[0].Severity != api.Note {
		t.Errorf("got %d objects and %#v", len(objects), diagnostics)
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range wrapped {
		f.Add(text)
	}
	f.Add("a: &a {b: \"x\\ty\", <<: {c: 'it''s'}}\nd: *a\ne: >-\n  {{x}}\n")
	f.Fuzz(func(t *testing.T, text string) {
		file, lines := read(text), len(text)+1
		var visit func(object *Object, value any, path []any)
		visit = func(object *Object, value any, path []any) {
			for _, at := range []api.Position{object.At(path...), object.KeyAt(path...), object.Within(1, 2, path...)} {
				if at.Line < 1 || at.Line > lines {
					t.Errorf("%v is at %v", path, at)
				}
			}
			fields, _ := value.(map[string]any)
			for key, inner := range fields {
				visit(object, inner, append(path[:len(path):len(path)], key))
			}
		}
		for _, object := range file.Objects {
			visit(object, object.Fields, nil)
		}
		for _, d := range file.Diagnostics {
			if d.Line < 1 || d.Line > lines || d.Hint == "" {
				t.Errorf("%#v has no place or no hint", d)
			}
		}
	})
}

func BenchmarkRead(b *testing.B) {
	var fleet strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&fleet, "---\napiVersion: v1\nkind: Secret\nmetadata:\n  name: c%d\n  labels:\n    env: prod\nstringData:\n  name: c%[1]d\n  config: |\n    {}\n", i)
	}
	b.Run("fresh/secrets=1000", func(b *testing.B) {
		for b.Loop() {
			read(fleet.String())
		}
	})
	b.Run("one-edited/secrets=1000", func(b *testing.B) {
		w := api.NewWorkspace(api.Limits{})
		for i := 0; b.Loop(); i++ {
			Read(w, api.File{Name: "in.yaml", Text: fmt.Sprint("edit: ", i, "\n", fleet.String())})
		}
	})
}

func TestDocumentsAreCountedOverAllFiles(t *testing.T) {
	text := strings.Repeat("kind: Pod\n---\n", 3)
	for limit, want := range map[int]int{5: 0, 6: 6} {
		objects, diagnostics := ReadAll(api.NewWorkspace(api.Limits{Documents: limit}, api.File{Name: "a", Text: text}, api.File{Name: "b", Text: text}))
		if len(objects) != want || api.HasErrors(diagnostics) != (want == 0) {
			t.Errorf("with a limit of %d: %d objects and %v", limit, len(objects), diagnostics)
		}
	}
}
