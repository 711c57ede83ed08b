package kustomizecmd

import (
	"fmt"
	"strings"

	"github.com/genscope/genscope/cmd/genscope/internal/shell"
	"github.com/genscope/genscope/core/kustomize"
	"github.com/genscope/genscope/internal/spelling"
)

type page struct{ shell.Page }

// brief fits a value in a table's cell.
func brief(value *kustomize.Value) string {
	const width = 40
	switch {
	case value == nil:
		return "-"
	case value.Binary:
		return "(" + value.Text + ")"
	case value.Text == "":
		return `""`
	}
	if lines := strings.Count(strings.TrimSuffix(value.Text, "\n"), "\n") + 1; lines > 1 {
		return fmt.Sprintf("(%d lines)", lines)
	}
	return spelling.Shorten(value.Text, width)
}

func explanationText(explanation *kustomize.Explanation) string {
	var p page
	if explanation.Incomplete {
		p.Line(incompleteNotice)
		p.Line("")
	}
	if len(explanation.Generated) == 0 {
		p.Line("This kustomization generates no ConfigMap or Secret.")
	}
	for i, g := range explanation.Generated {
		if i > 0 {
			p.Line("")
		}
		p.heading(g)
		p.keys(g)
		p.suffix(g)
		p.references(g)
	}
	return p.String()
}

const incompleteNotice = "Incomplete: some external parts were left out."

func (p *page) heading(g kustomize.Generated) {
	var facts []string
	if g.Namespace != "" {
		facts = append(facts, "namespace "+g.Namespace)
	}
	if g.Type != "" {
		facts = append(facts, "type "+g.Type)
	}
	if g.Immutable {
		facts = append(facts, "immutable")
	}
	p.Line("%s", strings.TrimSuffix(fmt.Sprintf("%s %s (%s)", g.Kind, g.Name.Name, strings.Join(facts, ", ")), " ()"))
}

func (p *page) keys(g kustomize.Generated) {
	p.Line("  Layers")
	var rows [][]string
	for i, step := range g.Steps {
		layer := step.Layer
		if step.Component {
			layer += " (component)"
		}
		rows = append(rows, []string{fmt.Sprint(i + 1), layer, string(step.Action), shell.Place(step.At)})
	}
	p.WriteString(shell.Table("    ", rows))
	if len(g.Keys) == 0 {
		p.Line("  Keys: none")
		return
	}
	p.Line("  Keys")
	rows = nil
	for _, key := range g.Keys {
		name := key.Name
		for _, event := range key.History {
			rows = append(rows, []string{name, fmt.Sprintf("%d %s", event.Step+1, event.Effect), brief(event.Value), shell.Place(event.At)})
			name = ""
		}
	}
	p.WriteString(shell.Table("    ", rows))
	for _, key := range g.Keys {
		for _, event := range key.History {
			if len(event.Lost) > 0 {
				p.Line("  Lines of %s lost in layer %d, which replaces the whole file", key.Name, event.Step+1)
				p.Block("    - ", strings.Join(event.Lost, "\n"))
			}
		}
	}
}

func (p *page) suffix(g kustomize.Generated) {
	if g.Suffix == "" {
		p.Line("  No suffix, so a change restarts nothing")
		for _, reason := range g.NoSuffix {
			p.Line("    %s: %s", shell.Place(reason.Position), reason.Message)
		}
		return
	}
	p.Line("  Suffix %s", g.Suffix)
	if hash := g.Hash; hash != nil {
		const longest = 2000
		input := hash.Input
		if len(input) > longest {
			input = fmt.Sprintf("%s (%d bytes; -o json has them all)", spelling.Shorten(input, longest), len(input))
		}
		if hash.Masked {
			input += " (--show-secrets gives the exact bytes)"
		}
		p.Line("    hashed    %s", input)
		p.Line("    SHA-256   %s", hash.SHA256)
		p.Line("    encoded   %s → %s, with 0→g 1→h 3→k a→m e→t", hash.SHA256[:10], g.Suffix)
	}
	p.Line("    Name, prefix, namespace, labels, annotations and immutable do not count.")
}

func (p *page) references(g kustomize.Generated) {
	if len(g.References) == 0 {
		p.Line("  References: none")
		return
	}
	p.Line("  References")
	for _, r := range g.References {
		verdict := string(r.Outcome)
		if !r.Works() {
			verdict = "NOT rewritten"
		}
		p.Line("    %s: %s %s (%s)", verdict, r.From, r.Path, shell.Place(r.At))
		if r.Works() {
			continue
		}
		p.Line("      It stays %s. %s", r.Built, r.Cause)
		for _, related := range r.Related {
			p.Line("      %s: %s", shell.Place(related.Position), related.Message)
		}
		p.Line("      %s", r.Fix)
		p.Block("        ", r.Snippet)
	}
}
