package selector

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/inventory"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/match"
)

// Complete offers the keys and values of the labels in the input, for a selector that is being typed.
var Complete = api.Define("select.complete", complete)

// CompleteOptions are the options of [Complete].
type CompleteOptions struct {
	Before   string `json:"before,omitempty"`   // the text up to the cursor
	Manifest bool   `json:"manifest,omitempty"` // it is a manifest's, and not a -l string
	Pods     bool   `json:"pods,omitempty"`     // as in [Options], for a -l string
}

// Completions is the answer of [Complete].
type Completions struct {
	Typed      string      `json:"typed"` // the end of Before that a candidate replaces
	Candidates []Candidate `json:"candidates"`
}

// Candidate is a label's key or value. The commonest come first.
type Candidate struct {
	Text  string `json:"text"`
	Count int    `json:"count"` // of the objects that have it
}

// gap is a place where a key, or a value of Key, can be typed.
type gap struct {
	key, typed string
	labelsOf   func(inventory.Item) []any // nil for an object that does not count
}

var gapPatterns = sync.OnceValue(func() (p struct{ key, value, line *regexp.Regexp }) {
	const word = `[\w./-]`
	p.key = regexp.MustCompile(`(?:^|,)\s*!?\s*(` + word + `*)$`)
	p.value = regexp.MustCompile(`(` + word + `+)(?:\s*(?:!=|==?)|\s+(?:not)?in\s*\((?:[^()]*,)?)\s*(` + word + `*)$`)
	p.line = regexp.MustCompile(`^([ -]*)(?:(` + word + `+): +)?(` + word + `*)$`)
	return p
})

func complete(w *api.Workspace, o CompleteOptions) (*Completions, []api.Diagnostic) {
	const most = 50
	g, found := gapInString(o.Before, o.Pods)
	if o.Manifest {
		g, found = gapInManifest(o.Before)
	}
	result := &Completions{Typed: g.typed}
	if !found {
		return result, nil
	}
	items, _ := inventory.Read(w) // the document that is being typed may well be broken
	counts := map[string]int{}
	for _, item := range items {
		path := g.labelsOf(item)
		if path == nil {
			continue
		}
		labels := item.Labels(path)
		if item.Kind == "Namespace" && o.Manifest {
			labels[match.NamespaceNameLabel] = item.Ref.Name
		}
		for key, value := range labels {
			if g.key == "" {
				counts[key]++
			} else if key == g.key && value != "" {
				counts[value]++
			}
		}
	}
	for text, count := range counts {
		if text != g.typed && strings.Contains(strings.ToLower(text), strings.ToLower(g.typed)) {
			if o.Manifest {
				text = manifest.Scalar(text)
			}
			result.Candidates = append(result.Candidates, Candidate{text, count})
		}
	}
	slices.SortFunc(result.Candidates, func(a, b Candidate) int {
		later := map[bool]int{false: 1}
		byStart := later[strings.HasPrefix(a.Text, g.typed)] - later[strings.HasPrefix(b.Text, g.typed)]
		return cmp.Or(byStart, b.Count-a.Count, strings.Compare(a.Text, b.Text))
	})
	result.Candidates = result.Candidates[:min(len(result.Candidates), most)]
	return result, nil
}

func gapInString(before string, pods bool) (g gap, found bool) {
	if g.labelsOf = labelsOfKind(""); pods {
		g.labelsOf = inventory.Item.PodLabels
	}
	if parts := gapPatterns().value.FindStringSubmatch(before); parts != nil {
		g.key, g.typed, found = parts[1], parts[2], true
	} else if parts := gapPatterns().key.FindStringSubmatch(before); parts != nil {
		g.typed, found = parts[1], true
	}
	return g, found && !strings.Contains(before, ":")
}

func labelsOfKind(kind string) func(inventory.Item) []any {
	return func(item inventory.Item) []any {
		if kind != "" && item.Kind != kind {
			return nil
		}
		return inventory.OwnLabels()
	}
}

// gapInManifest goes by indentation, since a document that is being typed seldom parses.
func gapInManifest(before string) (g gap, found bool) {
	before = before[strings.LastIndex(before, "\n---")+1:]
	lines := strings.Split(before, "\n")
	parts := gapPatterns().line.FindStringSubmatch(lines[len(lines)-1])
	if parts == nil {
		return g, false
	}
	g.key, g.typed = parts[2], parts[3]
	parents, depth := "", len(parts[1])
	for _, line := range slices.Backward(lines[:len(lines)-1]) {
		text := strings.TrimLeft(line, " -")
		if indent := len(line) - len(text); indent < depth && strings.TrimSpace(text) != "" && text[0] != '#' {
			key, _, _ := strings.Cut(text, ":")
			parents, depth = "."+key+parents, indent
		}
	}
	isKind := func(kind string) bool { return slices.Contains(lines, "kind: "+kind) }
	switch {
	case strings.HasSuffix(parents, ".nodeSelector"):
		g.labelsOf = labelsOfKind("Node")
	case strings.HasSuffix(parents, ".namespaceSelector.matchLabels"):
		g.labelsOf = labelsOfKind("Namespace")
	case parents == ".spec.selector.matchLabels" && isKind("ServiceMonitor"):
		g.labelsOf = labelsOfKind("Service")
	case strings.HasSuffix(parents, ".matchLabels"), parents == ".spec.selector" && isKind("Service"):
		g.labelsOf = inventory.Item.PodLabels
	}
	return g, g.labelsOf != nil
}
