package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/genscope/genscope/cmd/genscope/internal/servecmd"
	"github.com/genscope/genscope/cmd/genscope/internal/server"
	"github.com/genscope/genscope/core/api"
)

// releasedAnswer is what a release gave, as far as a program can depend on it. Prose is not held to.
type releasedAnswer struct {
	Status int
	Codes  []string // of errors and warnings
	Stdout *string
	JSON   any
}

// eachRelease runs a test in a folder with the inputs of each release's manual.
func eachRelease[T any](t *testing.T, record string, test func(*testing.T, T)) {
	for _, release := range must(filepath.Glob(must(filepath.Abs("testdata/released/*")))) {
		t.Run(filepath.Base(release), func(t *testing.T) {
			t.Chdir(t.TempDir())
			unpack(t, must(txtar.ParseFile(release+"/files.txtar")).Files)
			test(t, decode[T](recorded{T: t}, string(must(os.ReadFile(release+"/"+record)))))
		})
	}
}

func TestReleasedCommandsKeepWorking(t *testing.T) {
	type command struct {
		Folder string
		Args   []string
		releasedAnswer
	}
	eachRelease(t, "commands.json", func(t *testing.T, commands []command) {
		for _, c := range commands {
			t.Run(strings.Join(c.Args, " "), func(t *testing.T) {
				t.Chdir(c.Folder)
				got := run(nil, c.Args...)
				if c.Stdout != nil && got.stdout != *c.Stdout {
					t.Errorf("stdout is\n%s\nand was\n%s", got.stdout, *c.Stdout)
				}
				var result any
				if c.JSON != nil {
					result = decode[any](recorded{T: t}, got.stdout)
				}
				c.expect(t, got.status, got.stderr, result)
			})
		}
	})
}

func TestReleasedFlagsAreStillThere(t *testing.T) {
	eachRelease(t, "flags.json", func(t *testing.T, flags map[string][]string) {
		for command, names := range flags {
			help := run(nil, command, "--help").stdout
			for _, name := range names {
				if !strings.Contains(help, " "+name+" ") {
					t.Errorf("genscope %s has lost %s", command, name)
				}
			}
		}
	})
}

func TestReleasedRequestsKeepWorking(t *testing.T) {
	type request struct {
		Op, Folder, BeforeFolder string
		Files, Before            []string
		Options                  json.RawMessage
		releasedAnswer
	}
	load := func(folder string, names []string) (files []api.File) {
		for _, name := range names {
			below, _ := strings.CutPrefix(name, folder+"/")
			if folder == "" {
				below = path.Base(name)
			}
			files = append(files, api.NewFile(below, must(os.ReadFile(name))))
		}
		return files
	}
	handler := server.New(server.Config{Engine: servecmd.Engine()})
	eachRelease(t, "requests.json", func(t *testing.T, requests []request) {
		for _, r := range requests {
			t.Run(r.Op, func(t *testing.T) {
				body := api.Request{Op: r.Op, Files: load(r.Folder, r.Files), Before: load(r.BeforeFolder, r.Before), Options: r.Options}
				reply := httptest.NewRecorder()
				handler.ServeHTTP(reply, httptest.NewRequest(http.MethodPost, "/api/v1/"+r.Op, bytes.NewReader(must(json.Marshal(body)))))
				response := decode[api.Response](recorded{T: t}, reply.Body.String())
				r.expect(t, reply.Code, string(must(json.Marshal(response.Diagnostics))), response.Result)
			})
		}
	})
}

func (a releasedAnswer) expect(t *testing.T, status int, diagnostics string, result any) {
	t.Helper()
	if status != a.Status {
		t.Errorf("the status is %d, and was %d\n%s", status, a.Status, diagnostics)
	}
	for _, code := range a.Codes {
		if !strings.Contains(diagnostics, code) {
			t.Errorf("%s is no longer reported:\n%s", code, diagnostics)
		}
	}
	for _, loss := range losses("", a.JSON, result) {
		t.Error(loss)
	}
}

var proseFields = []string{
	"message", "hint", "cause", "reason", "reasons", "resourcesReason", "words", "meaning", "feedback", "fix", "what", "events", "output",
}

// losses lists what a program that read the released value would miss in the present one. New fields are welcome.
func losses(at string, released, present any) (lost []string) {
	switch released := released.(type) {
	case map[string]any:
		fields, _ := present.(map[string]any)
		for key, value := range released {
			if _, kept := fields[key]; !kept || !slices.Contains(proseFields, key) {
				lost = append(lost, losses(at+"."+key, value, fields[key])...)
			}
		}
	case []any:
		items, isList := present.([]any)
		if !isList || len(items) != len(released) {
			return []string{fmt.Sprintf("%s is %v, and was %v", at, present, released)}
		}
		for i := range released {
			lost = append(lost, losses(fmt.Sprintf("%s[%d]", at, i), released[i], items[i])...)
		}
	case nil:
	default:
		if released != present {
			return []string{fmt.Sprintf("%s is %v, and was %v", at, present, released)}
		}
	}
	return lost
}
