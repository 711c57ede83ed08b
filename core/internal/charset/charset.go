// Package charset turns a file's bytes, as any editor or shell saved them, into UTF-8 with line feeds.
package charset

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var toLineFeeds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")

// LineEnd matches what [Decode] takes for the end of one line.
var LineEnd = regexp.MustCompile(`\r{0,2}\n|\r`)

// Decode follows a byte order mark, such as that of the UTF-16 which PowerShell's > writes, and ends lines with "\n".
// Other bytes stay as they are.
func Decode(content string) string {
	text, _, _ := transform.String(unicode.BOMOverride(transform.Nop), content) // neither transformer can fail
	if strings.Contains(text, "\r") {
		return toLineFeeds.Replace(text)
	}
	return text
}

// IsText reports whether decoded content is UTF-8 text. Latin-1 is not, nor is UTF-16 without its mark.
func IsText(decoded string) bool {
	return utf8.ValidString(decoded) && !strings.Contains(decoded, "\x00")
}
