package library

import (
	"iter"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/ifc"
	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/yaml"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/kustomize/internal/survey"
)

// Step is one generator or transformer of one layer.
type Step struct {
	Kind   string // the builtin plugin, such as ConfigMapGenerator or PatchTransformer
	Layer  *survey.Layer
	Config []byte           // as the plugin was given it
	Args   types.SecretArgs // of a generator, with the layer's generatorOptions
	Loaded map[string]*survey.File
	Loads  []string // the keys of Loaded in order, with the name that failed last, if one did

	build      *Build
	field      []any          // its place in the kustomization, or
	plugin     *survey.Plugin // its own configuration
	incomplete bool           // a file that it needs was left out
	keys       int
	sources    []KeySource
	byKey      map[string]KeySource
}

type stepKey struct {
	layer *survey.Layer
	name  string
}

func (s *Step) key() stepKey { return stepKey{s.Layer, s.Kind + string(s.Config)} }

// fields says which field of a kustomization each builtin serves, and how many plugins the field makes.
//
//nolint:staticcheck // deprecated fields are still built
var fields = map[string]struct {
	name  string
	count func(*types.Kustomization) int
}{
	"ConfigMapGenerator":             {"configMapGenerator", func(k *types.Kustomization) int { return len(k.ConfigMapGenerator) }},
	"SecretGenerator":                {"secretGenerator", func(k *types.Kustomization) int { return len(k.SecretGenerator) }},
	"HelmChartInflationGenerator":    {"helmCharts", func(k *types.Kustomization) int { return len(k.HelmCharts) }},
	"PatchTransformer":               {"patches", func(k *types.Kustomization) int { return len(k.Patches) }},
	"PatchJson6902Transformer":       {"patchesJson6902", func(k *types.Kustomization) int { return len(k.PatchesJson6902) }},
	"ReplicaCountTransformer":        {"replicas", func(k *types.Kustomization) int { return len(k.Replicas) }},
	"ImageTagTransformer":            {name: "images"},
	"PatchStrategicMergeTransformer": {name: "patchesStrategicMerge"},
	"ReplacementTransformer":         {name: "replacements"},
	"NamespaceTransformer":           {name: "namespace"},
	"PrefixTransformer":              {name: "namePrefix"},
	"SuffixTransformer":              {name: "nameSuffix"},
	"LabelTransformer":               {name: "labels"},
	"AnnotationsTransformer":         {name: "commonAnnotations"},
}

func (b *Build) newStep(kind string, helpers *resmap.PluginHelpers, config []byte) *Step {
	b.observer.Resumed()
	s := &Step{Kind: kind, Layer: b.Plan.Layer(helpers.Loader().Root()), Config: config, build: b, Loaded: map[string]*survey.File{}}
	b.Steps, b.last = append(b.Steps, s), s
	if text := "\n" + string(config); strings.Contains(text, "\napiVersion: ") {
		s.findPlugin()
		return s
	}
	served := fields[kind]
	s.field = []any{served.name}
	if served.count != nil && served.count(&s.Layer.Spec) > 0 {
		// The entries are configured in order, and again each time that the layer is reached.
		counter := stepKey{s.Layer, kind}
		s.field = append(s.field, b.configured[counter]%served.count(&s.Layer.Spec))
		b.configured[counter]++
	}
	return s
}

func (s *Step) findPlugin() {
	var config struct{ Metadata types.ObjectMeta }
	_ = yaml.Unmarshal(s.Config, &config) // without a name, the step is placed less exactly
	s.field = []any{"transformers"}
	if s.IsGenerator() {
		s.field = []any{"generators"}
	}
	isIt := func(p survey.Plugin) bool { return p.Kind == s.Kind && p.Name == config.Metadata.Name }
	if at := slices.IndexFunc(s.Layer.Plugins, isIt); at >= 0 {
		s.plugin = &s.Layer.Plugins[at]
	}
}

