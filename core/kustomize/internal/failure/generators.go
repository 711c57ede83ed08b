package failure

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/kustomize/internal/library"
	"github.com/genscope/genscope/core/kustomize/internal/survey"
	"github.com/genscope/genscope/internal/spelling"
)

// definition is a generator, or a ConfigMap or Secret written as YAML, that makes an object and does not merge into one.
type definition struct {
	kind, name, namespace string
	layer                 *survey.Layer
	at                    api.Position
}

func (f *failure) definitions(layers []*survey.Layer) (found []definition) {
	for _, layer := range layers {
		add := func(kind, field string, index int, args types.GeneratorArgs) {
			at := f.plan.At(layer, field, index, "name")
			if args.Behavior != "merge" && args.Behavior != "replace" && at != f.step.At("name") {
				found = append(found, definition{kind, args.Name, args.Namespace, layer, at})
			}
		}
		for i, args := range layer.Spec.ConfigMapGenerator {
			add("ConfigMap", "configMapGenerator", i, args.GeneratorArgs)
		}
		for i, args := range layer.Spec.SecretGenerator {
			add("Secret", "secretGenerator", i, args.GeneratorArgs)
		}
		for _, file := range layer.Sources {
			for _, o := range f.plan.Manifest(file).Objects {
				if o.Kind() == "ConfigMap" || o.Kind() == "Secret" {
					found = append(found, definition{o.Kind(), o.Name(), o.Namespace(), layer, o.At("metadata", "name")})
				}
			}
		}
	}
	return found
}

func missingBehavior(f *failure, _ []string) {
	args := f.step.Args
	f.Position = f.step.At("name")
	f.Hint = fmt.Sprintf("%s %s already exists. Add behavior: merge to keep its keys, or behavior: replace to drop them.", f.step.Makes(), args.Name)
	if args.Behavior != "" {
		f.Position = f.step.At("behavior")
		f.Hint = fmt.Sprintf("%s %s already exists, and %q is neither merge nor replace.", f.step.Makes(), args.Name, args.Behavior)
	}
	if document, path := f.step.Written(); document != nil {
		f.Fix = api.Guess("Set behavior: merge", document.Set("merge", append(path, "behavior")...))
	}
	for _, d := range f.definitions(f.plan.Layers) {
		if d.kind == f.step.Makes() && d.name == args.Name && (f.step.Layer.IsComponent() || f.step.Layer.Includes(d.layer)) {
			f.relate(d.at, "it is made here")
		}
	}
}

func nothingToMerge(f *failure, _ []string) {
	kind, name := f.step.Makes(), f.step.Args.Name
	f.Position = f.step.At("name")
	inBuild := f.definitions(f.plan.Layers)
	if f.whyHidden(inBuild) {
		return
	}
	var names []string
	for _, d := range inBuild {
		if d.kind == kind {
			names = append(names, d.name)
		}
	}
	if nearest, found := spelling.Nearest(name, names); found {
		f.Hint = fmt.Sprintf("No %s is called %s. Did you mean %q?", kind, name, nearest)
		f.relate(inBuild[slices.IndexFunc(inBuild, func(d definition) bool { return d.kind == kind && d.name == nearest })].at, "it is made here")
	} else if !f.whyHidden(f.definitions(f.neighbours())) {
		f.Hint = fmt.Sprintf("No %s called %s comes before this generator. List the base that makes it under resources, or remove behavior.", kind, name)
	}
}

// whyHidden explains the nearest of the definitions that have the wanted name, if any has.
func (f *failure) whyHidden(definitions []definition) bool {
	kind, args, here := f.step.Makes(), f.step.Args, f.step.Layer
	distance := func(d definition) int {
		return slices.Index([]bool{d.kind == kind && here.Includes(d.layer), d.kind == kind, true}, true)
	}
	definitions = slices.DeleteFunc(slices.Clone(definitions), func(d definition) bool { return d.name != args.Name })
	if len(definitions) == 0 {
		return false
	}
	d := slices.MinFunc(definitions, func(a, b definition) int { return distance(a) - distance(b) })
	dir, sameNamespace := f.plan.Name(d.layer.Dir), cmp.Or(d.namespace, "default") == cmp.Or(args.Namespace, "default")
	switch {
	case d.kind != kind:
		f.Hint = fmt.Sprintf("%s is a %s, and this generator makes a %s. Move it to the generators of that kind.", d.name, d.kind, kind)
	case d.layer != here && here.Applies(d.layer):
		f.Hint = fmt.Sprintf("The component %s makes it, and components run after this file's generators. Change it with a patch, or merge in a later component.", dir)
	case !sameNamespace && d.namespace != "" && f.plan.Layer(d.layer.Dir) != nil:
		f.Hint = fmt.Sprintf("It was made with the namespace %s, which a merge must repeat. Add namespace: %[1]s to this generator.", d.namespace)
	case !sameNamespace && here.Includes(d.layer):
		f.Hint = fmt.Sprintf("It was made with no namespace, and this generator asks for %s. Remove the generator's namespace.", args.Namespace)
	case d.layer == here:
		f.Hint = "It is made further down this file, and generators run in order. Move this one below it."
	case here.Includes(d.layer):
		f.Hint = fmt.Sprintf("It is made in %s, but a patch deletes or changes it before this generator runs.", dir)
	case f.plan.Layer(d.layer.Dir) == nil:
		f.Hint = fmt.Sprintf("It is made in %s, which this build does not include. List that under resources.", dir)
	case here.IsComponent():
		f.Hint = fmt.Sprintf("It is made in %s, which is not built before this component. Components run in the order listed.", dir)
	default:
		f.Hint = fmt.Sprintf("It is made in %s, and a kustomization sees only what it lists. Make this one a Component, or merge in the overlay that lists both.", dir)
	}
	f.relate(d.at, "it is made here")
	return true
}

