package lint

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/genscope/genscope/core/api"
)

// These checks are the API server's. Kustomize makes none of them.

const maxConfigBytes = 1 << 20

func invalidKeys(s subject) (warnings []api.Diagnostic) {
	for _, key := range slices.Sorted(maps.Keys(s.Now().Values)) {
		problems := validation.IsConfigMapKey(key)
		if len(problems) == 0 || s.continuesValue(key) {
			continue
		}
		hint := "Rename it. For a file, write KEY=PATH."
		switch {
		case strings.HasPrefix(key, "export "):
			hint = "Remove export: Kustomize takes all that comes before the = as the key."
		case strings.TrimSpace(key) != key:
			hint = "Remove the space before the =."
		}
		problem, _, _ := strings.Cut(problems[0], " (e.g.")
		warnings = append(warnings, s.onKey(key, warn(CodeInvalidKey, s.trace.LastSetAt(s.Object, key), hint,
			"the API server will refuse the key %q: %s", s.key(key), problem)))
	}
	return warnings
}

// continuesValue reports a key that only exists because a value ran over several lines, which has its own warning.
func (s subject) continuesValue(key string) bool {
	for _, step := range s.generators() {
		if source, found := step.KeySource(key); found && source.Env != nil && source.Env.Continues {
			return true
		}
	}
	return false
}

// keysOfType lists what each type of Secret must hold: one key from each group.
var keysOfType = map[string][][]string{
	"kubernetes.io/tls":              {{"tls.crt"}, {"tls.key"}},
	"kubernetes.io/dockerconfigjson": {{".dockerconfigjson"}},
	"kubernetes.io/dockercfg":        {{".dockercfg"}},
	"kubernetes.io/ssh-auth":         {{"ssh-privatekey"}},
	"kubernetes.io/basic-auth":       {{"username", "password"}},
}

func requiredKeys(s subject) (warnings []api.Diagnostic) {
	now := s.Now()
	has := func(key string) bool { _, found := now.Values[key]; return found }
	for _, group := range keysOfType[now.Type] {
		if slices.ContainsFunc(group, has) {
			continue
		}
		at := s.trace.At(s.Object)
		if step := s.LastGenerator(); step != nil {
			at = step.At("type")
		}
		warnings = append(warnings, warn(CodeSecretKeyMissing, at,
			"A file's key is its base name. Give it the right one under files: "+group[0]+"=PATH.",
			"the API server will refuse %s, of type %s: data[%s]: Required value", s, now.Type, group[0]))
	}
	return warnings
}

func tooLarge(s subject) []api.Diagnostic {
	total, largest, largestSize := 0, "", -1
	for key, value := range s.Now().Values {
		size := len(value.Content())
		if total += size; size > largestSize || size == largestSize && key < largest {
			largest, largestSize = key, size
		}
	}
	if total <= maxConfigBytes {
		return nil
	}
	return []api.Diagnostic{s.onKey(largest, warn(CodeConfigTooLarge, s.trace.LastSetAt(s.Object, largest),
		"Its largest key is "+s.key(largest)+". Split the object, or put large files in an image or a volume.",
		"the API server will refuse %s: it holds %d bytes, and may not be more than %d bytes", s, total, maxConfigBytes))}
}
