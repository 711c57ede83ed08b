package generator

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/internal/spelling"
)

// CodeInvalidListElement is given for an element that Argo CD cannot turn into parameters.
const CodeInvalidListElement api.Code = "invalid-list-element"

func runList(c *call) {
	c.run.empty = "the list has no elements"
	for i, element := range manifest.List(c.spec, "elements") {
		row := &Row{Node: c.node, label: elementLabel(element, i), at: func() api.Position { return c.node.At("elements", i) }}
		size := 0
		fields, isMap := asJSON(element, &size).(map[string]any)
		switch {
		case !isMap:
			err := errors.New("unexpected end of JSON input")
			if element != nil {
				err = wrongJSON(element, "map[string]interface {}")
			}
			c.reject(row, problem{code: CodeInvalidListElement, err: fmt.Errorf("error unmarshling list element %w", err),
				path: []any{"elements", i}, hint: "Each element is a map of parameters, such as - name: web."})
		case c.goTemplate:
			row.Params = fields
		default:
			c.flattenElement(row, fields, i)
		}
		if !c.add(row) || !c.spend(cost{values: size - len(fields)}) {
			return
		}
	}
	if text := manifest.Text(c.spec, "elementsYaml"); text != "" {
		c.addElementsYAML(text)
	}
}

func (c *call) flattenElement(row *Row, fields map[string]any, index int) {
	notText := func(path ...any) {
		c.reject(row, problem{
			code: CodeInvalidListElement, path: append([]any{"elements", index}, path...),
			err:  errors.New("error parsing value as string %!w(<nil>)"), // Argo CD wraps an error that it does not have
			hint: "Without goTemplate: true, every value of an element must be a string. Put it in quotes.",
		})
	}
	if len(fields) > 0 { // Argo CD leaves the map of an empty element nil, which a merge can trip on
		row.Params = make(map[string]any, len(fields))
	}
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		if key != "values" {
			if _, isText := fields[key].(string); !isText {
				notText(key)
				return
			}
			row.Params[key] = fields[key]
			continue
		}
		values, isMap := fields[key].(map[string]any)
		if !isMap {
			c.reject(row, problem{code: CodeInvalidListElement, err: errors.New("error parsing values map"), path: []any{"elements", index, key},
				hint: "Without goTemplate: true, the key values must hold a map of strings. Give this parameter another name."})
			return
		}
		for _, name := range slices.Sorted(maps.Keys(values)) {
			if _, isText := values[name].(string); !isText {
				notText(key, name)
				return
			}
			row.Params["values."+name] = values[name]
		}
	}
}

func (c *call) addElementsYAML(text string) {
	parsed := c.parse(text)
	sets, err := parsed.list()
	if err != nil {
		c.abort(problem{code: codeOf(err, CodeInvalidListElement), err: fmt.Errorf("error unmarshling decoded ElementsYaml %w", err), path: []any{"elementsYaml"},
			hint: "elementsYaml must be a YAML or JSON list of maps. In a matrix, write it as '{{ .items | toJson }}'."})
		return
	}
	at := func() api.Position { return c.node.At("elementsYaml") }
	for _, params := range sets {
		if !c.add(&Row{Params: params, label: elementLabel(params, len(c.run.Rows)), at: at}) {
			return
		}
	}
}

// elementLabel prefers what the element calls itself, which stays when others are added above it.
func elementLabel(element any, index int) string {
	const longest = 60
	fields := manifest.Map(element)
	keys := []string{"name", "cluster", "app", "appName", "addon", "component", "service", "tenant", "env", "environment", "id"}
	if len(fields) == 1 {
		keys = slices.Collect(maps.Keys(fields))
	}
	for _, key := range keys {
		if text := manifest.Text(fields[key]); text != "" && len(text) <= longest {
			return text
		}
	}
	return "element " + strconv.Itoa(index+1)
}

func listSummary(spec map[string]any) string {
	count := len(manifest.List(spec, "elements"))
	switch {
	case manifest.Text(spec, "elementsYaml") == "":
		return spelling.Count(count, "element")
	case count == 0:
		return "elementsYaml"
	}
	return spelling.Count(count, "element") + " and elementsYaml"
}
