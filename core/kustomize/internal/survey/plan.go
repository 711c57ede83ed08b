// Package survey reads a tree's kustomizations before the library does. It takes out whatever the library would fetch
// or execute, and refuses a tree that is too large to build.
package survey

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/source"
)

// Options are kustomize.Options, field for field.
type Options struct {
	Dir            string
	ShowSecrets    bool
	SkipExternal   bool
	Rendered       map[string]string
	LoadRestrictor string
	EnableHelm     bool
	Charts         []string
	Cache          string
}

// Plan is a tree as the library will be shown it. Its paths are absolute, with links followed.
type Plan struct {
	Options   Options
	Limits    api.Limits
	Dir       string
	Root      *Layer   // nil if Dir holds no kustomization
	Layers    []*Layer // each once, after those it lists
	Externals []External
	Setup     source.Setup
	Needs     []source.Need       // what is remote, whether or not it is available
	Random    map[string][]string // of the charts, as in [source.Output]
	// Refusal is why the build must not start or go on. The library hides some errors in others, so it is kept here.
	Refusal *api.Diagnostic

	workspace *api.Workspace
	tree      api.Tree
	layers    map[string]*Layer
	files     map[string]*File
	located   map[string]location
	standIns  map[string]string
	overrides *source.Overrides
	aliases   weight // what aliases have expanded to, in all files
}

// Layer is one kustomization or component.
type Layer struct {
	Dir      string
	File     *File
	Spec     types.Kustomization // as written; empty if Err is set
	Err      error
	Children []*Layer // its bases and components
	Sources  []*File  // its resources that are files
	Plugins  []Plugin // the builtin ones that it configures outside its own fields

	served    types.Kustomization
	rewritten bool
	cost      cost
}

// IsComponent reports whether the layer works on the objects of the one that lists it.
func (l *Layer) IsComponent() bool { return l.Spec.Kind == types.ComponentKind }

// New surveys the tree at options.Dir. Faults that the library will report are left for it to find.
func New(w *api.Workspace, options Options) (*Plan, error) {
	p, err := Empty(w, options)
	if err == nil {
		p.Root = p.visit(p.Dir, nil, 0)
	}
	return p, err
}

// ForSource is [New] for an Application's source: it stays in its repository, and has the Application's overrides.
func ForSource(w *api.Workspace, options Options, of source.Kustomize) (*Plan, error) {
	p, err := empty(w, options, of.Setup)
	if err == nil {
		p.overrides = &of.Overrides
		p.Root = p.visit(p.Dir, nil, 0)
	}
	return p, err
}

// Empty returns a plan that has found options.Dir and read nothing.
func Empty(w *api.Workspace, options Options) (*Plan, error) {
	return empty(w, options, source.Setup{Store: source.Store{Charts: options.Charts, Cache: options.Cache}})
}

func empty(w *api.Workspace, options Options, setup source.Setup) (*Plan, error) {
	p := &Plan{
		Options: options, Limits: w.Limits(), workspace: w, tree: setup.Tree(w), Setup: setup, Random: map[string][]string{},
		layers: map[string]*Layer{}, files: map[string]*File{}, located: map[string]location{}, standIns: map[string]string{},
	}
	dir := path.Join(".", filepath.ToSlash(options.Dir))
	if filepath.IsAbs(options.Dir) {
		dir = options.Dir
	}
	if !slices.Contains([]string{"", "LoadRestrictionsRootOnly", unrestricted}, options.LoadRestrictor) {
		p.Refusal = &api.Diagnostic{
			Severity: api.Error, Code: api.CodeBadRequest, Message: "illegal flag value --load-restrictor " + options.LoadRestrictor,
			Hint: "Use LoadRestrictionsRootOnly or " + unrestricted + ".",
		}
	}
	entry, err := p.tree.Locate(dir)
	if err != nil {
		return nil, fmt.Errorf("must build at directory: not a valid directory: %w", err)
	}
	if !entry.IsFolder {
		return nil, errors.New("must build at directory: '" + dir + "': file is not directory")
	}
	p.Dir = entry.Name
	return p, nil
}

// Layer returns the kustomization in a folder, if the build can reach it.
func (p *Plan) Layer(dir string) *Layer { return p.layers[filepath.ToSlash(dir)] }

// Name returns what the user calls a file or folder.
func (p *Plan) Name(absolute string) string { return p.tree.Name(absolute) }

// Start returns the position that stands for a whole file.
func (p *Plan) Start(file *File) api.Position { return p.workspace.Start(p.Name(file.Path)) }

// Manifest returns a file's objects with their positions. It parses the file again, so call it on demand.
func (p *Plan) Manifest(file *File) *manifest.File {
	return manifest.Read(p.workspace, api.File{Name: p.Name(file.Path), Text: file.Content})
}

// Written returns a kustomization as an object with positions, or nil if it cannot be read as one.
func (p *Plan) Written(layer *Layer) *manifest.Object {
	if objects := p.Manifest(layer.File).Objects; len(objects) > 0 {
		return objects[0]
	}
	return nil
}

// At returns where a kustomization has the value at a path of keys and indexes.
func (p *Plan) At(layer *Layer, fields ...any) api.Position {
	if written := p.Written(layer); written != nil {
		return written.At(fields...)
	}
	return p.Start(layer.File)
}

// Refuse stops the build at a limit, and returns an error for the library to pass up.
func (p *Plan) Refuse(at api.Position, message, hint string) error {
	if p.Refusal == nil {
		p.Refusal = &api.Diagnostic{Severity: api.Error, Code: api.CodeLimitExceeded, Message: message, Hint: hint, Position: at}
	}
	return errors.New(message)
}

const unrestricted = "LoadRestrictionsNone"

// IsUnrestricted reports whether a kustomization may read files outside its own folder.
func (p *Plan) IsUnrestricted() bool { return p.Options.LoadRestrictor == unrestricted }

// Workspace returns the workspace that the plan reads.
func (p *Plan) Workspace() *api.Workspace { return p.workspace }
