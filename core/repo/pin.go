package repo

import (
	"slices"
	"strings"

	"github.com/genscope/genscope/core/internal/source"
)

// Pin returns the tag or commit that a targetRevision fixes, given a repository's tags, or "" if it is a branch or
// names nothing there. A tree offers a pin as the folder CHECKOUT/.git/@REVISION, with the revision escaped as in a URL.
func Pin(revision string, tags []string) string {
	switch tag := strings.TrimPrefix(revision, "refs/tags/"); {
	case slices.Contains(tags, tag):
		return "refs/tags/" + tag
	case source.IsRange(revision) && source.Highest(tags, revision) != "":
		return "refs/tags/" + source.Highest(tags, revision)
	case source.IsFixed(revision) && !strings.ContainsAny(revision, "./"):
		return revision
	}
	return ""
}

// HighestVersion returns the version of a chart that is asked for, or the highest in a range, or "".
func HighestVersion(versions []string, wanted string) string { return source.Highest(versions, wanted) }
