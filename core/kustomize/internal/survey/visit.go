package survey

import (
	"encoding/json"
	"fmt"
	"slices"

	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/api/types"

	"github.com/genscope/genscope/core/api"
)

// A List is a field of a kustomization whose entries the library may open as kustomizations, or clone with git.
type List struct {
	Field   string
	Entries func(*types.Kustomization) *[]string
	Plugins bool // the entries configure plugins, and may be written inline
	Objects bool // the entries only add objects, so a file can stand in for one
}

// Lists holds every such field.
var Lists = []List{
	{Field: "resources", Objects: true, Entries: func(k *types.Kustomization) *[]string { return &k.Resources }},
	{Field: "bases", Objects: true, Entries: func(k *types.Kustomization) *[]string { return &k.Bases }}, //nolint:staticcheck // still read
	{Field: "generators", Plugins: true, Objects: true, Entries: func(k *types.Kustomization) *[]string { return &k.Generators }},
	{Field: "components", Entries: func(k *types.Kustomization) *[]string { return &k.Components }},
	{Field: "transformers", Plugins: true, Entries: func(k *types.Kustomization) *[]string { return &k.Transformers }},
	{Field: "validators", Plugins: true, Entries: func(k *types.Kustomization) *[]string { return &k.Validators }},
}

// entry is one item of a List.
type entry struct {
	List
	layer *Layer
	index int
	text  string
	// owner is the entry whose plugins this one configures, if any: itself, or one in a kustomization above.
	owner *entry
}

func (p *Plan) entryAt(e *entry) api.Position { return p.At(e.layer, e.Field, e.index) }

func (p *Plan) visit(dir string, owner *entry, depth int) *Layer {
	if layer, seen := p.layers[dir]; seen {
		return layer // in a cycle it is unfinished, and the library will refuse it
	}
	layer := p.load(dir)
	p.layers[dir] = layer
	if layer == nil {
		return nil
	}
	if depth == 0 && p.overrides != nil && layer.Err == nil {
		p.override(layer, *p.overrides)
	}
	if depth > maxNesting {
		_ = p.Refuse(p.Start(layer.File), fmt.Sprintf("kustomizations nest more than %d deep", maxNesting), "Use fewer layers.")
	}
	for _, list := range Lists {
		p.visitList(layer, list, owner, depth)
	}
	p.fenceSettings(layer)
	p.charge(layer)
	if layer.rewritten {
		p.serveRewritten(layer)
	}
	p.Layers = append(p.Layers, layer)
	return layer
}

// load returns nil unless dir holds just one kustomization, as the library then reads no further.
func (p *Plan) load(dir string) *Layer {
	var found []*File
	for _, name := range konfig.RecognizedKustomizationFileNames() {
		if file := p.Open(dir, name); file != nil && (within(dir, file.Path) || p.IsUnrestricted()) {
			found = append(found, file)
		}
	}
	if len(found) != 1 {
		return nil
	}
	layer := &Layer{Dir: dir, File: found[0]}
	if layer.Err = p.check(layer.File); layer.Err == nil {
		layer.Err = layer.Spec.Unmarshal([]byte(layer.File.Content))
	}
	layer.served = layer.Spec
	return layer
}

func (p *Plan) visitList(layer *Layer, list List, owner *entry, depth int) {
	written := *list.Entries(&layer.Spec)
	kept := make([]string, 0, len(written))
	for i, text := range written {
		if p.Refusal != nil {
			return
		}
		e := &entry{list, layer, i, text, owner}
		if list.Plugins {
			e.owner = e
		}
		if safe, keep := p.visitEntry(e, depth); keep {
			kept = append(kept, safe)
		}
	}
	if !slices.Equal(kept, written) {
		*list.Entries(&layer.served), layer.rewritten = kept, true
	}
}

// visitEntry returns what the library may be given in the entry's place, if anything.
func (p *Plan) visitEntry(e *entry, depth int) (safe string, keep bool) {
	if e.Plugins {
		if p.CheckInline(e.text, func() api.Position { return p.entryAt(e) }) != nil {
			return "", false
		}
		if builtin, isInline := p.siftPlugins(e, e.text, nil); isInline {
			return builtin, builtin != ""
		}
	}
	found, err := p.Find(e.layer.Dir, e.text)
	safe = e.text
	switch {
	case isURL(e.text), mayBeRepository(e.text) && (err != nil || found.IsFolder && isRepository(e.text)):
		need, folder, isBase := parseRepository(e.text)
		if _, isSupplied := p.Options.Rendered[e.text]; !isBase || isSupplied {
			return p.replaceRemote(e)
		}
		if safe = p.fetchedBase(e, need, folder); safe == "" {
			return p.replaceRemote(e)
		}
		found, err = p.Find(e.layer.Dir, safe)
	case mayBeRepository(e.text):
		safe = "./" + e.text // or the library would try git if it could not read the file
	}
	switch {
	case err != nil:
	case found.IsFolder:
		if child := p.visit(found.Name, e.owner, depth+1); child != nil {
			e.layer.cost.add(child.cost)
			if !e.Plugins {
				e.layer.Children = append(e.layer.Children, child)
			}
		}
	case within(e.layer.Dir, found.Name), p.IsUnrestricted():
		p.visitFile(e, found.Name)
	}
	return safe, true
}

func (p *Plan) visitFile(e *entry, name string) {
	file, err := p.Read(name)
	if err != nil || p.check(file) != nil {
		return
	}
	e.layer.cost.add(file.cost)
	if p.charged(e.layer); p.Refusal != nil {
		return
	}
	if e.owner == nil {
		e.layer.Sources = append(e.layer.Sources, file)
	} else if builtin, read := p.siftPlugins(e.owner, file.Content, file); read && builtin != file.Content {
		p.standIns[name] = builtin
	}
}

// AddLast makes the library run a plugin last of all, when only suffixes and references are still to come.
func (p *Plan) AddLast(config string) {
	fixed := types.Kustomization{}
	if p.Root == nil || fixed.Unmarshal([]byte(p.Root.File.Content)) != nil {
		return
	}
	if fixed.FixKustomization(); fixed.CheckEmpty() == nil {
		// A validator costs a quadratic comparison, but a transformer is not always last, and shows in build metadata.
		list := &p.Root.served.Transformers
		if len(*list)+len(p.Root.served.BuildMetadata) > 0 {
			list = &p.Root.served.Validators
		}
		*list = append(slices.Clip(*list), config)
		p.serveRewritten(p.Root)
	}
}

func (p *Plan) serveRewritten(layer *Layer) {
	if layer.served.MetaData == nil {
		layer.served.MetaData = &types.ObjectMeta{} // with every entry left out, it would be refused as empty
	}
	text, _ := json.Marshal(layer.served) // it came from JSON
	p.standIns[layer.File.Path] = string(text)
}
