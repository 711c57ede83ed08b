package shell

import (
	"encoding/json"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/genscope/genscope/core/api"
)

// CodeUnwritableOutput is given when stdout cannot be written.
const CodeUnwritableOutput api.Code = "unwritable-output"

// Print writes a result to stdout as it is.
func (sh *Shell) Print(text string) error {
	_, err := sh.Stdout.Write([]byte(text))
	return sh.written(err)
}

// PrintJSON writes a value to stdout as indented JSON.
func (sh *Shell) PrintJSON(value any) error {
	encoder := json.NewEncoder(sh.Stdout)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return sh.written(encoder.Encode(value))
}

func (sh *Shell) written(err error) error {
	if err != nil {
		return sh.Fail(CodeUnwritableOutput, err.Error(), "")
	}
	return nil
}

// Table lays rows out in columns, as kubectl does. Every line starts with margin.
func Table(margin string, rows [][]string) string {
	var aligned, text strings.Builder
	writer := tabwriter.NewWriter(&aligned, 0, 0, 3, ' ', 0)
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = Printable(cell)
		}
		_, _ = writer.Write([]byte(strings.Join(cells, "\t") + "\n")) // a strings.Builder cannot fail
	}
	_ = writer.Flush()
	for line := range strings.Lines(aligned.String()) {
		text.WriteString(strings.TrimRight(margin+line, " \n") + "\n")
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
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
