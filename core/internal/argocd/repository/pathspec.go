package repository

import (
	"fmt"
	"path"
	"strings"
)

// compilePathspec follows git ls-files: a file matches if the pattern is its path or a folder above it, or else matches
// its whole path with wildcards that cross slashes.
func compilePathspec(written string) (string, func(string) bool, error) {
	if glob, found := strings.CutPrefix(written, ":(glob)"); found {
		return compile(glob, Doublestar)
	}
	if strings.HasPrefix(written, ":") {
		return "", nil, fmt.Errorf("genscope reads no pathspec magic but :(glob), and the pattern is %s", written)
	}
	pattern := path.Clean(written)
	switch {
	case path.IsAbs(pattern) || pattern == ".." || strings.HasPrefix(pattern, "../"):
		return "", nil, fmt.Errorf("fatal: %s: '%s' is outside repository", written, written)
	case pattern == ".":
		return "", func(string) bool { return true }, nil
	}
	folder := pattern + "/"
	if strings.HasSuffix(written, "/") {
		pattern = folder
	}
	// path.Match stops at slashes, so both sides have theirs replaced by a byte that no name holds.
	glob := strings.NewReplacer("/", "\x00", "[!", "[^").Replace(posixClasses.Replace(pattern))
	hasWildcard := strings.ContainsAny(pattern, `*?[\`)
	return pattern, func(file string) bool {
		if file == pattern || strings.HasPrefix(file, folder) {
			return true
		}
		if !hasWildcard {
			return false
		}
		matched, _ := path.Match(glob, strings.ReplaceAll(file, "/", "\x00")) // to git, a bad pattern matches nothing
		return matched
	}, nil
}

var posixClasses = strings.NewReplacer(
	"[:digit:]", "0-9", "[:lower:]", "a-z", "[:upper:]", "A-Z", "[:alpha:]", "a-zA-Z", "[:alnum:]", "a-zA-Z0-9",
	"[:xdigit:]", "0-9a-fA-F", "-]", `\-]`, "[-", `[\-`, "[!-", `[!\-`, "[^-", `[^\-`,
)
