package shell

import (
	"fmt"
	"strings"

	"github.com/genscope/genscope/core/api"
)

// Page collects lines that are safe for a terminal.
type Page struct{ strings.Builder }

// Line adds one line, with no spaces at its end.
func (p *Page) Line(format string, values ...any) {
	p.WriteString(strings.TrimRight(Printable(fmt.Sprintf(format, values...)), " ") + "\n")
}

// Block adds each line of a text after a margin.
func (p *Page) Block(margin, text string) {
	for line := range strings.Lines(text) {
		p.Line("%s%s", margin, strings.TrimSuffix(line, "\n"))
	}
}

// Lines adds each of some lines after a margin.
func (p *Page) Lines(margin string, lines []string) {
	for _, line := range lines {
		p.Line("%s%s", margin, line)
	}
}

// Place writes a position as file:line.
func Place(at api.Position) string { return api.Position{File: at.File, Line: at.Line}.String() }

// Mark writes a verdict, and the space before its subject.
func Mark(yes bool) string {
	if yes {
		return "✓ "
	}
	return "✗ "
}
