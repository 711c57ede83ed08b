package kinds

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/genscope/genscope/core/internal/manifest"
)

// immutable is a field that an update may not change.
type immutable struct {
	path      string // spec.selector
	shownAs   string // the API server's name for it, if that is not path
	complaint string // the API server's words, with VALUE for the new value; by default, "field is immutable"

	// free returns the paths below the field that this update may change, with * for any item. "." is all of it.
	free func(u update) string
}

// update is an object as it is stored, before and after, and the immutable field in question.
type update struct {
	before, now fields
	path        manifest.Path
}

func (u update) was(path string) any { return manifest.Get(u.before, split(path)...) }
func (u update) is(path string) any  { return manifest.Get(u.now, split(path)...) }

func split(path string) (steps manifest.Path) {
	for step := range strings.SplitSeq(path, ".") {
		if index, err := strconv.Atoi(step); err == nil {
			steps = append(steps, index)
		} else {
			steps = append(steps, step)
		}
	}
	return steps
}

// Change is a change to an immutable field.
type Change struct {
	Field     manifest.Path // the immutable field
	At        manifest.Path // the first place in it that differs
	ShownAs   string        // the API server's name for the field
	Complaint string        // the API server's words, with VALUE for the field's new value
}

// ImmutableChanges returns what the API server would refuse in an update from one [Stored] object to another.
func ImmutableChanges(before, now map[string]any) (changes []Change) {
	t := TypeOf(now)
	for _, field := range t.rule.immutable {
		u := update{before, now, split(field.path)}
		was, is := manifest.Get(before, u.path...), manifest.Get(now, u.path...)
		var free []string
		if field.free != nil {
			free = strings.Fields(field.free(u))
		}
		if slices.Contains(free, ".") {
			continue
		}
		for _, path := range free {
			was, is = without(was, split(path)), without(is, split(path))
		}
		if at, differ := t.At(u.path...).Difference(was, is); differ {
			complaint := cmp.Or(field.complaint, "Invalid value: VALUE: field is immutable")
			changes = append(changes, Change{u.path, u.path.Then(at...), cmp.Or(field.shownAs, field.path), complaint})
		}
	}
	return changes
}

// without returns a value less what is at a path, and less the maps on that path that are then empty.
func without(value any, path manifest.Path) any {
	if len(path) == 0 {
		return nil
	}
	switch value := value.(type) {
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = without(item, path[1:])
		}
		return items
	case fields:
		key, rest := path[0].(string), overlay(value, nil)
		if rest[key] = without(value[key], path[1:]); rest[key] == nil {
			delete(rest, key)
		}
		if len(rest) == 0 {
			return nil
		}
		return rest
	}
	return value
}

func freeIf(condition bool, paths string) string {
	if condition {
		return " " + paths
	}
	return ""
}

func untilSet(u update) string { return freeIf(manifest.Get(u.before, u.path...) == nil, ".") }

func untilFrozen(u update) string { return freeIf(u.was("immutable") != true, ".") }

func always(paths string) func(update) string { return func(update) string { return paths } }

// Package validation has the finer rules for these fields, such as that a toleration can be added but not removed.
func freeInPod(u update) string {
	if len(manifest.List(u.was("spec.containers"))) != len(manifest.List(u.is("spec.containers"))) {
		return "."
	}
	return "containers.*.image initContainers.*.image activeDeadlineSeconds tolerations schedulingGates" +
		freeIf(u.was("spec.schedulingGates") != nil, "nodeSelector affinity.nodeAffinity")
}

func freeInJobTemplate(u update) string {
	return freeIf(u.was("spec.suspend") == true && u.was("status.startTime") == nil,
		"metadata.labels metadata.annotations spec.nodeSelector spec.tolerations spec.schedulingGates spec.affinity.nodeAffinity")
}

func isIndexed(u update) bool { return u.is("spec.completionMode") == "Indexed" }

func freeIfIndexed(u update) string { return freeIf(isIndexed(u), ".") }

func freeInTandem(u update) string {
	return freeIf(!isIndexed(u) || u.is("spec.completions") == u.is("spec.parallelism"), ".")
}

// A claim that was applied from a file has no status. It is taken to be bound, as one that is in use is.
func freeInClaim(u update) string {
	phase := u.was("status.phase")
	isBound := phase == nil || phase == "Bound"
	size, _ := ParseQuantity(u.is("spec.resources.requests.storage")) // an invalid one is reported as such
	earlier, _ := ParseQuantity(cmp.Or(u.was("status.capacity.storage"), u.was("spec.resources.requests.storage")))
	return freeIf(u.was("spec.volumeName") == nil, "volumeName") +
		freeIf(u.was("spec.storageClassName") == nil, "storageClassName") +
		freeIf(isBound, "volumeAttributesClassName") +
		freeIf(isBound && size.Cmp(earlier) >= 0, "resources.requests.storage")
}

func freeInVolume(u update) string {
	return "capacity accessModes claimRef persistentVolumeReclaimPolicy storageClassName mountOptions volumeMode " +
		"nodeAffinity volumeAttributesClassName" +
		freeIf(u.was("spec.csi.controllerExpandSecretRef") == nil, "csi.controllerExpandSecretRef")
}

func freeAddress(u update) string {
	return freeIf(u.was("spec.type") == "ExternalName" || u.is("spec.type") == "ExternalName", ".")
}

func staysLoadBalancer(u update) bool {
	return u.was("spec.type") == "LoadBalancer" && u.is("spec.type") == "LoadBalancer"
}

func freeBalancerClass(u update) string { return freeIf(!staysLoadBalancer(u), ".") }

func freeHealthCheck(u update) string {
	const policy = "spec.externalTrafficPolicy"
	isNeeded := staysLoadBalancer(u) && u.was(policy) == "Local" && u.is(policy) == "Local"
	return freeIf(!isNeeded || u.is("spec.healthCheckNodePort") == nil, ".") // if none is named, it keeps its own
}

func freeInOrder(u update) string {
	was, is := manifest.List(u.before, u.path...), manifest.List(u.now, u.path...)
	asSet := func(items []any) []string {
		texts := make([]string, len(items))
		for i, item := range items {
			texts[i] = manifest.Text(item)
		}
		slices.Sort(texts)
		return slices.Compact(texts)
	}
	return freeIf(slices.Equal(asSet(was), asSet(is)), ".")
}
