// Command typegen writes the TypeScript types of every operation. Run it from the repository's root: make types.
package main

import (
	"log"
	"os"
	"path/filepath"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/appset"
	"github.com/genscope/genscope/core/edit"
	"github.com/genscope/genscope/core/example"
	"github.com/genscope/genscope/core/glossary"
	"github.com/genscope/genscope/core/kustomize"
	"github.com/genscope/genscope/core/lab"
	"github.com/genscope/genscope/core/paste"
	"github.com/genscope/genscope/core/redact"
	"github.com/genscope/genscope/core/repo"
	"github.com/genscope/genscope/core/selector"
)

const outputFolder = "web/src/engine/types"

func main() {
	for name, text := range generate(".") {
		if err := os.WriteFile(filepath.Join(outputFolder, name), []byte(text), 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

// generate returns the text of each file by name.
func generate(root string) map[string]string {
	sources := &sources{root: root, packages: map[string]*packageSource{}}
	files := map[string]string{"api.ts": envelopeFile(sources)}
	for name, operations := range map[string][]api.Operation{
		"appset":    append(appset.Operations(), appset.Hover),
		"glossary":  glossary.Operations(),
		"edit":      edit.Operations(),
		"example":   example.Operations(),
		"paste":     paste.Operations(),
		"kustomize": kustomize.Operations(),
		"lab":       lab.Operations(),
		"repo":      repo.Operations(),
		"redact":    redact.Operations(),
		"selector":  append(selector.Operations(), selector.Hover),
	} {
		files[name+".ts"] = toolFile(sources, operations)
	}
	return files
}
