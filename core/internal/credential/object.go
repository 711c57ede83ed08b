package credential

import (
	"encoding/base64"
	"maps"
	"slices"
	"strings"
)

// A Hider returns what is shown for one of a Secret's values, or nil to leave the value out.
type Hider func(key string, value any) any

// Masking keeps every key, and masks every value.
func Masking(string, any) any { return Mask }

// HideSecrets returns a manifest in which every Secret, however deep, has lost its values and their copies. So has the
// template of an ExternalSecret or a SealedSecret, and the config of a listed cluster. It changes nothing in place.
func HideSecrets(value any, hide Hider) any {
	switch value := value.(type) {
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = HideSecrets(item, hide)
		}
		return items
	case map[string]any:
		return hideIn(value, hide)
	}
	return value
}

func hideIn(object map[string]any, hide Hider) map[string]any {
	kind, _ := object["kind"].(string)
	hasData := object["data"] != nil || object["stringData"] != nil
	// Without metadata or data, "kind: Secret" only refers to one.
	if strings.EqualFold(kind, "Secret") && (hasData || object["metadata"] != nil) || kind == "" && hasData && object["metadata"] != nil {
		return hideValues(object, nil, valuesOf(object), hide)
	}
	fields := make(map[string]any, len(object))
	for key, field := range object {
		switch {
		case key == "items" && kind == "SecretList":
			items, _ := HideSecrets(field, hide).([]any)
			for i, item := range items {
				if secret, isMap := item.(map[string]any); isMap {
					items[i] = hideValues(secret, nil, nil, hide)
				}
			}
			fields[key] = items
		case key == "spec" && strings.HasSuffix(kind, "Secret"):
			fields[key] = hideTemplates(field, hide)
		case key == "config" && object["server"] != nil:
			fields[key] = hideConfig(field, hide)
		default:
			fields[key] = HideSecrets(field, hide)
		}
	}
	return fields
}

// valuesOf returns those of a Secret's values, as written and as decoded, that cannot be in an annotation by chance.
func valuesOf(secret map[string]any) (values []string) {
	for _, field := range []string{"data", "stringData"} {
		data, _ := secret[field].(map[string]any)
		for key, value := range data {
			text, _ := value.(string)
			decoded, _ := base64.StdEncoding.DecodeString(text)
			for _, form := range []string{text, string(decoded)} {
				if len(form) >= 8 && !isClusterKey(key) && !isObjectName(form) && len(values) < maxFields {
					values = append(values, form)
				}
			}
		}
	}
	return values
}

func hideValues(fields map[string]any, keys, values []string, hide Hider) map[string]any {
	kept := make(map[string]any, len(fields))
	for key, value := range fields {
		at := append(slices.Clip(keys), key)
		text, _ := value.(string)
		if inner, isMap := value.(map[string]any); isMap && len(at) < 3 {
			if value = hideValues(inner, at, values, hide); len(inner) > 0 && len(value.(map[string]any)) == 0 && at[0] != "metadata" {
				continue
			}
		} else if isMap && InSecret(append(at, ""), "") || InSecret(at, text) || len(at) == 3 && containsAny(text, values...) {
			if value = hide(key, value); value == nil {
				continue
			}
		}
		kept[key] = value
	}
	return kept
}

// hideTemplates keeps the expressions that say where a value will come from.
func hideTemplates(value any, hide Hider) any {
	fields, isMap := value.(map[string]any)
	if !isMap {
		return value
	}
	kept := make(map[string]any, len(fields))
	for key, field := range fields {
		data, isData := field.(map[string]any)
		if !isData || key != "data" && key != "stringData" {
			kept[key] = hideTemplates(field, hide)
			continue
		}
		hidden := map[string]any{}
		for name, entry := range data {
			if text, _ := entry.(string); strings.Contains(text, "{{") {
				hidden[name] = masked(text, within(text))
			} else if entry = hide(name, entry); entry != nil {
				hidden[name] = entry
			}
		}
		kept[key] = hidden
	}
	return kept
}

func hideConfig(config any, hide Hider) any {
	fields, isMap := config.(map[string]any)
	if text, _ := config.(string); !isMap && containsAny(text, configFields...) {
		return hide("config", config)
	} else if !isMap {
		return config
	}
	fields = maps.Clone(fields)
	for key, value := range fields {
		if key == "password" || slices.Contains(configFields, key) {
			if fields[key] = hide(key, value); fields[key] == nil {
				delete(fields, key)
			}
		}
	}
	return fields
}
