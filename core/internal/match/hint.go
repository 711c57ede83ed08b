package match

import "strings"

// hint says what to change in a -l string that was refused.
func hint(_ string, err *Error) string {
	if strings.Contains(err.Message, "a valid label must") {
		return ValueHint
	}
	return "A selector is requirements joined by commas: key=value, key!=value, key in (a,b), key notin (a,b), key or !key."
}
