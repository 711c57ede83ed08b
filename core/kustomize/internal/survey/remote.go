package survey

import (
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/credential"
	"github.com/genscope/genscope/core/internal/source"
)

// CodeMissingFile is given for a file that a build needs and cannot read.
const CodeMissingFile api.Code = "missing-file"

// External is a part of a tree that would have to be fetched or executed.
type External struct {
	ID, Kind             string
	Suppliable, Supplied bool
	At                   api.Position
	isEntry              bool // of a list of resources or the like, so it may be a repository
}

// The kinds of [External].
const (
	ExternalRemote = "remote"
	ExternalHelm   = "helm"
	ExternalPlugin = "plugin"
)

var (
	anyScheme    = regexp.MustCompile(`^(git::|[a-z][a-z0-9+.-]*://)`)
	gitShorthand = regexp.MustCompile(`^([a-z][a-z0-9-]*@|github\.com[/:])`)
)

// IsDownload reports whether the library would read a file's name as an address to download.
func IsDownload(name string) bool {
	address, err := url.Parse(name)
	return err == nil && (address.Scheme == "http" || address.Scheme == "https")
}

func isURL(text string) bool { return IsDownload(text) || anyScheme.MatchString(strings.ToLower(text)) }

// mayBeRepository holds for everything without a scheme that the library could give to git, and for a little more.
func mayBeRepository(text string) bool { return gitShorthand.MatchString(strings.ToLower(text)) }

// isRepository tells git@host:org/repo, which is cloned even if a folder has that name, from app@v2/base.
func isRepository(text string) bool {
	return strings.Count(text, "/")+strings.Count(text, ":") >= 2 || strings.Contains(text, ".git")
}

func within(dir, name string) bool {
	return dir == "/" || strings.HasPrefix(name, dir+"/")
}

var login = regexp.MustCompile(`(?i)(https?://)[^/\s]*@`)

// WithoutLogin makes an address fit to show, and to be given back as the ID of an external part.
func WithoutLogin(text string) string {
	return credential.MaskShapes(login.ReplaceAllString(text, "$1"))
}

// Leave records an external part, and returns the file that the user gave in its place, or nil.
func (p *Plan) Leave(part External) *File {
	var file *File
	address := part.ID
	name, given := p.Options.Rendered[part.ID]
	if part.ID = WithoutLogin(part.ID); !given {
		name, given = p.Options.Rendered[part.ID]
	}
	if _, _, isBase := parseRepository(address); !given && part.Kind == ExternalRemote && (!isBase || !part.isEntry) {
		name = p.Need(source.Need{Kind: source.File, URL: address, At: part.At})
		given = name != ""
	}
	if given && part.Suppliable {
		file = p.readRendered(name, part)
	}
	if part.Supplied = file != nil; !slices.Contains(p.Externals, part) {
		p.Externals = append(p.Externals, part)
	}
	if len(p.Externals) > maxSteps/10 {
		_ = p.Refuse(part.At, fmt.Sprintf("the tree has more than %d external parts", maxSteps/10), "Build a smaller overlay.")
	}
	return file
}

func (p *Plan) readRendered(name string, part External) *File {
	var file *File
	found, err := p.tree.Locate(name)
	if err == nil {
		file, err = p.Read(found.Name)
	}
	if err != nil && p.Refusal == nil {
		p.Refusal = &api.Diagnostic{
			Severity: api.Error, Code: CodeMissingFile, Position: part.At,
			Message: fmt.Sprintf("the rendered output of %s cannot be read: %v", part.ID, err),
			Hint:    "Name a file that holds it.",
		}
	}
	return file
}

// Incomplete reports whether any part has been left out.
func (p *Plan) Incomplete() bool {
	return slices.ContainsFunc(p.Externals, func(part External) bool { return !part.Supplied })
}

func (p *Plan) replaceRemote(e *entry) (safe string, keep bool) {
	file := p.Leave(External{ID: e.text, Kind: ExternalRemote, Suppliable: e.Objects, At: p.entryAt(e), isEntry: true})
	if e.Plugins {
		p.addRendered(e.layer, file)
		return "", false
	}
	if file == nil || p.check(file) != nil {
		return "", false
	}
	e.layer.cost.add(file.cost)
	e.layer.Sources = append(e.layer.Sources, file)
	return p.link(e.layer, file), true
}

// addRendered puts a generator's output among a layer's resources.
func (p *Plan) addRendered(layer *Layer, file *File) {
	if file != nil && p.check(file) == nil {
		layer.cost.add(file.cost)
		layer.Sources = append(layer.Sources, file)
		layer.served.Resources = append(slices.Clip(layer.served.Resources), p.link(layer, file))
		layer.rewritten = true
	}
}

// fenceSettings covers the files that a kustomization loads by itself. Plugins are given a loader that is fenced.
func (p *Plan) fenceSettings(layer *Layer) {
	local := func(name string, fields ...any) (string, bool) {
		if !IsDownload(name) {
			return name, true
		}
		layer.rewritten = true
		file := p.Leave(External{ID: name, Kind: ExternalRemote, Suppliable: true, At: p.At(layer, fields...)})
		if file == nil || p.check(file) != nil {
			return "", false
		}
		return p.link(layer, file), true
	}
	all := func(field string, names []string) (kept []string) {
		for i, name := range names {
			if name, keep := local(name, field, i); keep {
				kept = append(kept, name)
			}
		}
		return kept
	}
	layer.served.Configurations = all("configurations", layer.Spec.Configurations)
	layer.served.Crds = all("crds", layer.Spec.Crds)
	if schema, given := layer.Spec.OpenAPI["path"]; given {
		layer.served.OpenAPI = maps.Clone(layer.Spec.OpenAPI)
		if layer.served.OpenAPI["path"], given = local(schema, "openapi", "path"); !given {
			delete(layer.served.OpenAPI, "path")
		}
	}
}
