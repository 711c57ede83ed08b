// Package pathlist reads a repository that is given as a list of paths, or as the output of tree.
package pathlist

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/genscope/genscope/core/api"
)

// FolderMark is the file that stands in a listed folder of which nothing else is known, as in git.
const FolderMark = ".gitkeep"

var (
	branch       = regexp.MustCompile("^([│| \\t]*)(?:[├└]─+|[|`+\\\\]--+) *(\\S+)")
	plainPath    = regexp.MustCompile(`^(?:\./)?[\w.@+-]+(?:/[\w.@+-]+)*/?$`)
	aroundAList  = regexp.MustCompile("^(?:[$%] .*|(?:tree|find|git ls-files|ls)\\b.*|\\d+ director(?:y|ies)(?:, \\d+ files?)?|[│| ]*|\\.+/?|```.*)$")
	usualFiles   = []string{"Dockerfile", "Makefile", "LICENSE", "README", "OWNERS", "CODEOWNERS", "Kustomization"}
	maxListDepth = 200
)

// Files returns the files that the output of tree, or a list of paths, names. In a tree, the lines that are indented below
// a file are its text, as manuals show it. It returns nil for any other text.
func Files(text string) (files []api.File) {
	type level struct {
		indent int
		path   string
	}
	var paths []string
	var open []level
	isTree, margin, texts := false, 0, map[string]string{}
	for line := range strings.Lines(strings.ReplaceAll(text, "\u00a0", " ")) {
		line = strings.TrimRight(line, " \r\n")
		if found := branch.FindStringSubmatch(line); found != nil && len(open) < maxListDepth {
			indent, parent := utf8.RuneCountInString(found[1]), ""
			for len(open) > 0 && open[len(open)-1].indent >= indent {
				open = open[:len(open)-1]
			}
			if len(open) > 0 {
				parent = strings.TrimSuffix(open[len(open)-1].path, "/") + "/"
			}
			name := parent + strings.TrimSuffix(found[2], "*")
			isTree, margin, open, paths = true, 0, append(open, level{indent, name}), append(paths, name)
		} else if indent := utf8.RuneCountInString(line) - utf8.RuneCountInString(strings.TrimLeft(line, "│| ")); isTree &&
			open[len(open)-1].indent >= 0 && indent > open[len(open)-1].indent+1 && strings.Trim(line, "│| .…") != "" {
			margin = cmp.Or(margin, indent)
			texts[Clean(open[len(open)-1].path)] += string([]rune(line)[min(margin, indent):]) + "\n"
		} else if line = strings.TrimSpace(line); plainPath.MatchString(line) && strings.Trim(line, "./") != "" && line != "tree" {
			open, paths = []level{{-1, line}}, append(paths, line)
		} else if !aroundAList.MatchString(line) {
			return nil
		}
	}
	if !isTree && (len(paths) < 2 || !strings.Contains(strings.Join(paths, ""), "/")) {
		return nil
	}
	for _, name := range filesAmong(paths) {
		files = append(files, api.File{Name: name, Text: texts[name]})
	}
	return files
}

// filesAmong tells files from folders. A listing does not, so a last name with no extension is taken for a folder.
func filesAmong(paths []string) (files []string) {
	holdsMore := map[string]bool{}
	for _, name := range paths {
		for parent := path.Dir(Clean(name)); parent != "." && !holdsMore[parent]; parent = path.Dir(parent) {
			holdsMore[parent] = true
		}
	}
	for _, written := range paths {
		name := Clean(written)
		extension := strings.TrimPrefix(path.Ext(name), ".")
		switch isFile := strings.Trim(extension, "0123456789") != "" || slices.Contains(usualFiles, path.Base(name)); {
		case holdsMore[name] || strings.Trim(path.Base(written), ".…") == "":
		case isFile && !strings.HasSuffix(written, "/"):
			files = append(files, name)
		default:
			files = append(files, path.Join(name, FolderMark))
		}
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// Clean returns a path as one below the root of a repository.
func Clean(name string) string { return strings.TrimPrefix(path.Clean("/"+name), "/") }
