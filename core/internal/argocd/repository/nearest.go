package repository

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/genscope/genscope/internal/spelling"
)

// Miss is how a pattern that matches nothing comes closest.
type Miss struct {
	Path    string // one that it nearly matches
	Pattern string // a slight change of it that does match Path
}

// NearestMiss looks for the usual slips in a pattern that matches nothing: its form, then one misspelt segment.
func (r *Repository) NearestMiss(pattern string, syntax Syntax) (Miss, bool) {
	for _, repair := range repairs(pattern) {
		if miss, found := r.try(repair, syntax); found {
			return miss, true
		}
	}
	return r.respell(pattern, syntax)
}

func (r *Repository) try(pattern string, syntax Syntax) (Miss, bool) {
	found, _, _ := r.Find(pattern, syntax) // a repair that is no pattern just finds nothing
	if len(found) == 0 || pattern == "" {
		return Miss{}, false
	}
	return Miss{found[0], pattern}, true
}

func repairs(pattern string) []string {
	folder, last := path.Split(pattern)
	stem := strings.TrimSuffix(pattern, path.Ext(last))
	candidates := []string{
		path.Join("/", pattern)[1:],
		strings.ReplaceAll(pattern, "**/", ""),
		strings.ReplaceAll(pattern, "**", "*/*"),
		strings.ToLower(pattern),
	}
	if stem != pattern {
		candidates = append(candidates, stem+".yaml", stem+".yml", stem+".json")
	}
	if before, rest, found := strings.Cut(pattern, "{"); found {
		alternatives, after, _ := strings.Cut(rest, "}")
		first, _, _ := strings.Cut(alternatives, ",")
		candidates = append(candidates, before+first+after)
	}
	if _, below, found := strings.Cut(pattern, "/"); found && strings.Trim(below, "*/") != "" {
		candidates = append(candidates, below)
	}
	if folder != "" {
		candidates = append(candidates, folder+"*/"+last, "*/"+pattern)
	}
	return candidates
}

func (r *Repository) respell(pattern string, syntax Syntax) (Miss, bool) {
	const maxSegments, maxNames = 12, 20_000
	known := r.listing(syntax)
	if known.bySegment == nil {
		known.index()
	}
	segments := strings.Split(pattern, "/")
	if len(segments) > maxSegments || len(known.bySegment) > maxNames {
		return Miss{}, false
	}
	names := slices.Sorted(maps.Keys(known.bySegment))
	for i, segment := range segments {
		if strings.ContainsAny(segment, "*?[{") {
			continue
		}
		if meant, found := spelling.Nearest(segment, names); found {
			if miss, found := r.try(strings.Join(slices.Concat(segments[:i], []string{meant}, segments[i+1:]), "/"), syntax); found {
				return miss, true
			}
		}
	}
	return Miss{}, false
}
