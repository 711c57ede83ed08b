package redact_test

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/charset"
	"github.com/genscope/genscope/core/redact"
)

func Example() {
	secret := api.File{Name: "db.yaml", Text: "kind: Secret\nstringData:\n  password: hunter2\n"}
	result, _ := redact.Files.Run(api.NewWorkspace(api.Limits{}, secret), redact.Options{})
	fmt.Print(result.Files[0].Text)
	fmt.Println(result.Omissions[0].Position, result.Omissions[0].What)
	// Output:
	// kind: Secret
	// stringData:
	//   password: REDACTED
	// db.yaml:3:13 a Secret's value
}

func planted(t testing.TB) []api.File {
	archive, err := txtar.ParseFile("testdata/planted.txtar")
	if err != nil {
		t.Fatal(err)
	}
	files := make([]api.File, len(archive.Files))
	for i, file := range archive.Files {
		files[i] = api.NewFile(file.Name, file.Data)
	}
	return files
}

func hasMarker(text string) bool {
	return strings.Contains(text, "zq7") || strings.Contains(text, "enE3")
}

// redacted returns all the files, with the changed ones replaced.
func redacted(t testing.TB, files ...api.File) ([]api.File, *redact.Result) {
	w := api.NewWorkspace(api.Limits{}, files...)
	result, diagnostics := redact.Files.Run(w, redact.Options{})
	if result == nil {
		t.Fatal(diagnostics)
		return nil, nil
	}
	w.Put(result.Files...)
	return w.Files(), result
}

func TestNoMarkerIsLeftHoweverFilesAreSaved(t *testing.T) {
	for name, save := range map[string]func(string) []byte{
		"UTF-8":        func(text string) []byte { return []byte(text) },
		"BOM and CRLF": func(text string) []byte { return []byte("\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")) },
		"no last LF":   func(text string) []byte { return []byte(strings.TrimSuffix(text, "\n")) },
		"indented":     func(text string) []byte { return []byte("\t" + strings.ReplaceAll(text, "\n", "\n\t")) },
		"UTF-16": func(text string) []byte {
			encoded, _ := binary.Append(nil, binary.LittleEndian, utf16.Encode([]rune("\ufeff"+text)))
			return encoded
		},
	} {
		files := planted(t)
		for i, file := range files {
			files[i] = api.NewFile(file.Name, save(file.Text))
		}
		files, _ = redacted(t, files...)
		for _, file := range files {
			if text := charset.Decode(file.Content()); hasMarker(text) {
				t.Errorf("%s, %s:\n%s", name, file.Name, text)
			}
		}
	}
}

// slips returns a text as it is after each slip of the hand: a character lost, the end cut off, or a line mishandled.
func slips(text string) []string {
	var all []string
	for i := range len(text) {
		all = append(all, text[:i]+text[i+1:], text[:i])
	}
	lines := strings.SplitAfter(text, "\n")
	for i, line := range lines {
		for _, changed := range []string{"", " " + line, "    " + line, "\t" + line, strings.TrimLeft(line, " "), "# " + line, line + line, line + "oops\n"} {
			all = append(all, strings.Join(slices.Concat(lines[:i], []string{changed}, lines[i+1:]), ""))
		}
	}
	return all
}

func TestNoMarkerIsLeftInABrokenFile(t *testing.T) {
	w := api.NewWorkspace(api.Limits{})
	for _, file := range planted(t) {
		w.SetFiles(planted(t))
		for _, broken := range slips(file.Text) {
			w.Put(api.File{Name: file.Name, Text: broken})
			result, _ := redact.Files.Run(w, redact.Options{})
			if at := slices.IndexFunc(result.Files, func(changed api.File) bool { return changed.Name == file.Name }); at >= 0 {
				broken = result.Files[at].Text
			}
			if hasMarker(broken) {
				t.Errorf("%s:\n%s", file.Name, broken)
			}
		}
	}
}

