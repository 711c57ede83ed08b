package reposerver

import (
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/manifest"
)

// namesFile holds the keys of a kustomization whose values are paths, and whether each file is read as YAML.
var namesFile = map[string]bool{
	"resources": true, "bases": true, "components": true, "crds": true, "configurations": true, "generators": true,
	"transformers": true, "validators": true, "patchesStrategicMerge": true, "path": true, "paths": true,
	"valuesFile": true, "additionalValuesFiles": true, "values": true, "files": false, "envs": false, "env": false,
}

// namedPath is a file or folder as a kustomization writes it.
type namedPath struct {
	entry  string
	isYAML bool
}

func pathsIn(document any) (paths []namedPath) {
	for at, value := range manifest.Leaves(document) {
		keys, entry := at.Keys(), manifest.Text(value)
		if len(keys) == 0 || entry == "" {
			continue
		}
		isYAML, isPath := namesFile[keys[len(keys)-1]]
		if !isPath || strings.Contains(entry, "\n") || slices.Contains(keys, "valuesInline") {
			continue
		}
		if _, rest, hasKey := strings.Cut(entry, "="); hasKey && !isYAML {
			entry = rest
		}
		paths = append(paths, namedPath{entry, isYAML})
	}
	return paths
}

// document is a kustomization, a plugin's configuration or a Chart.yaml.
type document struct {
	fields map[string]any
	paths  []namedPath
}

// documents holds those of this revision and of the one before, by text. An edit leaves most as they were.
type documents struct {
	revision          int
	current, previous map[string]*document
}

func (f *Folders) parse(text string) *document {
	kept := api.State[documents](f.workspace)
	if revision := f.workspace.Revision(); kept.revision != revision {
		*kept = documents{revision, map[string]*document{}, kept.current}
	}
	if kept.current[text] == nil {
		if kept.current[text] = kept.previous[text]; kept.current[text] == nil {
			value, _ := manifest.Decode(text, f.workspace.Limits()) // the tool reports what is wrong with it
			kept.current[text] = &document{manifest.Map(value), pathsIn(value)}
		}
	}
	return kept.current[text]
}
