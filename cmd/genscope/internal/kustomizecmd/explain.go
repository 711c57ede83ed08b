package kustomizecmd

import (
	"fmt"
	"strings"

	"github.com/genscope/genscope/cmd/genscope/internal/shell"
	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/kustomize"
)

// page collects lines that are safe for a terminal.
type page struct{ strings.Builder }

func (p *page) line(format string, arguments ...any) {
	p.WriteString(strings.TrimRight(shell.Printable(fmt.Sprintf(format, arguments...)), " ") + "\n")
}

func (p *page) block(margin, text string) {
	for line := range strings.Lines(text) {
		p.line("%s%s", margin, strings.TrimSuffix(line, "\n"))
	}
}

func place(at api.Position) string {
	at.Column = 0
	return at.String()
}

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
	if runes := []rune(value.Text); len(runes) > width {
		return string(runes[:width-1]) + "…"
	}
	return value.Text
}

func explanationText(explanation *kustomize.Explanation) string {
	var p page
	if explanation.Incomplete {
		p.line(incompleteNotice)
		p.line("")
	}
	if len(explanation.Generated) == 0 {
		p.line("This kustomization generates no ConfigMap or Secret.")
	}
	for i, g := range explanation.Generated {
		if i > 0 {
			p.line("")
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
	p.line("%s", strings.TrimSuffix(fmt.Sprintf("%s %s (%s)", g.Kind, g.Name.Name, strings.Join(facts, ", ")), " ()"))
}

func (p *page) keys(g kustomize.Generated) {
	p.line("  Layers")
	var rows [][]string
	for i, step := range g.Steps {
		layer := step.Layer
		if step.Component {
			layer += " (component)"
		}
		rows = append(rows, []string{fmt.Sprint(i + 1), layer, string(step.Action), place(step.At)})
	}
	p.WriteString(shell.Table("    ", rows))
	if len(g.Keys) == 0 {
		p.line("  Keys: none")
		return
	}
	p.line("  Keys")
	rows = nil
	for _, key := range g.Keys {
		name := key.Name
		for _, event := range key.History {
			rows = append(rows, []string{name, fmt.Sprintf("%d %s", event.Step+1, event.Effect), brief(event.Value), place(event.At)})
			name = ""
		}
	}
	p.WriteString(shell.Table("    ", rows))
	for _, key := range g.Keys {
		for _, event := range key.History {
			if len(event.Lost) > 0 {
				p.line("  Lines of %s lost in layer %d, which replaces the whole file", key.Name, event.Step+1)
				p.block("    - ", strings.Join(event.Lost, "\n"))
			}
		}
	}
}

func (p *page) suffix(g kustomize.Generated) {
	if g.Suffix == "" {
		p.line("  No suffix, so a change restarts nothing")
		for _, reason := range g.NoSuffix {
			p.line("    %s: %s", place(reason.Position), reason.Message)
		}
		return
	}
	p.line("  Suffix %s", g.Suffix)
	if hash := g.Hash; hash != nil {
		const longest = 2000
		input := hash.Input
		if len(input) > longest {
			input = fmt.Sprintf("%s… (%d bytes; -o json has them all)", strings.ToValidUTF8(input[:longest], ""), len(input))
		}
		if hash.Masked {
			input += " (--show-secrets gives the exact bytes)"
		}
		p.line("    hashed    %s", input)
		p.line("    SHA-256   %s", hash.SHA256)
		p.line("    encoded   %s → %s, with 0→g 1→h 3→k a→m e→t", hash.SHA256[:10], g.Suffix)
	}
	p.line("    Name, prefix, namespace, labels, annotations and immutable do not count.")
}

func (p *page) references(g kustomize.Generated) {
	if len(g.References) == 0 {
		p.line("  References: none")
		return
	}
	p.line("  References")
	for _, r := range g.References {
		verdict := string(r.Outcome)
		if !r.Works() {
			verdict = "NOT rewritten"
		}
		p.line("    %s: %s %s (%s)", verdict, r.From, r.Path, place(r.At))
		if r.Works() {
			continue
		}
		p.line("      It stays %s. %s", r.Built, r.Cause)
		for _, related := range r.Related {
			p.line("      %s: %s", place(related.Position), related.Message)
		}
		p.line("      %s", r.Fix)
		p.block("        ", r.Snippet)
	}
}
