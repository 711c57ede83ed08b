package repo

import (
	"cmp"
	"path"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/chain"
	"github.com/genscope/genscope/core/settings"
)

// Options say which repository to read, and how. Their own settings go before those of the settings file.
type Options struct {
	settings.Settings
	// Dir is the repository's folder. The default is the top of the tree.
	Dir string `json:"dir,omitempty"`
	// Config is the settings file. The default is .genscope.yaml in Dir, if that exists.
	Config string `json:"config,omitempty"`
	// DefaultCache is the Cache if no setting names one.
	DefaultCache string `json:"defaultCache,omitempty"`
}

func (o Options) instances(file *settings.File) []chain.Options {
	instances := chain.Resolve(file, o.Settings)
	for i := range instances {
		instances[i].Store.Cache = cmp.Or(instances[i].Store.Cache, o.DefaultCache)
	}
	return instances
}

// followed is one version of a repository, followed as far as Argo CD's own objects go.
type followed struct {
	reader    *chain.Reader
	file      *settings.File
	instances []*chain.Instance
}

// follow returns nil if the settings cannot be read, or an answer is pending.
func follow(w *api.Workspace, o Options) (*followed, []api.Diagnostic) {
	o.Dir = path.Clean(o.Dir)
	file, diagnostics := settings.Read(w, o.Dir, o.Config)
	if file == nil {
		return nil, diagnostics
	}
	f := &followed{reader: chain.NewReader(w, o.Dir), file: file}
	for _, options := range o.instances(file) {
		whole := f.reader.Follow(options)
		if w.Waiting() {
			return nil, nil
		}
		f.instances = append(f.instances, whole.Split(whole.Competitors())...)
	}
	return f, nil
}