func (s *Step) blame(err error) error {
	if err != nil {
		s.build.Failed = s
	}
	return err
}

// IsGenerator reports whether the step makes objects. The files that it loads are data, and are not parsed.
func (s *Step) IsGenerator() bool { return strings.HasSuffix(s.Kind, "Generator") }

// Field names the step as its kustomization does.
func (s *Step) Field() string { return s.field[0].(string) }

// Written returns the document that configures the step, if it can be read, and the path to the step in it.
func (s *Step) Written() (*manifest.Object, []any) {
	if s.plugin != nil {
		return s.build.Plan.Document(*s.plugin), nil
	}
	return s.build.Plan.Written(s.Layer), slices.Clip(s.field)
}

// Documents yields what Written returns, and then the objects of the files that the step loads.
func (s *Step) Documents() iter.Seq2[*manifest.Object, []any] {
	return func(yield func(*manifest.Object, []any) bool) {
		if document, path := s.Written(); document != nil && !yield(document, path) {
			return
		}
		for _, name := range s.Loads {
			if file := s.Loaded[name]; file != nil {
				for _, document := range s.build.Plan.Manifest(file).Objects {
					if !yield(document, nil) {
						return
					}
				}
			}
		}
	}
}

// At returns where the step has the value at a path.
func (s *Step) At(path ...any) api.Position {
	if s.plugin != nil {
		return s.build.Plan.PluginAt(*s.plugin, path...)
	}
	return s.build.Plan.At(s.Layer, slices.Concat(s.field, path)...)
}

// Mention returns where the step's configuration holds some text, or else where the step is.
func (s *Step) Mention(text string) api.Position {
	if at, found := s.Find(text); found {
		return at
	}
	return s.At()
}

// Find returns where the step's configuration holds some text.
func (s *Step) Find(text string) (api.Position, bool) {
	if document, path := s.Written(); document != nil && text != "" {
		if path, offset := findText(document.Get(path...), path, text); offset >= 0 {
			return document.Within(offset, len(text), path...), true
		}
	}
	return api.Position{}, false
}

// findText prefers a string that ends with the text to one that only holds it.
func findText(value any, path []any, text string) (best []any, offset int) {
	offset, exact := -1, false
	for below, leaf := range manifest.Leaves(value) {
		written := manifest.Text(leaf)
		ends := written == text || strings.HasSuffix(written, "="+text)
		if at := strings.Index(written, text); at >= 0 && (offset < 0 || ends && !exact) {
			best, offset, exact = manifest.Path(path).Then(below...), at, ends
			if ends {
				offset = len(written) - len(text)
			}
		}
	}
	return best, offset
}

// fence returns helpers whose loader never downloads.
func (s *Step) fence(helpers *resmap.PluginHelpers) *resmap.PluginHelpers {
	return resmap.NewPluginHelpers(loader{helpers.Loader(), s}, helpers.Validator(), helpers.ResmapFactory(), helpers.GeneralConfig())
}

type loader struct {
	ifc.Loader
	step *Step
}

func (l loader) Load(name string) (content []byte, err error) {
	s, plan := l.step, l.step.build.Plan
	s.Loads = append(s.Loads, name)
	if survey.IsDownload(name) {
		file := plan.Leave(survey.External{ID: name, Kind: survey.ExternalRemote, Suppliable: true, At: s.Mention(name)})
		s.incomplete = s.incomplete || file == nil
		if file != nil {
			s.Loaded[name], content = file, []byte(file.Content)
		}
		if !s.IsGenerator() {
			err = plan.CheckInline(string(content), func() api.Position { return s.Mention(name) })
		}
	} else {
		defer swap(&s.build.loading, s)()
		if content, err = l.Loader.Load(name); err == nil {
			s.Loaded[name] = plan.Open(s.Layer.Dir, name)
		}
	}
	if err != nil {
		return nil, err
	}
	return content, s.charge(name, content)
}
