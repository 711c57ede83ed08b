package helm

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"helm.sh/helm/v4/pkg/chart/loader/archive"
	chart "helm.sh/helm/v4/pkg/chart/v2"
	"helm.sh/helm/v4/pkg/chart/v2/loader"
	"helm.sh/helm/v4/pkg/ignore"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/source"
)

const maxFolderDepth = 50

var errNotAvailable = errors.New("a dependency is not available")

type file = *archive.BufferedFile

// load gives a fresh chart each time, since processing its dependencies changes it.
func (r *run) load(name string) (*chart.Chart, error) {
	if r.files[name] == nil {
		files, err := r.read(name)
		if err != nil {
			return nil, err
		}
		r.files[name] = files
	}
	copies := make([]file, len(r.files[name]))
	for i, f := range r.files[name] {
		copies[i] = &archive.BufferedFile{Name: f.Name, Data: f.Data} // the loader renames those of subcharts
	}
	return loader.LoadFiles(copies)
}

func (r *run) read(name string) ([]file, error) {
	found, err := r.tree.Locate(name)
	if err != nil {
		return nil, err
	}
	if !found.IsFolder {
		packed, err := r.tree.Read(name)
		if err != nil {
			return nil, err
		}
		return archive.LoadArchiveFiles(strings.NewReader(packed))
	}
	written, _ := r.tree.Read(path.Join(name, ignore.HelmIgnore)) // it is optional
	rules, err := ignore.Parse(strings.NewReader(written))
	if err != nil {
		return nil, err
	}
	rules.AddDefaults()
	return r.readFolder(name, "", rules)
}

// kindOf is all that the ignore rules ask of a file.
type kindOf struct {
	fs.FileInfo
	isFolder bool
}

func (k kindOf) IsDir() bool { return k.isFolder }

func (r *run) readFolder(top, folder string, rules *ignore.Rules) (files []file, err error) {
	if strings.Count(folder, "/") > maxFolderDepth {
		return nil, fmt.Errorf("%w: the chart's folders nest more than %d deep", api.ErrTooMuchInput, maxFolderDepth)
	}
	entries, err := r.tree.List(path.Join(top, folder))
	for i := 0; i < len(entries) && err == nil; i++ {
		name, found := path.Join(folder, entries[i].Name), entries[i]
		if found.IsLink {
			found, err = r.tree.Locate(path.Join(top, name))
		}
		switch {
		case err != nil, api.IsNeverCommitted(entries[i].Name), rules.Ignore(name, kindOf{isFolder: found.IsFolder}):
		case found.IsFolder:
			var below []file
			below, err = r.readFolder(top, name, rules)
			files = append(files, below...)
		default:
			var content string
			content, err = r.tree.Read(path.Join(top, name))
			files = append(files, &archive.BufferedFile{Name: name, Data: bytes.TrimPrefix([]byte(content), []byte("\ufeff"))})
		}
	}
	return files, err
}

// addDependencies does what Argo CD's helm dependency build does, which it runs only when a name is missing.
func (r *run) addDependencies(c *chart.Chart) error {
	wanted := c.Metadata.Dependencies
	var missing []string
	for _, d := range wanted {
		if !slices.ContainsFunc(c.Dependencies(), func(sub *chart.Chart) bool { return sub.Name() == d.Name }) {
			missing = append(missing, d.Name)
		}
	}
	switch {
	case missing == nil:
		return nil
	case r.ForKustomize:
		return fmt.Errorf("found in Chart.yaml, but missing in charts/ directory: %s", strings.Join(missing, ", "))
	case c.Lock != nil && isStale(c):
		return fileError{path.Join(r.Chart, "Chart.lock"), errors.New("the lock file (Chart.lock) is out of sync with the " +
			"dependencies file (Chart.yaml). Please update the dependencies with 'helm dependency update'")}
	case c.Lock != nil:
		wanted = c.Lock.Dependencies
	}
	// The build replaces the archives in charts/, and leaves the folders.
	subcharts := slices.DeleteFunc(slices.Clone(c.Dependencies()), func(sub *chart.Chart) bool {
		isPacked := func(f file) bool { return f.Name == "charts/"+sub.Name()+"-"+sub.Metadata.Version+".tgz" }
		return slices.ContainsFunc(r.files[r.Chart], isPacked)
	})
	r.output.Needs = nil
	for _, d := range wanted {
		sub, err := r.dependency(d, c)
		if err != nil {
			return err
		}
		isIt := func(other *chart.Chart) bool {
			return other.Name() == sub.Name() && other.Metadata.Version == sub.Metadata.Version
		}
		if sub != nil && !slices.ContainsFunc(subcharts, isIt) {
			subcharts = append(subcharts, sub)
		}
	}
	if r.output.Unmet() != nil {
		return errNotAvailable
	}
	c.SetDependencies(subcharts...)
	return nil
}

// dependency returns nil for one that is not available, and notes the need.
func (r *run) dependency(d *chart.Dependency, parent *chart.Chart) (*chart.Chart, error) {
	written := path.Join(r.Chart, "Chart.yaml")
	if d.Repository == "" {
		if at := slices.IndexFunc(parent.Dependencies(), func(sub *chart.Chart) bool { return sub.Name() == d.Name }); at >= 0 {
			return parent.Dependencies()[at], nil
		}
		return nil, fileError{written, fmt.Errorf("directory charts/%s not found", d.Name)}
	}
	folder, isLocal := strings.CutPrefix(d.Repository, "file://")
	if !isLocal {
		need := source.Need{Kind: source.Chart, URL: d.Repository, Name: d.Name, Version: d.Version}
		found := r.Store.Find(r.tree, &need)
		if r.output.Needs = append(r.output.Needs, need); found == "" {
			return nil, nil
		}
		return r.load(found)
	}
	sub, err := r.load(path.Join(r.Chart, folder))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		err = fileError{written, fmt.Errorf("directory %s not found", folder)}
	case err == nil && source.Highest([]string{sub.Metadata.Version}, cmp.Or(d.Version, "*-0")) == "":
		err = fileError{written, fmt.Errorf("can't get a valid version for dependency %s", d.Name)}
	}
	return sub, err
}

// isStale compares the lock's digest. One over a repository's alias, or of Helm 2, cannot be checked here.
func isStale(c *chart.Chart) bool {
	hasAlias := slices.ContainsFunc(c.Metadata.Dependencies, func(d *chart.Dependency) bool {
		return strings.HasPrefix(d.Repository, "@") || strings.HasPrefix(d.Repository, "alias:")
	})
	both, _ := json.Marshal([][]*chart.Dependency{c.Metadata.Dependencies, c.Lock.Dependencies}) // they came from JSON
	return !hasAlias && c.Metadata.APIVersion != chart.APIVersionV1 && c.Lock.Digest != fmt.Sprintf("sha256:%x", sha256.Sum256(both))
}
