package cluster

import (
	"encoding/json"
	"fmt"
	"hash/fnv"
	"slices"
	"strconv"
	"strings"

	"github.com/genscope/genscope/core/internal/kinds"
	"github.com/genscope/genscope/core/internal/manifest"
)

const (
	hashLabel = "pod-template-hash"
	// Kubernetes makes names from these, so that none spells a word.
	nameAlphabet = "bcdfghjklmnpqrstvwxz2456789"
)

// templateText writes a Pod template so that two are equal when the Deployment controller takes them to be.
func templateText(template map[string]any) string {
	text, _ := json.Marshal(templateType().Comparable(withoutHash(template))) // it came from JSON values
	return string(text)
}

func templateType() *kinds.Type { return kinds.Find("v1", "PodTemplate").Type.At("template") }

func withoutHash(template map[string]any) map[string]any {
	return With(template, nil, "metadata", "labels", hashLabel)
}

// templateHash looks like the real one, which is taken from Go structs that the lab does not have.
func templateHash(deployment *Object) string {
	text, _ := json.Marshal(hashed(withoutHash(deployment.written), deployment.Get("spec", "template")))
	hash := fnv.New32a()
	_, _ = fmt.Fprint(hash, string(text), deployment.collisions) // a hash cannot fail
	digits := []byte(strconv.FormatUint(uint64(hash.Sum32()), 10))
	for i, digit := range digits {
		digits[i] = nameAlphabet[int(digit)%len(nameAlphabet)]
	}
	return string(digits)
}

var hashedAsStored = strings.Fields(`annotations defaultMode dnsPolicy image imagePullPolicy protocol restartPolicy
	schedulerName terminationGracePeriodSeconds terminationMessagePath terminationMessagePolicy`)

// hashed returns the part of a Pod template that names are made from: what is written and not empty, and a fixed few
// stored fields. Saved scripts name Pods, so a name must not change when the API server learns another default.
func hashed(written, stored any) any {
	switch written := written.(type) {
	case map[string]any:
		kept := map[string]any{}
		for key, item := range over(over(map[string]any{}, manifest.Map(stored)), written) {
			if slices.Contains(hashedAsStored, key) {
				item = manifest.Get(stored, key)
			} else if written[key] == nil {
				continue
			}
			if item = hashed(item, manifest.Get(stored, key)); item != nil && (key != "value" || item != "") {
				kept[key] = item
			}
		}
		if len(kept) == 0 {
			return nil
		}
		return kept
	case []any:
		if len(written) == 0 {
			return nil
		}
		kept := make([]any, len(written))
		for i, item := range written {
			kept[i] = hashed(item, manifest.Get(stored, i))
		}
		return kept
	}
	return written
}

// podName returns a free name for a ReplicaSet's next Pod: the same one each time that the script is run.
func (c *Cluster) podName(set *Object) string {
	for attempt := 0; ; attempt++ {
		if name := generatedName(set.Name+"-", c.serial, attempt); c.Find(Pod, name) == nil {
			return name
		}
	}
}

func generatedName(prefix string, serial, attempt int) string {
	const longestPrefix = 58
	hash := fnv.New64a()
	_, _ = fmt.Fprint(hash, serial, attempt, prefix)
	name := []byte(prefix[:min(len(prefix), longestPrefix)])
	for rest, left := hash.Sum64(), 5; left > 0; rest, left = rest/uint64(len(nameAlphabet)), left-1 {
		name = append(name, nameAlphabet[rest%uint64(len(nameAlphabet))])
	}
	return string(name)
}
