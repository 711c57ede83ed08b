package cluster

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/manifest"
)

// fromExternalSecret reads the Secret that the External Secrets Operator would write.
func fromExternalSecret(object *manifest.Object) *Cluster {
	c := &Cluster{
		Source: FromExternalSecret, Secret: cmp.Or(object.Text("spec", "target", "name"), object.Name()),
		Namespace: object.Namespace(), Object: object,
		metadata: []any{"spec", "target", "template", "metadata"}, nameAt: []any{"metadata", "name"},
	}
	template := object.Map("spec", "target", "template")
	if template == nil {
		c.metadata = []any{"metadata"} // without a template the operator copies the ExternalSecret's own
	}
	c.readMetadata()
	data := object.Map("spec", "target", "template", "data")
	if len(data) == 0 || template["mergePolicy"] == "Merge" {
		for i := range object.List("spec", "data") {
			if key := object.Text("spec", "data", i, "secretKey"); key != "" {
				c.keepHidden(key, data)
			}
		}
	}
	mayHaveAnyKey := len(object.List("spec", "dataFrom")) > 0 && (len(data) == 0 || template["mergePolicy"] == "Merge") || template["templateFrom"] != nil
	if mayHaveAnyKey && c.Labels[TypeLabel] == TypeCluster {
		c.keepHidden("name", data)
		c.keepHidden("server", data)
	}
	c.keepTemplated("spec", "target", "template", "data")
	return c
}

// fromSealedSecret reads the Secret that the Sealed Secrets controller would write.
func fromSealedSecret(object *manifest.Object) *Cluster {
	c := &Cluster{
		Source: FromSealedSecret, Secret: object.Name(), Namespace: object.Namespace(), Object: object,
		metadata: []any{"spec", "template", "metadata"}, nameAt: []any{"metadata", "name"},
	}
	c.readMetadata()
	for key := range object.Map("spec", "encryptedData") {
		c.keepHidden(key, object.Map("spec", "template", "data"))
	}
	c.keepTemplated("spec", "template", "data")
	return c
}

// keepHidden notes a key whose value is kept elsewhere, unless the template gives it.
func (c *Cluster) keepHidden(key string, templated map[string]any) {
	if _, given := templated[key]; given {
		return
	}
	at := c.nameAt
	c.keep([]any{key}, "{{ }}")
	c.nameAt = at
}

func (c *Cluster) keepTemplated(path ...any) {
	data := c.Object.Map(path...)
	for _, key := range slices.Sorted(maps.Keys(data)) {
		text, _ := asText(data[key])
		c.keep(slices.Concat(path, []any{key}), text)
	}
}

// isHidden says whether a value is only known inside the cluster.
func (c *Cluster) isHidden(value string) bool {
	return isEncrypted(value) || (c.Source == FromExternalSecret || c.Source == FromSealedSecret) && strings.Contains(value, "{{")
}

// isEncrypted knows a value that SOPS has encrypted.
func isEncrypted(value string) bool { return strings.HasPrefix(value, "ENC[") }

var hiddenPart = regexp.MustCompile(`(?s)^ENC\[.*|\{\{.*\}\}|\{\{.*`)

// standIn marks a parameter as unknown, and returns its text with word in place of what is hidden. The word is valid
// in a name and in a label, so that it draws no warnings of its own.
func (c *Cluster) standIn(parameter, text, word string) string {
	c.Unknown = append(c.Unknown, parameter)
	text = strings.TrimSpace(hiddenPart.ReplaceAllLiteralString(text, word))
	if parameter == "server" && !strings.Contains(text, "://") {
		return "https://" + text
	}
	return text
}

var mentionsStandIn = regexp.MustCompile(`\bunknown\b(?:$|[^ ]| (?:which|is|for|in) )`) // and not "unknown field"

// Doubt makes a note of a diagnostic that quotes the stand-in for a value which a cluster's manifest does not show.
func (f *Fleet) Doubt(d *api.Diagnostic) (isDoubted bool) {
	if !mentionsStandIn.MatchString(d.Message) || !slices.ContainsFunc(f.Clusters, func(c *Cluster) bool { return len(c.Unknown) > 0 }) {
		return false
	}
	d.Severity, d.Fix = api.Note, nil
	d.Hint = "This may only follow from the stand-in for a cluster's hidden value. For the real one, give the output of: argocd cluster list -o yaml"
	return true
}
