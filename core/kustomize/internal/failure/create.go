package failure

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/yaml"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/kustomize/internal/survey"
	"github.com/genscope/genscope/internal/spelling"
)

// plainPath leaves out patterns, addresses and inline YAML.
var plainPath = regexp.MustCompile(`^[\w.][\w./+-]*$`)

// fileName leaves out most of the values that are listed as files by mistake, which may be credentials.
var fileName = regexp.MustCompile(`\.[a-z]{2,10}$`)

// creation collects the files that a build lists and does not have, each with text that lets it go on.
type creation struct {
	plan  *survey.Plan
	layer *survey.Layer
	edits []api.Edit
	known map[string]bool
}

// createMissing returns a fix that creates every missing file at once, where the library would name one a build.
func createMissing(plan *survey.Plan) *api.Fix {
	c := creation{plan: plan, known: map[string]bool{}}
	for _, c.layer = range plan.Layers {
		c.addObjects()
		c.addSources()
	}
	switch len(c.edits) {
	case 0:
		return nil
	case 1:
		return &api.Fix{Title: "Create " + c.edits[0].File, Edits: c.edits}
	}
	return &api.Fix{Title: fmt.Sprintf("Create the %d missing files", len(c.edits)), Edits: c.edits}
}

//nolint:staticcheck // deprecated fields are still built
func (c *creation) addObjects() {
	spec := &c.layer.Spec
	base := baseFor(spec)
	for _, entry := range slices.Concat(spec.Resources, spec.Bases) {
		if fileName.MatchString(entry) {
			c.add(entry, "", "# The objects of "+path.Base(entry)+" go here.\n")
		} else {
			made := len(c.edits)
			if c.add(entry, "kustomization.yaml", base); len(c.edits) > made {
				base = emptyBase
			}
		}
	}
	for _, entry := range spec.Components {
		c.add(entry, "kustomization.yaml", "apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\nresources: []\n")
	}
	for _, patch := range spec.Patches {
		c.add(patch.Path, "", "# The patch goes here.\n")
	}
	for _, patch := range spec.PatchesStrategicMerge {
		c.add(string(patch), "", "# The patch goes here.\n")
	}
}

const emptyBase = "resources: []\n"

// baseFor writes a base that has each ConfigMap and Secret which a kustomization merges into or replaces.
func baseFor(overlay *types.Kustomization) string {
	var base types.Kustomization
	made := func(args types.GeneratorArgs) (types.GeneratorArgs, bool) {
		sources := types.KvPairSources{LiteralSources: []string{"FROM_BASE=example"}}
		return types.GeneratorArgs{Name: args.Name, Namespace: args.Namespace, KvPairSources: sources}, args.Behavior == "merge" || args.Behavior == "replace"
	}
	for _, generator := range overlay.ConfigMapGenerator {
		if args, needed := made(generator.GeneratorArgs); needed {
			base.ConfigMapGenerator = append(base.ConfigMapGenerator, types.ConfigMapArgs{GeneratorArgs: args})
		}
	}
	for _, generator := range overlay.SecretGenerator {
		if args, needed := made(generator.GeneratorArgs); needed {
			base.SecretGenerator = append(base.SecretGenerator, types.SecretArgs{GeneratorArgs: args, Type: generator.Type})
		}
	}
	if base.ConfigMapGenerator == nil && base.SecretGenerator == nil {
		return emptyBase
	}
	text, _ := yaml.Marshal(base) // it holds only strings
	return string(text)
}

func (c *creation) addSources() {
	add := func(files, envs []string, env string, isSecret bool) {
		for _, source := range files {
			if entry := source[strings.IndexByte(source, '=')+1:]; !isSecret || fileName.MatchString(entry) {
				c.add(entry, "", "example\n")
			}
		}
		for _, entry := range append([]string{env}, envs...) {
			c.add(entry, "", fmt.Sprintf("EXAMPLE_%d=example\n", len(c.edits)+1)) // two files may not set one key
		}
	}
	for _, args := range c.layer.Spec.ConfigMapGenerator {
		add(args.FileSources, args.EnvSources, args.EnvSource, false)
	}
	for _, args := range c.layer.Spec.SecretGenerator {
		add(args.FileSources, args.EnvSources, args.EnvSource, true)
	}
}

// add notes an entry that names nothing, unless it looks like a typo. For a folder, it is the file within that is made.
func (c *creation) add(entry, within, text string) {
	const most = 200
	if !plainPath.MatchString(entry) || strings.HasPrefix(entry, "github.com/") || len(c.edits) == most {
		return
	}
	if _, err := c.plan.Find(c.layer.Dir, entry); err == nil {
		return
	}
	at := path.Join(c.layer.Dir, entry)
	nearest, isNear := spelling.Nearest(path.Base(at), c.plan.List(path.Dir(at)))
	if c.known[at] || isNear && !strings.Contains(c.layer.File.Content, nearest) {
		return
	}
	c.known[at] = true
	c.edits = append(c.edits, api.Edit{File: c.plan.Name(path.Join(at, within)), Text: text})
}
