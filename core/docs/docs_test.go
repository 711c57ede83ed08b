package docs_test

import (
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/docs"
	"github.com/genscope/genscope/core/kustomize"
)

func FuzzPage(f *testing.F) {
	script, err := txtar.ParseFile("../../cmd/genscope/testdata/script/docs.txtar")
	if err != nil {
		f.Fatal(err)
	}
	for _, file := range script.Files {
		if strings.Contains(file.Name, ".md") {
			f.Add(string(file.Data))
		}
	}
	kustomize.RefuseNetwork()
	f.Fuzz(func(t *testing.T, page string) {
		w := api.NewWorkspace(api.Limits{ParameterSets: 1000, TemplateWork: 1_000_000}, api.File{Name: "page.md", Text: page})
		for _, update := range []bool{false, true} {
			_, diagnostics := docs.Check.Run(w, docs.Options{Update: update})
			for _, d := range diagnostics {
				if d.Code == api.CodeInternalError || d.Line > strings.Count(page, "\n")+strings.Count(page, "\r")+1 {
					t.Errorf("%+v", d)
				}
			}
		}
	})
}
