package survey

import (
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/api/resource"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/manifest"
)

// Plugin is a plugin's configuration under generators, transformers or validators.
type Plugin struct {
	Kind, Name string

	file  *File // nil when it is inline
	entry *entry
}

// Document returns the plugin's configuration with its positions, or nil when it is inline.
func (p *Plan) Document(plugin Plugin) *manifest.Object {
	if plugin.file == nil {
		return nil
	}
	objects := p.Manifest(plugin.file).Objects
	if at := slices.IndexFunc(objects, func(o *manifest.Object) bool { return o.Kind() == plugin.Kind && o.Name() == plugin.Name }); at >= 0 {
		return objects[at]
	}
	return nil
}

// PluginAt returns where a plugin's configuration has the value at a path, as nearly as can be told.
func (p *Plan) PluginAt(plugin Plugin, fields ...any) api.Position {
	if document := p.Document(plugin); document != nil {
		return document.At(fields...)
	}
	return p.entryAt(plugin.entry)
}

// siftPlugins returns text without the plugins that would be executed, and false if it is not a list of objects.
func (p *Plan) siftPlugins(owner *entry, text string, file *File) (builtin string, read bool) {
	configs, err := resource.NewFactory(nil).SliceFromBytes([]byte(text))
	if err != nil {
		return "", false
	}
	var kept []string
	for _, config := range configs {
		plugin := Plugin{config.GetKind(), config.GetName(), file, owner}
		if id := config.GetGvk(); id.Group == "" && id.Version == konfig.BuiltinPluginApiVersion {
			owner.layer.Plugins = append(owner.layer.Plugins, plugin)
			kept = append(kept, config.MustString())
			continue
		}
		p.addRendered(owner.layer, p.Leave(External{
			ID: plugin.Kind + "/" + plugin.Name, Kind: ExternalPlugin, Suppliable: owner.Objects, At: p.PluginAt(plugin, "kind"),
		}))
	}
	if len(kept) == len(configs) {
		return text, true
	}
	return strings.Join(kept, "---\n"), true
}
