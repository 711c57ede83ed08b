package library

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/resid"
	kyaml "sigs.k8s.io/kustomize/kyaml/utils"
	"sigs.k8s.io/kustomize/kyaml/yaml"
	configs "sigs.k8s.io/yaml"

	"github.com/genscope/genscope/core/kustomize/internal/field"
)

// Search is a target that a step looked for.
type Search struct {
	Step   *Step
	Target types.Selector
	Found  bool
	// If it was not found: the one field of Target, as it is written, without which it would select Near.
	Differs string
	Near    []Candidate
}

// Candidate is an object as it was when a step looked at it.
type Candidate struct {
	resid.ResId
	Resource *resource.Resource
}

// NameCopy is a field into which a replacement wrote the name of a ConfigMap or Secret.
type NameCopy struct {
	Step       *Step
	Kind, Name string
	Keys       []string
}

func (m meteredMap) Select(target types.Selector) ([]*resource.Resource, error) {
	selected, err := m.ResMap.Select(target)
	if err == nil {
		m.searched(target, len(selected) > 0)
	}
	return selected, err
}

func (m meteredMap) GetById(id resid.ResId) (*resource.Resource, error) { //nolint:revive,staticcheck // the library's name
	found, err := m.ResMap.GetById(id)
	if err != nil && m.step.IsPatch() {
		id.Namespace = id.EffectiveNamespace()
		m.searched(types.Selector{ResId: id}, false)
	}
	return found, err
}

// searched records a search. For one that found nothing it asks the library again, with one field left out at a time.
func (m meteredMap) searched(target types.Selector, found bool) {
	const mostExplained = 100
	b, search := m.step.build, Search{Step: m.step, Target: target, Found: found}
	defer func() { b.Searches = append(b.Searches, search) }()
	if found {
		return
	}
	if b.misses++; b.misses > mostExplained {
		return
	}
	for _, field := range []struct {
		name  string
		value *string
	}{
		{"namespace", &target.Namespace}, {"version", &target.Version}, {"group", &target.Group}, {"labelSelector", &target.LabelSelector},
		{"annotationSelector", &target.AnnotationSelector}, {"name", &target.Name}, {"kind", &target.Kind},
	} {
		if *field.value == "" {
			continue
		}
		restore := swap(field.value, "")
		near, _ := m.ResMap.Select(target) // it took the whole target without an error
		restore()
		for _, r := range near {
			search.Differs, search.Near = field.name, append(search.Near, Candidate{r.CurId(), r})
		}
		if near != nil {
			return
		}
	}
}

// noteTargets looks at the targets of a replacement that has run.
func (m meteredMap) noteTargets(one types.Replacement) {
	copied := m.copiedName(one.Source)
	for _, target := range one.Targets {
		selected, err := m.ResMap.Select(*target.Select)
		byID, idErr := types.NewTargetSelectorRegex(target)
		if err != nil || idErr != nil {
			continue
		}
		// A replacement also selects by every name in between, which Select does not.
		m.searched(*target.Select, len(selected) > 0 || slices.ContainsFunc(m.Resources(), func(r *resource.Resource) bool {
			return target.Select.LabelSelector+target.Select.AnnotationSelector == "" && slices.ContainsFunc(r.PrevIds(), byID.Selects)
		}))
		for i := 0; copied != nil && i < len(selected); i++ {
			if !byID.RejectsAny(append(selected[i].PrevIds(), selected[i].CurId())) {
				m.noteCopy(copied, selected[i], target.FieldPaths)
			}
		}
	}
}

// copiedName returns the ConfigMap or Secret whose whole name a replacement reads, or nil.
func (m meteredMap) copiedName(source *types.SourceSelector) *resource.Resource {
	if source == nil || strings.TrimPrefix(cmp.Or(source.FieldPath, "metadata.name"), ".") != "metadata.name" || source.Options != nil && source.Options.Delimiter != "" {
		return nil
	}
	for _, r := range m.Resources() {
		if field.IsConfig(&r.RNode) && slices.ContainsFunc(append(r.PrevIds(), r.CurId()), func(id resid.ResId) bool { return id.IsSelectedBy(source.ResId) }) {
			return r
		}
	}
	return nil
}

func (m meteredMap) noteCopy(source, target *resource.Resource, fieldPaths []string) {
	b, written := m.step.build, map[*yaml.Node]bool{}
	for _, fieldPath := range fieldPaths {
		if matched, err := target.Pipe(&yaml.PathMatcher{Path: kyaml.SmarterPathSplitter(fieldPath, ".")}); err == nil && matched != nil {
			for _, node := range matched.Content() {
				written[node] = true
			}
		}
	}
	field.Walk(target.YNode(), nil, func(path field.Path, node *yaml.Node) {
		if written[node] {
			b.NameCopies[target] = append(b.NameCopies[target], NameCopy{m.step, source.GetKind(), source.GetName(), path.Keys()})
		}
	})
}

// ImageSearch is an entry of images whose name stood in no object when it ran.
type ImageSearch struct {
	Step   *Step
	Name   string
	Found  bool
	Images []string // those that were there, without their tags, if it was not found
}

// noteImage looks in every field, since a configuration can add any to those that Kustomize changes.
func (s *Step) noteImage(objects []*resource.Resource) {
	var config struct{ ImageTag types.Image }
	if configs.Unmarshal(s.Config, &config) != nil {
		return
	}
	pattern, err := regexp.Compile("^" + config.ImageTag.Name + "(:|@|$)")
	if err != nil {
		return
	}
	search := ImageSearch{Step: s, Name: config.ImageTag.Name}
	prefix, _ := regexp.MustCompile(search.Name).LiteralPrefix()
	for i := 0; i < len(objects) && !search.Found; i++ {
		field.Walk(objects[i].YNode(), nil, func(path field.Path, node *yaml.Node) {
			if len(path) == 0 || path[0].Key == "metadata" || path.IsLabel() || path[len(path)-1].Key == "name" && len(path) > 4 {
				return
			}
			search.Found = search.Found || strings.HasPrefix(node.Value, prefix) && pattern.MatchString(node.Value)
			if path[len(path)-1].Key == "image" && !search.Found {
				search.Images = append(search.Images, imageTag.ReplaceAllString(node.Value, ""))
			}
		})
	}
	s.build.ImageSearches = append(s.build.ImageSearches, search)
}

var imageTag = regexp.MustCompile(`(:[^/@]*)?(@.*)?$`)
