package library

import (
	"reflect"
	"strings"
	_ "unsafe" // for go:linkname

	"sigs.k8s.io/kustomize/api/resmap"
)

// Every generator and transformer of a build comes from one of these two tables. The library has no option that wraps
// them, and the alternative, repeating its merges and patches to see what each did, could disagree with it. Wrapping
// them also fences each file that a plugin loads at the moment of loading, however its name was put together.

//go:linkname generatorFactories sigs.k8s.io/kustomize/api/internal/plugins/builtinhelpers.GeneratorFactories
var generatorFactories map[int]func() resmap.GeneratorPlugin

//go:linkname transformerFactories sigs.k8s.io/kustomize/api/internal/plugins/builtinhelpers.TransformerFactories
var transformerFactories map[int]func() resmap.TransformerPlugin

// ourBuild marks a build of this package, in a setting that is unused while Helm is off. Whoever else in the program
// uses the library gets its plugins unchanged.
const ourBuild = "genscope"

func init() {
	if len(generatorFactories) == 0 || len(transformerFactories) == 0 {
		panic("genscope cannot fence this version of sigs.k8s.io/kustomize/api: use the one in its go.mod")
	}
	for kind, create := range generatorFactories {
		generatorFactories[kind] = func() resmap.GeneratorPlugin { return &generator{plugin: create()} }
	}
	for kind, create := range transformerFactories {
		transformerFactories[kind] = func() resmap.TransformerPlugin { return &transformer{plugin: create()} }
	}
}

// begin returns the step that a plugin is about to be configured for, or nil if the build is not ours.
func begin(plugin any, helpers *resmap.PluginHelpers, config []byte) *Step {
	if settings := helpers.GeneralConfig(); settings == nil || settings.HelmConfig.Command != ourBuild {
		return nil
	}
	kind := strings.TrimSuffix(reflect.TypeOf(plugin).Elem().Name(), "Plugin")
	return running.newStep(strings.Replace(kind, "Multi", "PrefixSuffix", 1), helpers, config)
}
