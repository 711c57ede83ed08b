package kubectl

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/genscope/genscope/core/internal/match"
	"github.com/genscope/genscope/core/lab/internal/cluster"
)

const (
	none        = "<none>"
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
		if !c.Cluster.Spend(4 * len(cells)) {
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
	if c.isOn("all-namespaces") {
		cells = slices.Insert(cells, 0, cell{"NAMESPACE", cluster.Namespace})
	}
	usual, wide := columns[t.kind](c, t.Object)
	cells = append(append(cells, usual...), cell{"AGE", age(c.Cluster.Age(t.Object))})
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
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for at, text := range row {
			widths[at] = max(widths[at], narrowest, utf8.RuneCountInString(text)+gap)
		}
	}
	for _, row := range rows {
		var line strings.Builder
		for at, text := range row {
			if !c.Cluster.Spend(widths[at] / 8) {
				return
			}
			line.WriteString(text + strings.Repeat(" ", widths[at]-utf8.RuneCountInString(text)))
		}
		c.println("%s", strings.TrimRight(line.String(), " "))
	}
}

func (c *command) printManifests(targets []target, format string) error {
	items := make([]any, len(targets))
	for i, t := range targets {
		if t.kind == cluster.Endpoints {
			return unsupported("-o "+format+" for endpoints", "Leave -o out.")
		}
		if items[i] = c.Cluster.Manifest(t.Object); c.Cluster.Refusal() != nil {
			return nil
		}
	}
	var document any = map[string]any{"apiVersion": "v1", "kind": "List", "items": items}
	if len(items) == 1 && (len(c.arguments) > 1 || slices.ContainsFunc(c.arguments, hasSlash)) {
		document = items[0]
	}
	if format == "json" {
		c.println("%s", jsonText(document, "    "))
	} else {
		c.println("%s", strings.Join(yamlLines(document), "\n"))
	}
	return nil
}
