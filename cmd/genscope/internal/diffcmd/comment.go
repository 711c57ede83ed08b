package diffcmd

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/genscope/genscope/cmd/genscope/internal/shell"
	"github.com/genscope/genscope/internal/spelling"
)

const (
	// GitHub refuses a comment of more than 65,536 characters. The rest is room for the caller's own words.
	maxComment = 60_000
	maxBlock   = 6_000
	maxCell    = 400
)

// comment is Markdown that keeps within maxComment, and says what it left out.
type comment struct {
	text    strings.Builder
	heading string
	nouns   []string
	omitted map[string]int
}

// add writes a part if it fits, and if no earlier one of its kind was left out.
func (c *comment) add(noun, part string) bool {
	const roomForTheEnd = 2_000 // and for what shell.Print swaps for wider look-alikes
	size := len(part) + 2*(strings.Count(part, "::")+strings.Count(part, "##"))
	if c.omitted[noun] > 0 || c.text.Len()+size > maxComment-roomForTheEnd {
		c.leaveOut(noun)
		return false
	}
	c.text.WriteString(shell.WithoutCommands(part))
	return true
}

// section is add for a part under a heading, which is written before the first.
func (c *comment) section(noun, heading, part string) {
	if heading != c.heading {
		part = heading + part
	}
	if c.add(noun, part) {
		c.heading = heading
	}
}

func (c *comment) leaveOut(noun string) {
	if c.omitted == nil {
		c.omitted = map[string]int{}
	}
	if c.omitted[noun]++; c.omitted[noun] == 1 {
		c.nouns = append(c.nouns, noun)
	}
}

func (c *comment) String() string {
	text := c.text.String()
	for _, noun := range c.nouns {
		text += fmt.Sprintf("\n%d more %s do not fit here. `genscope diff` lists them all.\n", c.omitted[noun], noun)
	}
	return text
}

func cell(text string) string { return shell.Printable(spelling.Shorten(text, maxCell)) }

// fenceFor returns more backticks than text has in a row, so that the text cannot end its own code block or span.
func fenceFor(text, shortest string) string {
	for strings.Contains(text, shortest) {
		shortest += "`"
	}
	return shortest
}

// code writes the user's text as a code span that it cannot end, within a table cell that it cannot end.
func code(text string) string {
	text = strings.ReplaceAll(cell(text), "|", `\|`)
	if text == "" {
		return "(none)"
	}
	fence := fenceFor(text, "`")
	if fence != "`" {
		text = " " + text + " "
	}
	return fence + text + fence
}

// fenced writes lines as a block that GitHub colours, with each sign in the first column.
func fenced(margin string, lines []string) string {
	var body strings.Builder
	for i, line := range lines {
		if body.Len() > maxBlock {
			fmt.Fprintf(&body, "%s… and %d more lines\n", margin, len(lines)-i)
			break
		}
		if rest := strings.TrimPrefix(line, "    "); rest != line && rest != "" && strings.ContainsAny(rest[:1], "+-") {
			line = rest[:1] + "    " + rest[1:]
		}
		body.WriteString(margin + cell(line) + "\n")
	}
	if lines == nil {
		return ""
	}
	fence := fenceFor(body.String(), "```")
	return margin + fence + "diff\n" + body.String() + margin + fence + "\n"
}

// active matches a word that GitHub could take for markup, a link, a mention, an issue or an emoji.
var active = regexp.MustCompile("\\S*(?:[\\\\`*\\[\\]<>&|~$@#]|\\b_|_\\b|:\\S|www\\.|GH-\\d)\\S*")

// prose leaves plain words as they are, and makes code of the others: no escape stops a mention or an automatic link.
func prose(text string) string { return active.ReplaceAllStringFunc(cell(text), code) }
