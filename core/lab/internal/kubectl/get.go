package kubectl

import (
	"cmp"
	"encoding/json"
	"path"
	"slices"
	"strings"
	"text/tabwriter"

	"k8s.io/apimachinery/pkg/util/duration"
	"sigs.k8s.io/yaml"

	"github.com/genscope/genscope/core/internal/match"
	"github.com/genscope/genscope/core/lab/internal/cluster"
	"github.com/genscope/genscope/internal/spelling"
)

const (
	none        = "<none>"
	unset       = "<unset>"
	noResources = "No resources found in " + cluster.Namespace + " namespace."
)

var formats = []string{"wide", "name", "yaml", "json"}

func get(c *command) error {
	format := c.value("output")
	switch {
	case len(c.arguments) == 0 && !c.readsFiles():
		return usage("Required resource not specified.").with(c.verb.usage())
	case format != "" && !slices.Contains(formats, format):
		return unsupported("-o "+format, "It has -o "+strings.Join(formats, ", ")+".")
	}
	targets, err := c.targets(c.arguments, true)
	if err != nil {
		return err
	}
	switch targets = c.found(targets); {
	case len(targets) == 0 && len(c.failures) == 0 && !c.isOn("ignore-not-found"):
		c.println(noResources)
	case len(targets) == 0:
	case format == "name":
		for _, t := range targets {
			c.println("%s/%s", t.kind.Singular(), t.name)
		}
	case format == "yaml" || format == "json":
		return c.printManifests(targets, format)
	default:
		c.printTables(targets)
	}
	return nil
}

func (c *command) printTables(targets []target) {
	mixed := slices.ContainsFunc(targets, func(t target) bool { return t.kind != targets[0].kind })
	var rows [][]string
	for i, t := range targets {
		cells := c.cells(t, mixed)
		if !c.Cluster.Spend(8 * len(cells)) {
			return
		}
		headers, row := make([]string, len(cells)), make([]string, len(cells))
		for at, cell := range cells {
			headers[at], row[at] = cell.header, cell.text
		}
		if len(rows) == 0 && !c.isOn("no-headers") {
			rows = append(rows, headers)
		}
		if rows = append(rows, row); i+1 < len(targets) && targets[i+1].kind != t.kind {
			c.printTable(rows, 3)
			c.println("")
			rows = nil
		}
	}
	c.printTable(rows, 3)
}

func (c *command) cells(t target, withKind bool) []cell {
	cells := []cell{{"NAME", t.name}}
	if withKind {
		cells[0].text = t.kind.Singular() + "/" + t.name
	}
	if c.isOn("all-namespaces") && t.kind.IsNamespaced() {
		cells = slices.Insert(cells, 0, cell{"NAMESPACE", cluster.Namespace})
	}
	usual, wide := columns[t.kind](c, t.Object)
	cells = append(append(cells, usual...), cell{"AGE", duration.HumanDuration(c.Cluster.Age(t.Object))})
	if t.kind == cluster.Node {
		cells = append(cells, cell{"VERSION", "v1.34.0"})
	}
	if c.value("output") == "wide" {
		cells = append(cells, wide...)
	}
	for _, key := range c.list("label-columns") {
		cells = append(cells, cell{strings.ToUpper(path.Base(key)), t.Labels[key]})
	}
	if c.isOn("show-labels") {
		cells = append(cells, cell{"LABELS", cmp.Or(match.FormatLabels(t.Labels), none)})
	}
	return cells
}

func (c *command) printTable(rows [][]string, gap int) {
	const narrowest = 6
	table := tabwriter.NewWriter(c, narrowest, 8, gap, ' ', 0)
	for _, row := range rows {
		writeRow(table, row)
	}
	_ = table.Flush() // it fails only past a limit, which ends the script
}

var onOneLine = strings.NewReplacer("\t", " ", "\n", " ", "\v", " ", "\f", " ")

// writeRow cuts a long cell short, so that it does not widen every row. The last one has no column to widen.
func writeRow(table *tabwriter.Writer, cells []string) {
	const widest = 300
	var line []byte
	for _, cell := range cells[:len(cells)-1] {
		line = append(append(line, onOneLine.Replace(spelling.Shorten(cell, widest))...), '\t')
	}
	_, _ = table.Write(append(append(line, onOneLine.Replace(cells[len(cells)-1])...), '\n'))
}

func (c *command) printManifests(targets []target, format string) error {
	items := make([]any, len(targets))
	for i, t := range targets {
		if items[i] = c.Cluster.Manifest(t.Object); c.Cluster.Refusal() != nil {
			return nil
		}
	}
	var document any = map[string]any{"apiVersion": "v1", "kind": "List", "items": items}
	if len(items) == 1 && (len(c.arguments) > 1 || slices.ContainsFunc(c.arguments, hasSlash)) {
		document = items[0]
	}
	return c.printDocument(document, format)
}

func (c *command) printDocument(document any, format string) error {
	if format == "json" {
		encoder := json.NewEncoder(c)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", "    ")
		return encoder.Encode(document)
	}
	text, err := yaml.Marshal(document)
	if err == nil {
		_, err = c.Write(text)
	}
	return err
}
