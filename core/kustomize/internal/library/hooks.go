package library

import (
	"cmp"
	"fmt"
	"reflect"
	"runtime/debug"
	"strings"
	"sync"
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

// The release of the library that Kustomize 5.8.1 links, and that the hooks are written for.
const (
	libraryPath    = "sigs.k8s.io/kustomize/api"
	libraryVersion = "v0.21.1"
)

// installHooks wraps the tables, at the first build. A program that never builds is left as it is.
var installHooks = sync.OnceValue(func() error {
	info, _ := debug.ReadBuildInfo()
	if err := checkLinked(info); err != nil {
		return err
	}
	for kind, create := range generatorFactories {
		generatorFactories[kind] = func() resmap.GeneratorPlugin { return &generator{plugin: create()} }
	}
	for kind, create := range transformerFactories {
		transformerFactories[kind] = func() resmap.TransformerPlugin { return &transformer{plugin: create()} }
	}
	return nil
})

func checkLinked(info *debug.BuildInfo) error {
	for _, linked := range cmp.Or(info, &debug.BuildInfo{}).Deps {
		if version := cmp.Or(linked.Replace, linked).Version; linked.Path == libraryPath && version != libraryVersion {
			return fmt.Errorf("this program links %s %s, and genscope needs %s", libraryPath, version, libraryVersion)
		}
	}
	if len(generatorFactories) == 0 || len(transformerFactories) == 0 {
		return fmt.Errorf("the plugin tables of %s are not where they are in %s", libraryPath, libraryVersion)
	}
	return nil
}

// begin returns the step that a plugin is about to be configured for, or nil if the build is not ours.
func begin(plugin any, helpers *resmap.PluginHelpers, config []byte) *Step {
	if settings := helpers.GeneralConfig(); settings == nil || settings.HelmConfig.Command != ourBuild {
		return nil
	}
	kind := strings.TrimSuffix(reflect.TypeOf(plugin).Elem().Name(), "Plugin")
	return running.newStep(strings.Replace(kind, "Multi", "PrefixSuffix", 1), helpers, config)
}
