package lab

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/manifest"
)

// ask runs another tool on the step's files, and says whether it gave a result without errors.
func ask[R any](t *trial, op string, options map[string]any) (result R, ok bool) {
	answer, diagnostics, _ := api.Ask[R](t.inputs, api.NewCall(op, options))
	if answer != nil {
		result = *answer
	}
	return result, t.report(diagnostics) && answer != nil
}

func appSetWording(t *trial, look string) wording {
	switch look {
	case "":
		return wording{
			is: "Argo CD creates %s", absent: "Argo CD creates no Application.",
			extra: "It also makes the Application %s.", missing: "It does not make the Application %s.",
		}
	case "count":
		return wording{is: "Argo CD creates %s", should: "create %s", counts: "Application"}
	}
	return fieldWording(t, look)
}

func fieldWording(_ *trial, look string) wording {
	if look == "" {
		return wording{}
	}
	return wording{is: "`" + look + "` is %s"}
}

// runAppSet shows a field of each Application that Argo CD would create.
func runAppSet(t *trial) observer {
	type expansion struct {
		Applications []struct {
			Manifest      map[string]any
			YAML, Blocked string
		}
	}
	result, ok := ask[expansion](t, "appset", map[string]any{"manifests": true, "yaml": true})
	var documents []string
	var objects []any
	for _, application := range result.Applications {
		if application.Blocked == "" {
			documents, objects = append(documents, application.YAML), append(objects, application.Manifest)
		}
	}
	if t.YAML = strings.Join(documents, "---\n"); !ok {
		return nil
	}
	return func(look string) []string {
		if look == "count" {
			return []string{strconv.Itoa(len(objects))}
		}
		return valuesAt(objects, cmp.Or(look, "metadata.name"))
	}
}

// runKustomize shows KIND.FIELD of each object of that kind.
func runKustomize(t *trial) observer {
	result, ok := ask[struct{ YAML string }](t, "kustomize", map[string]any{"dir": t.Input})
	if t.YAML = result.YAML; !ok {
		return nil
	}
	built := manifest.Read(t.inputs, api.File{Name: t.Input, Text: result.YAML})
	return func(look string) []string {
		kind, path, _ := strings.Cut(look, ".")
		var objects []any
		for _, object := range built.Objects {
			if kind == "" || object.Kind() == kind {
				objects = append(objects, object.Fields)
			}
		}
		return valuesAt(objects, cmp.Or(path, "metadata.name"))
	}
}

// valuesAt follows a dotted path, through every item of a list. A key may have dots of its own, and a map at the end
// gives key=value pairs.
func valuesAt(value any, path string) (values []string) {
	switch value := value.(type) {
	case nil:
	case []any:
		for _, item := range value {
			values = append(values, valuesAt(item, path)...)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			if rest, below := strings.CutPrefix(path, key+"."); below {
				values = append(values, valuesAt(value[key], rest)...)
			} else if path == key {
				values = append(values, valuesAt(value[key], "")...)
			} else if path == "" {
				values = append(values, fmt.Sprintf("%s=%v", key, value[key]))
			}
		}
	default:
		if path == "" {
			values = []string{strings.TrimSpace(fmt.Sprint(value))}
		}
	}
	return values
}
