package field

import (
	"slices"
	"strings"
)

// Refers returns ConfigMap or Secret if a field is, by its own name or by the kind beside it, meant to name one. This
// says what the field's reader expects; which fields Kustomize rewrites is only ever learnt from the build.
func (p Path) Refers() string {
	keys := p.Keys()
	if len(keys) < 2 || slices.Contains(DataFields, keys[0]) || p.IsLabel() {
		return ""
	}
	last := keys[len(keys)-1]
	if last != "name" {
		return kindNamedBy(last)
	}
	if kind := Text(p[len(p)-1].Parent, "kind"); kind == "ConfigMap" || kind == "Secret" {
		return kind
	}
	return kindNamedBy(keys[len(keys)-2])
}

var (
	separators       = strings.NewReplacer("-", "", "_", "")
	referenceEndings = []string{"s", "name", "reference", "ref", "key"}
)

// kindNamedBy reads secretName, configMapKeyRef, imagePullSecrets and auth-secret, but not secretProviderClass.
func kindNamedBy(key string) string {
	word := separators.Replace(strings.ToLower(key))
	if strings.HasSuffix(word, "key") {
		return "" // a key in one, not its name
	}
	for _, ending := range referenceEndings {
		word = strings.TrimSuffix(word, ending)
	}
	switch {
	case strings.HasSuffix(word, "configmap"):
		return "ConfigMap"
	case strings.HasSuffix(word, "secret"), key == "credentialName", key == "certificateRefs":
		return "Secret"
	}
	return ""
}

// IsLabel reports whether the field is a label or a part of a selector.
func (p Path) IsLabel() bool {
	return slices.ContainsFunc(p, func(step Step) bool {
		return step.Key == "labels" || step.Key == "matchLabels" || step.Key == "matchExpressions" || step.Key == "selector"
	})
}
