package cluster

import (
	"encoding/json"
	"fmt"
	"hash/fnv"
	"strconv"
)

const (
	hashLabel = "pod-template-hash"
	// Kubernetes makes names from these, so that none spells a word.
	nameAlphabet = "bcdfghjklmnpqrstvwxz2456789"
)

// templateText writes a Pod template so that two are equal when the Deployment controller takes them to be.
func templateText(template map[string]any) string {
	text, _ := json.Marshal(withoutEmpty(With(template, nil, "metadata", "labels", hashLabel))) // it came from JSON values
	return string(text)
}

// withoutEmpty drops what a typed object cannot tell from an absent field.
func withoutEmpty(value any) any {
	switch value := value.(type) {
	case map[string]any:
		kept := map[string]any{}
		for key, item := range value {
			if item = withoutEmpty(item); item != nil && (key != "value" || item != "") {
				kept[key] = item
			}
		}
		if len(kept) == 0 {
			return nil
		}
		return kept
	case []any:
		if len(value) == 0 {
			return nil
		}
		kept := make([]any, len(value))
		for i, item := range value {
			kept[i] = withoutEmpty(item)
		}
		return kept
	}
	return value
}

// templateHash looks like the real one, which is taken from Go structs that the lab does not have.
func templateHash(deployment *Object) string {
	hash := fnv.New32a()
	_, _ = fmt.Fprint(hash, deployment.template, deployment.collisions) // a hash cannot fail
	digits := []byte(strconv.FormatUint(uint64(hash.Sum32()), 10))
	for i, digit := range digits {
		digits[i] = nameAlphabet[int(digit)%len(nameAlphabet)]
	}
	return string(digits)
}

// podName returns a free name for a ReplicaSet's next Pod: the same one each time that the script is run.
func (c *Cluster) podName(set *Object) string {
	const longestPrefix = 58
	prefix := set.Name + "-"
	for attempt := 0; ; attempt++ {
		hash := fnv.New64a()
		_, _ = fmt.Fprint(hash, c.serial, attempt, prefix)
		name := []byte(prefix[:min(len(prefix), longestPrefix)])
		for rest, left := hash.Sum64(), 5; left > 0; rest, left = rest/uint64(len(nameAlphabet)), left-1 {
			name = append(name, nameAlphabet[rest%uint64(len(nameAlphabet))])
		}
		if c.Find(Pod, string(name)) == nil {
			return string(name)
		}
	}
}
