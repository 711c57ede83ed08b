// Package charset turns a file's bytes, as any editor or shell saved them, into UTF-8 with line feeds.
package charset

import (
	"encoding/binary"
	"strings"
	"unicode/utf16"
)

// Decode reads UTF-16 (what PowerShell's > writes) or UTF-8, drops a byte order mark, and ends lines with "\n".
func Decode(content string) string {
	if order := utf16Order(content); order != nil {
		units := make([]uint16, len(content)/2)
		for i := range units {
			units[i] = order.Uint16([]byte(content[2*i : 2*i+2]))
		}
		content = string(utf16.Decode(units))
	}
	content = strings.TrimPrefix(content, "\ufeff")
	if strings.Contains(content, "\r") {
		content = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(content)
	}
	return content
}

// Without a byte order mark, UTF-16 shows in the zero bytes of the ASCII that a manifest starts with.
func utf16Order(content string) binary.ByteOrder {
	zeroAt := func(i int) bool {
		return len(content) >= 4 && content[i] == 0 && content[i+2] == 0 && content[1-i] != 0 && content[3-i] != 0
	}
	switch {
	case strings.HasPrefix(content, "\xff\xfe") || zeroAt(1):
		return binary.LittleEndian
	case strings.HasPrefix(content, "\xfe\xff") || zeroAt(0):
		return binary.BigEndian
	}
	return nil
}
