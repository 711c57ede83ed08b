package repository

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Syntax is one of the three ways in which Argo CD reads a git generator's pattern.
type Syntax int

const (
	// Directories is Go's path.Match, on folders.
	Directories Syntax = iota
	// Pathspec is git ls-files, which is the default for files.
	Pathspec
	// Doublestar is for files under --enable-new-git-file-globbing.
	Doublestar
)

const maxAlternatives = 8 // each {a,b} may double the time that a match takes

// Find returns the paths that match a pattern, and a measure of the work done.
func (r *Repository) Find(pattern string, syntax Syntax) (found []string, work int, err error) {
	if err := r.list(); err != nil {
		return nil, 0, err
	}
	pattern, matches, err := compile(pattern, syntax)
	if err != nil {
		return nil, 0, err
	}
	fixed := pattern[:strings.IndexAny(pattern+"*", `*?[{\`)]
	for folder, err := range r.unreadable {
		isDeeper := syntax != Directories || strings.Count(pattern, "/") > strings.Count(folder, "/")
		if folder == "" || isDeeper && (strings.HasPrefix(folder, fixed) || strings.HasPrefix(fixed, folder+"/")) {
			return nil, 0, err
		}
	}
	cost := 1 + len(pattern)/16
	if syntax == Doublestar {
		cost <<= strings.Count(pattern, "{")
	}
	for _, candidate := range r.listing(syntax).candidates(pattern) {
		if work += cost * (1 + len(candidate)/16); work > MaxWork {
			break
		}
		if matches(candidate) {
			found = append(found, candidate)
		}
	}
	return found, work, nil
}

// MaxWork is the work past which [Repository.Find] gives up, with only a part of the answer.
const MaxWork = 20_000_000

func (r *Repository) listing(syntax Syntax) *listing {
	if syntax == Directories {
		return &r.folders
	}
	return &r.files
}

// compile returns a pattern in the form in which it is matched, and its test.
func compile(pattern string, syntax Syntax) (string, func(string) bool, error) {
	switch syntax {
	case Directories:
		return pattern, func(folder string) bool {
			matched, _ := path.Match(pattern, folder) // Argo CD only logs a bad pattern
			return matched
		}, nil
	case Doublestar:
		pattern = path.Join("/", pattern)[1:]
		if strings.Count(pattern, "{") > maxAlternatives {
			return "", nil, fmt.Errorf("the pattern has more than %d lists of alternatives", maxAlternatives)
		}
		if !doublestar.ValidatePattern(pattern) {
			return "", nil, errors.New("syntax error in pattern")
		}
		return pattern, func(file string) bool { return doublestar.MatchUnvalidated(pattern, file) }, nil
	}
	return compilePathspec(pattern)
}

// listing is paths with an index by segment. A matrix may try a pattern for each of 10,000 clusters, and such a pattern
// nearly always spells out one segment that few paths have.
type listing struct {
	paths     []string
	bySegment map[string][]string
}

func (l *listing) candidates(pattern string) []string {
	if strings.ContainsAny(pattern, `{[\`) { // these can hide a slash
		return l.paths
	}
	if l.bySegment == nil {
		l.index()
	}
	fewest := l.paths
	for segment := range strings.SplitSeq(pattern, "/") {
		if having := l.bySegment[segment]; segment != "" && !strings.ContainsAny(segment, "*?") && len(having) < len(fewest) {
			fewest = having
		}
	}
	return fewest
}

func (l *listing) index() {
	l.bySegment = map[string][]string{}
	for _, at := range l.paths {
		for segment := range strings.SplitSeq(at, "/") {
			if having := l.bySegment[segment]; len(having) == 0 || having[len(having)-1] != at {
				l.bySegment[segment] = append(having, at)
			}
		}
	}
}