// neighbours returns the kustomizations near the build's folder, looking no higher than the top of the tree.
func (f *failure) neighbours() []*survey.Layer {
	const levelsUp, searched = 3, 5000
	top := f.plan.Dir
	for range levelsUp {
		if parent := path.Dir(top); !strings.HasPrefix(f.plan.Name(parent), "..") {
			top = parent
		}
	}
	layers, _ := f.plan.Discover(top, searched)
	return slices.DeleteFunc(layers, func(layer *survey.Layer) bool {
		return f.plan.Layer(layer.Dir) != nil || !strings.Contains(layer.File.Content, f.step.Args.Name)
	})
}

func twoMergeTargets(f *failure, _ []string) {
	f.Position = f.step.At("name")
	f.Hint = "More than one object has had this name. Write the name that the one you mean has now, with its prefix and suffix."
}

func repeatedKey(f *failure, groups []string) {
	var sources []library.KeySource
	for _, source := range f.step.KeySources() {
		if source.Key == groups[1] {
			sources = append(sources, source)
		}
	}
	f.Hint = "One generator can set a key only once. Remove one, give a file another key with KEY=PATH, or override it in a second generator with behavior: merge."
	if len(sources) > 1 {
		f.Position = sources[1].At()
		f.relate(sources[0].At(), "it is first set here")
		f.Diagnostic = f.masker.OnKey(f.step.Makes(), groups[1], f.Diagnostic)
	}
}

func invalidLiteral(f *failure, _ []string) {
	f.Hint = "Write each literal as KEY=VALUE. For an empty value, write KEY=."
	if f.step != nil {
		index := slices.IndexFunc(f.step.Args.LiteralSources, func(literal string) bool { return strings.IndexByte(literal, '=') < 1 })
		f.Position = f.step.At("literals", index)
		f.Diagnostic = f.masker.OnKey(f.step.Makes(), "…", f.Diagnostic)
	}
}

func invalidEnvFile(f *failure, _ []string) {
	f.Hint = "Save the env file as UTF-8. A binary value belongs under files."
	if f.step == nil || len(f.step.Loads) == 0 {
		return
	}
	if file := f.step.Loaded[f.step.Loads[len(f.step.Loads)-1]]; file != nil {
		f.Position = f.plan.Start(file)
		f.Line = slices.IndexFunc(strings.Split(file.Content, "\n"), func(line string) bool { return !utf8.ValidString(line) }) + 1
		f.Diagnostic = f.masker.OnKey(f.step.Makes(), "…", f.Diagnostic)
	}
}

func invalidFileSource(f *failure, groups []string) {
	f.Hint = "Write a file as PATH or KEY=PATH, with no other =."
	if f.step != nil {
		f.Position = f.step.Mention(groups[1])
	}
}

// numericKey places a failure to print: the library writes such a key without quotes, and cannot read it back.
func numericKey(f *failure, _ []string) {
	f.Hint = "Kustomize cannot print a key that YAML reads as a number, a boolean or null. Add a letter to it, or write the object as YAML with the key in quotes."
	for _, step := range f.build.Steps {
		for _, source := range step.KeySources() {
			_, err := strconv.ParseFloat(source.Key, 64)
			if err == nil || slices.Contains([]string{"true", "false", "null"}, strings.ToLower(source.Key)) {
				f.Position = source.At()
				f.Diagnostic = f.masker.OnKey(step.Makes(), source.Key, f.Diagnostic)
				return
			}
		}
	}
}
