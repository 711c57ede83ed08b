package cluster

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/credential"
	"github.com/genscope/genscope/core/internal/manifest"
)

// The codes of a Secret that the API server would refuse.
const (
	CodeSecretValueNotText api.Code = "secret-value-not-text"
	CodeInvalidSecretLabel api.Code = "invalid-secret-label"
)

// readMetadata takes the labels and annotations from the map at c.metadata.
func (c *Cluster) readMetadata() {
	c.Labels, c.Annotations = c.readTexts("labels"), c.readTexts("annotations")
	c.Credentials = credential.In(c.Annotations)
	for _, key := range slices.Sorted(maps.Keys(c.Labels)) {
		if err := CheckLabel(key, c.Labels[key]); err != nil {
			c.report(api.Warning, CodeInvalidSecretLabel, c.metadataPath("labels", key), "metadata.labels: "+err.Error(),
				"The API server refuses this Secret. An annotation can hold any text, and templates can read it too.")
		}
	}
}

func (c *Cluster) readTexts(field string) map[string]string {
	written := c.Object.Map(c.metadataPath(field)...)
	if len(written) == 0 {
		return nil
	}
	texts := make(map[string]string, len(written))
	for _, key := range slices.Sorted(maps.Keys(written)) {
		text, jsonType := asText(written[key])
		if jsonType != "" {
			c.report(api.Error, CodeSecretValueNotText, c.metadataPath(field, key),
				fmt.Sprintf("json: cannot unmarshal %s into Go struct field ObjectMeta.metadata.%s of type string", jsonType, field),
				fmt.Sprintf("Put the value of %s in quotes: YAML does not read it as text, so kubectl refuses the Secret.", key))
		}
		parameter := "metadata." + field + "." + key
		if c.drops(parameter, key, text) {
			continue
		}
		if c.isHidden(text) {
			text = c.standIn(parameter, text, "unknown")
		}
		texts[key] = c.masked(parameter, text)
	}
	return texts
}

// asText returns a value as text, and its JSON type if it was something else.
func asText(value any) (text, jsonType string) {
	switch value := value.(type) {
	case nil:
		return "", ""
	case string:
		return value, ""
	case map[string]any, []any:
		return "", manifest.JSONType(value)
	}
	return fmt.Sprint(value), manifest.JSONType(value)
}

// CheckLabel returns the API server's objection to a label, if it has one.
func CheckLabel(key, value string) error {
	if isPlainKey(key) && (value == "" || isPlainWord(value)) {
		return nil
	}
	if faults := validation.IsQualifiedName(key); len(faults) > 0 {
		return &invalidValue{key, faults[0]}
	}
	if faults := validation.IsValidLabelValue(value); len(faults) > 0 {
		return &invalidValue{value, faults[0]}
	}
	return nil
}

type invalidValue struct{ value, fault string }

func (e *invalidValue) Error() string {
	return fmt.Sprintf("Invalid value: %.300q: %s", e.value, e.fault)
}

// isPlainKey passes most keys without the cost of Kubernetes' regular expressions.
func isPlainKey(key string) bool {
	prefix, name, hasPrefix := strings.Cut(key, "/")
	if !hasPrefix {
		return isPlainWord(key)
	}
	for part := range strings.SplitSeq(prefix, ".") {
		if !isPlainWord(part) {
			return false
		}
	}
	return isPlainWord(name) && len(prefix) <= validation.DNS1123SubdomainMaxLength && strings.ToLower(prefix) == prefix && !strings.Contains(prefix, "_")
}

func isPlainWord(word string) bool {
	for i := range len(word) {
		c := word[i]
		isInside := i > 0 && i < len(word)-1
		if (c < 'a' || c > 'z') && (c < 'A' || c > 'Z') && (c < '0' || c > '9') && (!isInside || c != '-' && c != '_' && c != '.') {
			return false
		}
	}
	return word != "" && len(word) <= validation.LabelValueMaxLength
}
