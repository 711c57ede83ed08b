package generator

import (
	"fmt"
	"reflect"

	"github.com/genscope/genscope/core/internal/manifest"
)

type pluginAnswer struct {
	Name   string           `json:"name"`
	Input  map[string]any   `json:"input"`
	Output []map[string]any `json:"output"`
}

const pluginFixture = `plugins:
  - name: %s
    input: %s # leave this out to answer any input
    output: # the answer's output.parameters
      - %s
`

func runPlugin(c *call) {
	size := 0
	name, input := pluginSummary(c.spec), manifest.Map(asJSON(manifest.Map(c.spec, "input", "parameters"), &size))
	if !c.spend(cost{values: size, work: size * len(c.world.Fixtures.plugins)}) {
		return
	}
	c.run.empty = "the plugin answers with no parameters"
	for _, item := range c.world.Fixtures.plugins {
		if !item.value.answers(name, input) {
			continue
		}
		raw := make(map[string]rawJSON, len(input))
		for key, value := range input {
			raw[key] = rawJSON{[]byte(encoded(value))}
		}
		about := map[string]any{"input": map[string]map[string]rawJSON{"parameters": raw}}
		for i, params := range item.value.Output {
			label := elementLabel(params, i)
			if !c.goTemplate {
				params = c.flatten(params)
			}
			if !c.addWithValues(&Row{Params: with(params, "generator", about), label: label, at: item.at}, "error generating params: ") {
				return
			}
		}
		return
	}
	c.askForFixture("the plugin "+name, fmt.Sprintf(pluginFixture, encoded(name), encoded(input), encoded(c.pluginOutput())))
}

func (p pluginAnswer) answers(name string, input map[string]any) bool {
	for key, value := range p.Input {
		if !reflect.DeepEqual(value, input[key]) {
			return false
		}
	}
	return agrees(p.Name, name)
}

func pluginSummary(spec map[string]any) string { return manifest.Text(spec, "configMapRef", "name") }

// rawJSON is how Argo CD hands a plugin's input to templates. Printed, it is a list of bytes; toJson gives the value.
type rawJSON struct{ Raw []byte }

func (r rawJSON) MarshalJSON() ([]byte, error) { return r.Raw, nil }
