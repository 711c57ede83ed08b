package trace

import (
	"cmp"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/source"
)

// Describe notes where a built object comes from.
func (t *Trace) Describe(o *Object, into *source.Object) {
	into.File = t.Plan.Name(t.Plan.Root.File.Path)
	if o.Source != nil {
		into.File, into.Was = o.Source.File(), source.WrittenAs(o.Source.Fields)
		into.Random = t.Plan.Random[into.Was.Kind+"/"+into.Was.Name]
		for _, file := range t.Sources {
			if file.Chart.File != "" && t.Plan.Name(file.Path) == into.File {
				into.File, into.Line = file.Chart.File, file.Chart.Line
			}
		}
	}
	if o.IsGenerated() {
		at := t.At(o)
		into.File, into.Line, into.Keys = at.File, at.Line, map[string]api.Position{}
		for key := range o.Now().Values {
			into.Keys[key] = t.LastSetAt(o, key)
		}
	}
	if o.Hashed != nil {
		into.Stem = cmp.Or(o.Stem(), o.GetName())
	}
	for _, step := range o.patchedBy {
		for _, name := range step.Loads {
			if file := step.Loaded[name]; file != nil {
				into.Patches = append(into.Patches, t.Plan.Name(file.Path))
			}
		}
	}
}
