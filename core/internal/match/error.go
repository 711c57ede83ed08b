package match

import "strings"

// Error is why a selector cannot be used, and where.
type Error struct {
	Message string // the real tool's words
	Hint    string // what to change

	Field []any // in YAML, the path from the selector to the fault
	InKey bool  // the fault is the last key of Field, not its value

	Start, End   int    // in a -l string, the bytes at fault; equal when something is missing
	Suggestion   string // a valid -l string that was probably meant, if there is one
	Alternatives Union  // the selectors that together say what a -l string tried to, if it takes several
}

func (e *Error) Error() string { return e.Message }

// InServerWords rewrites the few of apimachinery's reasons that were reworded after Kubernetes 1.34.
func InServerWords(reason string) string {
	return strings.NewReplacer(
		"more than 63 bytes", "more than 63 characters",
		"more than 253 bytes", "more than 253 characters",
		"a valid label key must", "a qualified name must",
	).Replace(reason)
}

// The hints for a key and a value that are not valid.
const (
	KeyHint = "A key is at most 63 letters, digits, '-', '_' and '.', with a letter or digit at both ends. " +
		"A lowercase domain and '/' may come before it."
	ValueHint = "A value is at most 63 letters, digits, '-', '_' and '.', with a letter or digit at both ends, or is empty."
)