func TestResultListsWhatWasLeftOutOnBothSides(t *testing.T) {
	w := api.NewWorkspace(api.Limits{},
		api.File{Name: "app/kustomization.yaml", Text: "secretGenerator:\n- envs: [../db]\nconfigMapGenerator:\n- envs: [app.env]\n", Role: api.RoleAsset},
		api.File{Name: "app/app.env", Text: "A=public\n"},
		api.File{Name: "db", Text: "A=one\n", Role: api.RoleAsset},
	)
	w.Before().Put(api.File{Name: "list.yaml", Text: "# é\n- {é: 1, config: {bearerToken: a, password: b}}\n"})
	want := &redact.Result{
		Files:  []api.File{{Name: "db", Text: "A=REDACTED\n", Role: api.RoleAsset}},
		Before: []api.File{{Name: "list.yaml", Text: "# é\n- {é: 1, config: {bearerToken: REDACTED, password: REDACTED0002}}\n"}},
		Omissions: []redact.Omission{
			{Position: api.Position{File: "db", Line: 1, Column: 3, EndColumn: 6}, EndLine: 1, ID: "db#A#1", Key: "A", What: "a value in an env file"},
			{Position: api.Position{File: "list.yaml", Line: 2, Column: 32, EndColumn: 46, Before: true}, EndLine: 2, ID: "before:list.yaml#config#1", Key: "config", What: "a cluster's config"},
		},
		SuffixesDiffer: true, SecretFiles: map[string]redact.SecretUse{"db": redact.UseEnv},
	}
	got, _ := redact.Files.Run(w, redact.Options{})
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestKeptWorkspaceAnswersAsAFreshOne(t *testing.T) {
	w := api.NewWorkspace(api.Limits{}, planted(t)...)
	for _, edit := range []api.File{{Name: "flow.yaml", Text: "data: {a: b}"}, {Name: "app/kustomization.yaml"}} {
		redact.Files.Run(w, redact.Options{})
		w.Put(edit)
		kept, _ := redact.Files.Run(w, redact.Options{})
		_, fresh := redacted(t, w.Files()...)
		if diff := cmp.Diff(fresh, kept); diff != "" {
			t.Error(diff)
		}
	}
}

func FuzzRedact(f *testing.F) {
	for _, file := range planted(f) {
		f.Add(file.Name, file.Text)
	}
	f.Fuzz(func(t *testing.T, name, text string) {
		once, _ := redacted(t, api.File{Name: name, Text: text})
		if _, again := redacted(t, once...); len(again.Files) > 0 {
			t.Errorf("%q became %q, and then %q", text, once[0].Content(), again.Files[0].Content())
		}
		if before, after := charset.Decode(text), charset.Decode(once[0].Content()); strings.Count(before, "\n") != strings.Count(after, "\n") {
			t.Errorf("the lines of %q moved: %q", before, after)
		}
	})
}

func BenchmarkRedact(b *testing.B) {
	for _, secrets := range []int{1000, 10000} {
		b.Run(fmt.Sprintf("secrets=%d", secrets), func(b *testing.B) {
			fleet := api.File{Name: "clusters.yaml", Text: strings.Repeat(planted(b)[0].Text+"---\n", secrets)}
			b.SetBytes(int64(len(fleet.Text)))
			b.ReportAllocs()
			for b.Loop() {
				redacted(b, fleet)
			}
		})
	}
}

func TestWhatTheUserDecidedAndWhatAFileWasAreKept(t *testing.T) {
	w := api.NewWorkspace(api.Limits{},
		api.File{Name: "moved/db.env", Text: "USER=me\n"}, api.File{Name: "app.env", Text: "LOG_LEVEL=info\nTOKEN=a\nPASSWORD=b\n"},
		api.File{Name: "kustomization.yaml", Text: "secretGenerator: [{files: [a=there, b=absent]}]\n"}, api.File{Name: "there"})
	got, _ := redact.Files.Run(w, redact.Options{Keep: []string{"app.env#TOKEN#1"}, SecretFiles: map[string]redact.SecretUse{"moved/db.env": redact.UseEnv}})
	want := []api.File{
		{Name: "moved/db.env", Text: "USER=REDACTED\n"}, {Name: "app.env", Text: "LOG_LEVEL=info\nTOKEN=a\nPASSWORD=REDACTED\n"},
		{Name: "kustomization.yaml", Text: "secretGenerator: [{files: [a=there, b=REDACTED]}]\n"},
	}
	if diff := cmp.Diff(want, got.Files); diff != "" || !got.Omissions[1].Kept {
		t.Error(diff, got.Omissions)
	}
}

func TestTooManyValuesAreRefusedBeforeTheyAreRead(t *testing.T) {
	document := "---\n[" + strings.Repeat("a,", 450_000) + "]\n"
	for name, text := range map[string]string{"in all": strings.Repeat(document, 10), "in one document": "[" + strings.Repeat("a,", 1_100_000) + "]"} {
		result, diagnostics := redact.Files.Run(api.NewWorkspace(api.Limits{}, api.File{Name: "a.yaml", Text: text}), redact.Options{})
		if result != nil || diagnostics[0].Code != api.CodeLimitExceeded {
			t.Errorf("%s: got %v", name, diagnostics)
		}
	}
}
