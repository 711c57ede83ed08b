package shell

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/internal/spelling"
)

// CodeUnwritableOutput is given when stdout cannot be written.
const CodeUnwritableOutput api.Code = "unwritable-output"

// Print writes text for people to stdout. No line of it can be taken for a workflow command.
func (sh *Shell) Print(text string) error { return sh.PrintExact(WithoutCommands(text)) }

// PrintExact writes, byte for byte, what stands in for a real tool's output.
func (sh *Shell) PrintExact(text string) error {
	_, err := io.WriteString(sh.Stdout, text)
	return sh.written(err)
}

var workflowCommand = regexp.MustCompile(`(?m)^[\s\p{Z}]*::|##(?:vso)?\[`)

// WithoutCommands swaps one character of each workflow command for its look-alike.
func WithoutCommands(text string) string {
	if !strings.Contains(text, "::") && !strings.Contains(text, "##") {
		return text
	}
	return workflowCommand.ReplaceAllStringFunc(text, strings.NewReplacer("::", "∶:", "##", "♯#").Replace)
}

// PrintJSON writes a value to stdout as indented JSON.
func (sh *Shell) PrintJSON(value any) error { return sh.writeJSON(sh.Stdout, value) }

func (sh *Shell) writeJSON(to io.Writer, value any) error {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(value)
	if err == nil {
		_, err = to.Write(api.EscapeJSON(encoded.Bytes()))
	}
	return sh.written(err)
}

func (sh *Shell) written(err error) error {
	if err != nil {
		return sh.Fail(CodeUnwritableOutput, err.Error(), "")
	}
	return nil
}

// Table lays rows out in columns, as kubectl does. Every line starts with margin. A very long cell pushes only its
// own row aside.
func Table(margin string, rows [][]string) string {
	const widest, longest, gap = 100, 1000, 3
	var widths []int
	for _, row := range rows {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			if width := utf8.RuneCountInString(cell); width <= widest {
				widths[i] = max(widths[i], width)
			}
		}
	}
	var text strings.Builder
	var line []byte
	spaces := strings.Repeat(" ", widest+gap)
	for _, row := range rows {
		line = append(line[:0], margin...)
		for i, cell := range row {
			cell = Printable(spelling.Shorten(cell, longest))
			line = append(append(line, cell...), spaces[:max(widths[i]-utf8.RuneCountInString(cell), 0)+gap]...)
		}
		text.Write(append(bytes.TrimRight(line, " "), '\n'))
	}
	return text.String()
}

// Printable makes one line of the user's text safe for a terminal: a control character becomes its picture, one column
// wide, so it can neither move the cursor nor start a line of its own.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r < ' ':
			return '␀' + r
		case r >= 0x7f && unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

var (
	signedLine = regexp.MustCompile(`(?m)^ *[-+~±!?] .*$`)
	colours    = map[rune]string{'-': "31", '±': "31", '+': "32", '~': "33", '!': "1;31", '?': "35"}
)

// PrintDiff is [Shell.Print] that, on a terminal, colours each line by the sign that it starts with.
func (sh *Shell) PrintDiff(text string) error {
	if !IsTerminal(sh.Stdout) || os.Getenv("NO_COLOR") != "" {
		return sh.Print(text)
	}
	return sh.Print(signedLine.ReplaceAllStringFunc(text, func(line string) string {
		sign, _ := utf8.DecodeRuneInString(strings.TrimLeft(line, " "))
		return "\x1b[" + colours[sign] + "m" + line + "\x1b[0m"
	}))
}
