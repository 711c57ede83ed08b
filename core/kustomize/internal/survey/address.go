package survey

import (
	"cmp"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/internal/source"
)

// Need notes something remote that the build uses, and returns where the store has it, or "".
func (p *Plan) Need(need source.Need) string {
	found := p.Setup.Store.Find(p.tree, &need)
	if !slices.Contains(p.Needs, need) {
		p.Needs = append(p.Needs, need)
	}
	return found
}

// fetchedBase returns an entry that names the stored checkout of a remote base, or "".
func (p *Plan) fetchedBase(e *entry, need source.Need, within string) string {
	need.At = p.entryAt(e)
	checkout := p.Need(need)
	if checkout == "" {
		return ""
	}
	relative, _ := filepath.Rel(e.layer.Dir, path.Join(checkout, path.Join("/", within))) // both are absolute
	return "./" + filepath.ToSlash(relative)
}

// parseRepository splits a remote base into its repository and a folder. The library tries an address as a file
// first and then as a repository; here its form has to tell.
func parseRepository(address string) (need source.Need, within string, isRepository bool) {
	address, rawQuery, _ := strings.Cut(strings.TrimPrefix(address, "git::"), "?")
	query, _ := url.ParseQuery(rawQuery) // what can be read of it is enough
	need = source.Need{Kind: source.Git, Version: cmp.Or(query.Get("ref"), query.Get("version"))}
	scheme, rest, hasScheme := strings.Cut(address, "://")
	switch {
	case hasScheme:
		scheme += "://"
	case strings.HasPrefix(address, "github.com"):
		scheme, rest = "https://", strings.Replace(address, ":", "/", 1)
	default: // git@host:org/repo
		host, _, _ := strings.Cut(address, ":")
		scheme, rest = host+":", strings.TrimPrefix(address, host+":")
	}
	segments := strings.Split(rest, "/")
	length := min(len(segments), 3) // the host, the owner and the name
	if !strings.HasSuffix(scheme, "//") {
		length = min(len(segments), 2)
	}
	marked := slices.IndexFunc(segments, func(s string) bool { return s == "" || s == "_git" || strings.HasSuffix(s, ".git") })
	if marked > 0 {
		length = min(len(segments), marked+map[string]int{"": -1, "_git": 1}[segments[marked]]+1)
	}
	isFile := slices.Contains([]string{".yaml", ".yml", ".json"}, path.Ext(rest))
	isForge := slices.Contains([]string{"github.com", "gitlab.com", "bitbucket.org"}, segments[0])
	need.URL = scheme + strings.Join(segments[:length], "/")
	return need, path.Join(segments[length:]...), !IsDownload(address) || !isFile && (marked > 0 || need.Version != "" || isForge)
}
