package manifest

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	plainScalar = regexp.MustCompile(`^[A-Za-z][\w./-]*(?::[\w./-]+)*$`)
	keywords    = []string{"y", "n", "yes", "no", "on", "off", "true", "false", "null"}
)

// Scalar writes text so that YAML 1.1 reads it as that text, in block and in flow style.
func Scalar(text string) string {
	if plainScalar.MatchString(text) && !slices.Contains(keywords, strings.ToLower(text)) {
		return text
	}
	return Quoted(text)
}

// Quoted writes a string that JSON and YAML both read as text.
func Quoted(text string) string {
	var out strings.Builder
	out.WriteByte('"')
	for _, r := range text {
		switch {
		case r == '"', r == '\\':
			out.WriteString(`\` + string(r))
		case r == '\n':
			out.WriteString(`\n`)
		case r <= 0xFFFF && !strconv.IsPrint(r):
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String() + `"`
}
