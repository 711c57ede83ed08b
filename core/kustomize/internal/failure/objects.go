package failure

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	kyaml "sigs.k8s.io/kustomize/kyaml/yaml"

	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/yaml"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/kustomize/internal/field"
	"github.com/genscope/genscope/core/kustomize/internal/survey"
	"github.com/genscope/genscope/core/kustomize/internal/trace"
)

var mergedEntry = regexp.MustCompile(`(?:merging resources from|recursed merging from path) '(.*?)'`)

func repeatedResource(f *failure, groups []string) {
	f.Hint = "One build cannot hold an object twice. List it once and change it with a patch, or give each copy its own namePrefix or namespace."
	if f.step == nil {
		f.blameEntry(lastGroup(mergedEntry, f.words))
	}
	f.eachObject(func(kind, name string, at func() api.Position) {
		if related := (api.Related{Message: "it is made here"}); kind == groups[1] && name == groups[2] {
			if related.Position = at(); !slices.Contains(f.Related, related) {
				f.Related = append(f.Related, related)
			}
		}
	})
}

var referralFailure = regexp.MustCompile(`name reference in '(.*?)' field of '(.*?)': .*possible referrals: (.*)`)

// twoReferrals points at the reference, which the library's words only describe.
func twoReferrals(f *failure, _ []string) {
	// Before these words comes any one of the objects that fail, and after them each candidate, whole.
	f.Message = cmp.Or(regexp.MustCompile(`found multiple possible referrals.*`).FindString(f.Message), f.Message)
	f.Hint = "Several objects have had the name that this field holds. Give each a namePrefix or nameSuffix that the object which refers to it has too."
	parts := referralFailure.FindStringSubmatch(f.words)
	if parts == nil {
		return
	}
	var referrer *trace.Object
	var names []string
	for _, o := range f.build.Final {
		if id := o.CurId().String(); id == parts[2] {
			referrer = o
		} else if slices.Contains(strings.Split(parts[3], ", "), id) {
			names = append(names, o.Names...)
			f.relate(f.build.At(o), "one of them, which becomes "+o.Stem())
		}
	}
	if referrer == nil {
		return
	}
	f.Position = f.build.At(referrer)
	field.Walk(referrer.YNode(), nil, func(path field.Path, node *kyaml.Node) {
		if strings.HasPrefix(strings.Join(path.Keys(), "/"), parts[1]) && slices.Contains(names, node.Value) {
			f.Position = f.build.MentionAt(trace.Mention{From: referrer, Path: path, Written: node.Value})
		}
	})
	if layer := f.unmarkedCopy(referrer); layer != nil {
		suffix := "-" + path.Base(layer.Dir)
		f.Hint = fmt.Sprintf("This file is built more than once, and Kustomize tells the copies apart by prefix and suffix. Give %s a nameSuffix or namePrefix of its own.", f.plan.Name(layer.Dir))
		if written := f.plan.Written(layer); written != nil {
			f.Fix = api.Guess("Add nameSuffix: "+suffix, written.Set(suffix, "nameSuffix"))
		}
	}
}

// unmarkedCopy returns an overlay with no prefix or suffix that builds an object's file, beside another that does too.
func (f *failure) unmarkedCopy(o *trace.Object) *survey.Layer {
	at := slices.IndexFunc(f.plan.Layers, func(layer *survey.Layer) bool {
		return o.Source != nil && slices.ContainsFunc(layer.Sources, func(file *survey.File) bool { return f.plan.Name(file.Path) == o.Source.File() })
	})
	for i := 0; at >= 0 && i < len(f.plan.Layers); i++ {
		base := f.plan.Layers[at]
		copies := slices.DeleteFunc(slices.Clone(f.plan.Layers[i].Children), func(child *survey.Layer) bool { return !child.Includes(base) })
		for _, layer := range copies {
			if len(copies) > 1 && layer != base && layer.Spec.NamePrefix+layer.Spec.NameSuffix == "" {
				return layer
			}
		}
	}
	return nil
}

func missingTarget(f *failure, groups []string) {
	f.Hint = "The target must be among this layer's objects, with the same group, version, kind, name and namespace."
	searches := f.build.Searches
	if groups[1] == "" || len(searches) == 0 || searches[len(searches)-1].Step != f.step {
		return
	}
	search := searches[len(searches)-1]
	miss := f.build.Explain(search)
	f.Hint, f.Related = miss.Hint, miss.Related
	if search.Differs == "namespace" && miss.Value == "" {
		f.Hint += " Remove namespace from the patch."
	} else if search.Differs == "namespace" {
		f.Hint += " Write namespace: " + miss.Value + " in the patch."
	}
	for patch := range f.step.Documents() {
		if !miss.IsSlip || patch.Kind() != search.Target.Kind || patch.Name() != search.Target.Name {
			continue
		}
		switch f.relate(f.Position, "the patch is listed here"); {
		case search.Differs != "name" && search.Differs != "namespace":
			f.Position = patch.At(map[bool]string{true: "kind", false: "apiVersion"}[search.Differs == "kind"])
		case miss.Value == "":
			f.Position, f.Fix = patch.At("metadata", "namespace"), api.Guess("Remove the namespace", patch.Remove("metadata", "namespace"))
		default:
			f.Position = patch.At("metadata", search.Differs)
			f.Fix = api.Guess("Set "+search.Differs+": "+miss.Value, patch.Set(miss.Value, "metadata", search.Differs))
		}
		return
	}
}

// eachObject visits what the build's files and generators declare.
func (f *failure) eachObject(visit func(kind, name string, at func() api.Position)) {
	seen := map[*survey.File]bool{}
	for _, file := range f.build.Sources {
		if !seen[file] {
			for _, o := range f.plan.Manifest(file).Objects {
				visit(o.Kind(), o.Name(), func() api.Position { return o.At("metadata", "name") })
			}
		}
		seen[file] = true
	}
	for _, step := range f.build.Steps {
		if step.Makes() != "" {
			visit(step.Makes(), step.Args.Name, func() api.Position { return step.At("name") })
		}
	}
}

// crash explains a panic of the library. The one that people meet comes from an image's name, which it compiles.
func crash(f *failure, _ []string) {
	f.Hint = "Kustomize itself crashes on this input."
	var config struct{ ImageTag types.Image }
	if f.step == nil || yaml.Unmarshal(f.step.Config, &config) != nil {
		return
	}
	if _, err := regexp.Compile("^" + config.ImageTag.Name); err != nil {
		f.Code, f.Position = CodeInvalidImage, f.step.Mention(config.ImageTag.Name)
		f.Message = fmt.Sprintf("Kustomize crashes on the image name %q: %v", config.ImageTag.Name, err)
		f.Hint = "It reads the name as a regular expression. Write the image's name as the manifests have it, without a tag."
	}
}
