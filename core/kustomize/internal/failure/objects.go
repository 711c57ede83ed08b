package failure

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/yaml"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/kustomize/internal/survey"
	"github.com/genscope/genscope/internal/spelling"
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

func twoReferrals(f *failure, _ []string) {
	f.Hint = "Two objects have had the name that this field holds. Write the name that the one you mean has now, with its prefix and suffix."
	if referrer := referrerOf.FindStringSubmatch(f.words); referrer != nil {
		f.eachObject(func(kind, name string, at func() api.Position) {
			if kind == referrer[1] && strings.Contains(referrer[2], name) {
				f.Position = at()
			}
		})
	}
}

var (
	referrerOf = regexp.MustCompile(`field of '(\w+)\.\S*?/(\S+?)\.[^.\s]+'`)
	hashSuffix = regexp.MustCompile(`-[2456789bcdfghkmt]{10}$`)
)

func missingTarget(f *failure, groups []string) {
	f.Hint = "The target must be among this layer's objects, with the same group, version, kind, name and namespace."
	var names []string
	f.eachObject(func(_, name string, _ func() api.Position) { names = append(names, name) })
	if stem := hashSuffix.ReplaceAllString(groups[1], ""); stem != groups[1] {
		f.Hint = fmt.Sprintf("Suffixes are added last. Name the target %s, without one.", stem)
	} else if nearest, found := spelling.Nearest(groups[1], names); found && !slices.Contains(names, groups[1]) {
		f.Hint = fmt.Sprintf("Nothing is called %s. Did you mean %q?", groups[1], nearest)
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
