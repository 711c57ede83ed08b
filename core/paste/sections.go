package paste

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/pathlist"
)

// A file's name stays below its folder, and has an extension that a host's name has not.
const namePattern = `(?:\./)?(?:\w[\w.-]*/)*(?:[\w.-]*\.(?:ya?ml|json|env|properties|conf|cfg|ini|toml|csv|lua|py|sql|txt|xml|html|sh|tpl|jsonnet|libsonnet|pem|crt|key)|Kustomization)`

var (
	fileName    = regexp.MustCompile(`^` + namePattern + `$`)
	nameComment = regexp.MustCompile(`^(?:#|//) *(?:(?i:file(?:name)?|path): *)?(` + namePattern + `):? *$`)
	fenceLine   = regexp.MustCompile("^ *(?:```|~~~)+([^`]*)$")
	fenceTitle  = regexp.MustCompile(`title="(` + namePattern + `)"`)
	catToFile   = regexp.MustCompile(`^(?:\$ )?cat\b.*?> *"?(?:\$\{?\w+\}?/)?(` + namePattern + `)"?(?: |$)`)
	delimiter   = regexp.MustCompile(`<<-? *['"]?(\w+)`)
)

// sections cuts a text into the files that it names: by a comment such as "# a.env", a fence's title, or a here-document
// that cat writes. What has no name is left whole, since the reader of manifests knows such wrappings too.
func sections(text string) []api.File {
	lines := strings.Split(strings.TrimRight(text, "\n"), "\n")
	var files []api.File
	add := func(name, text string) {
		for _, section := range Sections(name, text) {
			files = append(files, section.File)
		}
	}
	for _, block := range blocks(lines) {
		add(block.Name, block.Text)
	}
	if files == nil {
		add("", text)
	}
	if !slices.ContainsFunc(files, func(file api.File) bool { return file.Name != "" || looksKustomized(file.Text) }) {
		return []api.File{{Text: strings.Join(lines, "\n") + "\n"}}
	}
	return files
}

func looksKustomized(text string) bool {
	return strings.Contains(text, "Generator:") || strings.Contains(text, "Kustomization") || strings.HasPrefix(text, "resources:")
}

// blocks returns the bodies of fences and here-documents. One that is indented may be a part of a YAML value.
func blocks(lines []string) (found []api.File) {
	for i := 0; i < len(lines); i++ {
		var name string
		var closes func(string) bool
		if target, end := catToFile.FindStringSubmatch(lines[i]), delimiter.FindStringSubmatch(lines[i]); target != nil && end != nil {
			name, closes = target[1], func(line string) bool { return strings.TrimSpace(line) == end[1] }
		} else if fenceLine.MatchString(lines[i]) && lines[i][0] != ' ' {
			if title := fenceTitle.FindStringSubmatch(lines[i]); title != nil {
				name = title[1]
			}
			closes = fenceLine.MatchString
		} else {
			continue
		}
		body := lines[i+1:]
		if end := slices.IndexFunc(body, closes); end >= 0 {
			body = body[:end]
		}
		if i += len(body) + 1; name == "" && slices.ContainsFunc(body, catToFile.MatchString) {
			found = append(found, blocks(body)...)
		} else {
			found = append(found, api.File{Name: name, Text: strings.Join(body, "\n")})
		}
	}
	return found
}

// Section is a file within a longer text.
type Section struct {
	api.File
	Line int // how many lines come before it
}

// IsFileName says whether a title is a file's name, and no other caption.
func IsFileName(title string) bool { return fileName.MatchString(title) }

// Sections cuts a text at each comment that is a file's name; what comes before the first has the name given. The
// comment is no part of the file, whose bytes a suffix may depend on.
func Sections(name, text string) (files []Section) {
	lines, start := strings.Split(text, "\n"), 0
	end := func(at int) {
		body := lines[start:at]
		for len(body) > 0 && (strings.TrimSpace(body[len(body)-1]) == "" || body[len(body)-1] == "---") {
			body = body[:len(body)-1]
		}
		if len(body) > 0 {
			files = append(files, Section{api.File{Name: pathlist.Clean(name), Text: strings.Join(body, "\n") + "\n"}, start})
		}
	}
	for i, line := range lines {
		next := cmp.Or(lines[min(i+1, len(lines)-1)], "-")
		if found := nameComment.FindStringSubmatch(line); found != nil && (i == 0 || next[0] != ' ') {
			end(i)
			name, start = found[1], i+1
		}
	}
	end(len(lines))
	return files
}

// dedent takes away the indentation that all lines share, and no-break spaces, which Kustomize would keep.
func dedent(text string) string {
	lines := strings.Split(strings.ReplaceAll(text, "\u00a0", " "), "\n")
	margin := len(text)
	for _, line := range lines {
		if content := strings.TrimLeft(line, " "); content != "" {
			margin = min(margin, len(line)-len(content))
		}
	}
	for i, line := range lines {
		lines[i] = line[min(margin, len(line)):]
	}
	return strings.Join(lines, "\n")
}
