package survey

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/source"
)

// CodeBadOverride is given for an override of an Application that kustomize edit refuses.
const CodeBadOverride api.Code = "invalid-override"

// override does to the top kustomization what Argo CD's runs of kustomize edit do, in their order.
func (p *Plan) override(layer *Layer, o source.Overrides) {
	k := &layer.Spec
	k.NamePrefix, k.NameSuffix = cmp.Or(o.NamePrefix, k.NamePrefix), cmp.Or(o.NameSuffix, k.NameSuffix)
	k.Namespace = cmp.Or(o.Namespace, k.Namespace)
	err := errors.Join(setImages(k, o.Images), setReplicas(k, o.Replicas), addLabels(k, o),
		addPairs("annotation", &k.CommonAnnotations, o.CommonAnnotations, o.ForceCommonAnnotations), addPatches(k, o.Patches))
	for _, component := range o.Components {
		_, missing := p.Find(layer.Dir, component)
		if (missing == nil || !o.IgnoreMissingComponents) && !slices.Contains(k.Components, component) {
			k.Components = append(k.Components, component)
		}
	}
	if err != nil {
		p.Refusal = &api.Diagnostic{
			Severity: api.Error, Code: CodeBadOverride, Message: err.Error(),
			Related: []api.Related{{Message: "the kustomization that it edits", Position: p.Start(layer.File)}},
		}
		if strings.Contains(err.Error(), "--force") {
			p.Refusal.Hint = "Set forceCommonLabels or forceCommonAnnotations in the Application, or take the key out of one of the two."
		}
	}
	layer.served, layer.rewritten = *k, true
}

// ParseImage reads an override such as app=registry.example.com/app:1.0.
func ParseImage(text string) (types.Image, error) {
	old, reference, renames := strings.Cut(text, "=")
	if !renames {
		reference = text
	}
	var image types.Image
	name, digest, _ := strings.Cut(reference, "@")
	if colon := strings.LastIndexByte(name, ':'); colon > strings.LastIndexByte(name, '/') {
		name, image.NewTag = name[:colon], name[colon+1:]
	}
	if image.Name, image.Digest = name, digest; renames {
		image.Name, image.NewName = old, name
	}
	if name == text || strings.Count(text, "=") > 1 {
		return image, fmt.Errorf("invalid format of image %q, use one of <image>=<newimage>:<newtag>, <image>:<newtag> or <image>@<digest>", text)
	}
	return image, nil
}

func setImages(k *types.Kustomization, overrides []string) error {
	if len(overrides) == 0 {
		return nil
	}
	written := map[string]types.Image{}
	for _, image := range slices.Backward(slices.Concat(k.Images, k.ImageTags)) { //nolint:staticcheck // still read
		written[image.Name] = image
	}
	images := maps.Clone(written)
	keep := func(part *string, earlier string) {
		if *part == "*" {
			*part = earlier
		}
	}
	for _, text := range overrides {
		image, err := ParseImage(text)
		if err != nil {
			return err
		}
		keep(&image.NewName, written[image.Name].NewName)
		keep(&image.NewTag, written[image.Name].NewTag)
		keep(&image.Digest, written[image.Name].Digest)
		images[image.Name] = image
	}
	k.ImageTags = nil //nolint:staticcheck // still read
	k.Images = slices.SortedFunc(maps.Values(images), func(a, b types.Image) int { return strings.Compare(a.Name, b.Name) })
	return nil
}

func setReplicas(k *types.Kustomization, overrides []source.Replica) error {
	for _, replica := range overrides {
		count, err := strconv.ParseInt(fmt.Sprint(replica.Count), 10, 64)
		if err != nil {
			return fmt.Errorf("expected integer value for count. Received: %v", replica.Count)
		}
		k.Replicas = slices.DeleteFunc(k.Replicas, func(r types.Replica) bool { return r.Name == replica.Name })
		k.Replicas = append(k.Replicas, types.Replica{Name: replica.Name, Count: count})
	}
	return nil
}

func addPairs(noun string, to *map[string]string, pairs map[string]string, force bool) error {
	for _, key := range slices.Sorted(maps.Keys(pairs)) {
		value := pairs[key]
		if _, taken := (*to)[key]; taken && !force {
			return fmt.Errorf("%s %s already in kustomization file. Use --force to override", noun, key)
		}
		if len(value) >= 2 && value[0] == '"' && value[len(value)-1] == '"' {
			value = value[1 : len(value)-1]
		}
		if *to == nil {
			*to = map[string]string{}
		}
		(*to)[key] = value
	}
	return nil
}

func addLabels(k *types.Kustomization, o source.Overrides) error {
	if !o.LabelWithoutSelector {
		if o.LabelIncludeTemplates && len(o.CommonLabels) > 0 {
			return errors.New("--without-selector flag must be specified for --include-templates to work")
		}
		return addPairs("label", &k.CommonLabels, o.CommonLabels, o.ForceCommonLabels) //nolint:staticcheck // still written
	}
	isAlike := func(l types.Label) bool { return !l.IncludeSelectors && l.IncludeTemplates == o.LabelIncludeTemplates }
	for _, key := range slices.Sorted(maps.Keys(o.CommonLabels)) {
		at := slices.IndexFunc(k.Labels, func(l types.Label) bool {
			_, has := l.Pairs[key]
			return has && isAlike(l)
		})
		if at < 0 {
			at = slices.IndexFunc(k.Labels, isAlike)
		}
		if at < 0 {
			at, k.Labels = len(k.Labels), append(k.Labels, types.Label{IncludeTemplates: o.LabelIncludeTemplates})
		}
		if err := addPairs("label", &k.Labels[at].Pairs, map[string]string{key: o.CommonLabels[key]}, o.ForceCommonLabels); err != nil {
			return err
		}
	}
	return nil
}

func addPatches(k *types.Kustomization, patches []source.Fields) error {
	var added []types.Patch
	encoded, _ := json.Marshal(patches) // they came from JSON
	err := json.Unmarshal(encoded, &added)
	k.Patches = append(k.Patches, added...)
	return err
}
