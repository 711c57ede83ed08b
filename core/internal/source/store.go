package source

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/url"
	"path"
	"regexp"
	"strings"

	"github.com/Masterminds/semver/v3"

	"github.com/genscope/genscope/core/api"
)

// Store says where remote things are kept. The core only reads it; genscope fetch fills the cache.
type Store struct {
	Charts []string // folders of NAME-VERSION/ and NAME-VERSION.tgz, which stand for every chart repository
	Cache  string
}

// The kinds of [Need].
const (
	Chart  = "chart"
	Git    = "git"
	File   = "file"
	Plugin = "plugin"
)

// Need is something that a source uses and that is not in its repository.
type Need struct {
	Kind    string
	URL     string
	Name    string // of a chart or a plugin
	Version string // a version, a range or a revision
	AtHand  bool
	At      api.Position
}

// String names it in a sentence.
func (n Need) String() string {
	switch n.Kind {
	case Chart:
		return strings.TrimSpace("chart " + n.Name + " " + n.Version)
	case Git:
		return n.URL + " at " + cmp.Or(n.Version, "HEAD")
	case Plugin:
		return strings.TrimSpace("plugin " + n.Name)
	}
	return n.URL
}

// Identity reduces a URL to its host and path, so that its HTTPS and SSH spellings are equal. It holds no password.
func Identity(url string) string {
	url = strings.ToLower(strings.TrimSpace(url))
	_, rest, hasScheme := strings.Cut(url, "://")
	if !hasScheme {
		rest = strings.Replace(url, ":", "/", 1) // git@host:path
	}
	host, at, _ := strings.Cut(rest, "/")
	host, _, _ = strings.Cut(host[strings.LastIndexByte(host, '@')+1:], ":")
	return strings.TrimSuffix(strings.TrimRight(host+"/"+strings.TrimLeft(at, "/"), "/"), ".git")
}

// Place returns where the cache keeps a need: the folder of a chart's versions, a checkout, or a file. Any name that a
// pull request chose is hashed, so none can lead out of the cache.
func (s Store) Place(n Need) string {
	key := Identity(n.URL) + " " + cmp.Or(n.Version, "HEAD")
	switch n.Kind {
	case Chart:
		key = Identity(strings.TrimPrefix(n.URL, "oci://"))
	case File:
		key = n.URL
	}
	return path.Join(s.Cache, n.Kind, fmt.Sprintf("%.12x", sha256.Sum256([]byte(key))))
}

// Find returns the file or folder that meets a need, or "", and notes in the need whether there is one.
func (s Store) Find(tree api.Tree, n *Need) (found string) {
	if n.Kind == Chart {
		for _, folder := range s.Charts {
			found = cmp.Or(found, findChart(tree, folder, *n))
		}
	}
	switch {
	case found != "" || s.Cache == "":
	case n.Kind == Chart:
		found = findChart(tree, s.Place(*n), *n)
	default:
		entry, _ := tree.Locate(s.Place(*n)) // it has no name if it is missing
		found = entry.Name
	}
	n.AtHand = found != ""
	return found
}

func findChart(tree api.Tree, folder string, n Need) string {
	entries, _ := tree.List(folder) // a folder that is not there holds no chart
	var versions []string
	names := map[string]string{}
	for _, entry := range entries {
		version, isIt := strings.CutPrefix(strings.TrimSuffix(entry.Name, ".tgz"), path.Base(n.Name)+"-")
		if isIt && (entry.IsFolder || entry.IsLink || path.Ext(entry.Name) == ".tgz") {
			versions, names[version] = append(versions, version), path.Join(folder, entry.Name)
		}
	}
	return names[Highest(versions, n.Version)]
}

// Highest returns the version that is asked for, or the highest in a range, or "".
func Highest(versions []string, wanted string) (best string) {
	allowed, err := semver.NewConstraint(cmp.Or(wanted, "*"))
	var highest *semver.Version
	for _, text := range versions {
		if text == wanted {
			return text
		}
		version, invalid := semver.NewVersion(text)
		if err == nil && invalid == nil && allowed.Check(version) && (highest == nil || version.GreaterThan(highest)) {
			best, highest = text, version
		}
	}
	return best
}

var (
	commit       = regexp.MustCompile(`^[0-9a-f]{7,40}$`)
	exactVersion = regexp.MustCompile(`^(refs/tags/.+|v?\d+\.\d+\.\d+([-+][\w.+-]+)?)$`)
)

// IsFixed says whether a revision or a version always means the same.
func IsFixed(revision string) bool {
	return commit.MatchString(revision) || exactVersion.MatchString(revision)
}

// IsRange says whether a revision is a range of versions.
func IsRange(revision string) bool {
	_, err := semver.NewConstraint(revision)
	return err == nil && (strings.ContainsAny(revision, "*<>=~^| ") || strings.HasSuffix(revision, ".x"))
}

// Revision returns the name under which a tree may offer a pin of a checkout as a folder, read from git's objects.
func Revision(checkout, revision string) string {
	return path.Join(checkout, ".git", "@"+url.PathEscape(revision))
}
