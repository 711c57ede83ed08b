package render

import (
	"fmt"
	"strings"

	"github.com/genscope/genscope/core/internal/argocd/funcs"
	"github.com/genscope/genscope/core/internal/argocd/gotemplate"
	"github.com/genscope/genscope/core/internal/manifest"
)

// sampleValues are for the parameters whose values have a known form.
var sampleValues = map[string]any{
	"name": "sample", "nameNormalized": "sample", "server": "https://kubernetes.default.svc", "url": "https://kubernetes.default.svc", "project": "default",
	"path": "apps/sample", "basename": "sample", "basenameNormalized": "sample", "segments": []any{"apps", "sample"},
	"number": "42", "branch": "main", "revision": "main",
}

// Sample makes up a value for all that a template reads.
func Sample(reads []Reference, isGo bool) map[string]any {
	parameters := map[string]any{}
	for _, read := range reads {
		if len(read.Keys) == 0 {
			continue
		}
		if isGo {
			if grown, isMap := withSample(parameters, read.Keys, "").(map[string]any); isMap {
				parameters = grown
			}
		} else {
			name := strings.Join(read.Keys, ".")
			parameters[name] = fmt.Sprint(sampleValue(name[strings.LastIndexByte(name, '.')+1:]))
		}
	}
	if len(parameters) == 0 {
		parameters["name"] = sampleValue("name") // Argo CD renders nothing with no parameters
	}
	return parameters
}

// withSample returns a value that has something at the keys. A map or list takes the place of a text.
func withSample(value any, keys []string, name string) any {
	switch {
	case len(keys) == 0 && value != nil:
		return value
	case len(keys) == 0:
		return sampleValue(name)
	case keys[0] == gotemplate.Each:
		return []any{withSample(manifest.Get(value, 0), keys[1:], "item")}
	}
	fields := manifest.Map(value)
	if fields == nil {
		fields = map[string]any{}
	}
	fields[keys[0]] = withSample(fields[keys[0]], keys[1:], keys[0])
	return fields
}

func sampleValue(name string) any {
	if known, found := sampleValues[name]; found {
		return known
	}
	return funcs.Normalize("sample-" + name[strings.LastIndexByte(name, '/')+1:])
}
