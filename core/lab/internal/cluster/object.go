package cluster

import (
	"fmt"
	"maps"

	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/scheduling"
)

// Object is one thing in the cluster. Only this package changes it.
type Object struct {
	Kind *Kind
	Name string
	// Fields is the manifest as the API server holds it. Parts of it are shared, so it is replaced and never changed.
	Fields map[string]any
	Labels map[string]string
	// Owner is the controller that the object belongs to, or nil.
	Owner *Object

	applied  map[string]any // what kubectl apply last sent, if it ever did
	born     int            // the step that created it
	serial   int            // orders objects by age
	selector selector       // of a Deployment, ReplicaSet or Service

	replicas   int            // as in Fields
	collisions int            // a Deployment's count of ReplicaSet names that were taken
	stalled    string         // why a Deployment's rollout is not complete
	template   string         // a Deployment's or ReplicaSet's Pod template, as text to compare
	written    map[string]any // that template as its author wrote it
	revision   int            // of a ReplicaSet
	sizedFor   size           // the Deployment's size when it last scaled this ReplicaSet
	wasOwned   bool
	dependents byAge // what a Deployment or ReplicaSet owns

	pods       []*Object // a Service's endpoints
	portless   []*Object // the ready Pods that it selects, but that have none of its ports
	namedPorts string    // the names of its target ports, if it has no numbered one
	trail      []int     // a Service's numbers of endpoints during the step
	asNode     *scheduling.Node
	asPod      *scheduling.Pod
	node       *Object    // where a Pod is
	weight     int        // the work of one look at a Pod's spec
	started    bool       // a Pod is ready from the moment that it starts
	waiting    *obstacle  // why a Pod has not started
	stale      bool       // a Pod that started now would have another environment
	env        []envEntry // what a Pod's first container started with
}

// String returns the object as prose names it: Deployment web.
func (o *Object) String() string { return o.Kind.Name + " " + o.Name }

// Ref returns the object as kubectl names it: deployment.apps/web.
func (o *Object) Ref() string { return o.Kind.Singular() + "/" + o.Name }

// Get returns the value at a path in the manifest, or nil.
func (o *Object) Get(path ...any) any { return manifest.Get(o.Fields, path...) }

// Text returns the string at a path in the manifest, or "".
func (o *Object) Text(path ...any) string { return manifest.Text(o.Fields, path...) }

// PodSpecPath returns where a Pod's spec is in an object that has one, or nil.
func (o *Object) PodSpecPath() []string {
	switch o.Kind {
	case Pod:
		return []string{"spec"}
	case Deployment, ReplicaSet:
		return []string{"spec", "template", "spec"}
	}
	return nil
}

// PodSpec returns the spec of a Pod, or that in the template of a Deployment or ReplicaSet.
func (o *Object) PodSpec() map[string]any {
	if o.Kind == Pod {
		return manifest.Map(o.Fields, "spec")
	}
	return manifest.Map(o.Fields, "spec", "template", "spec")
}

// Replicas returns how many Pods a Deployment or ReplicaSet asks for.
func (o *Object) Replicas() int { return o.replicas }

// Revision returns a ReplicaSet's place in its Deployment's history, or 0.
func (o *Object) Revision() int { return o.revision }

// Pods returns the Pods that a ReplicaSet owns, or those that are a Service's endpoints.
func (o *Object) Pods() []*Object {
	if o.Kind == ReplicaSet {
		return o.dependents
	}
	return o.pods
}

// Ready reports whether a Pod has started.
func (o *Object) Ready() bool { return o.started }

// ReadyPods counts the ready ones among [Object.Pods].
func (o *Object) ReadyPods() (count int) {
	for _, pod := range o.Pods() {
		if pod.started {
			count++
		}
	}
	return count
}

// Selector returns the selector of a Deployment, ReplicaSet or Service as -l takes it, or "".
func (o *Object) Selector() string { return o.selector.text }

// Paused reports whether a Deployment's rollouts are on hold.
func (o *Object) Paused() bool { return o.Get("spec", "paused") == true }

// IP returns the address of a Pod or a Service.
func (o *Object) IP() string {
	network := "10.244"
	if o.Kind == Service {
		network = "10.96"
	}
	return fmt.Sprintf("%s.%d.%d", network, o.serial/250%250, o.serial%250+2)
}

// WasReleased reports whether a Pod that a ReplicaSet once owned has no owner now.
func (o *Object) WasReleased() bool { return o.wasOwned && o.Owner == nil }

// WasApplied reports whether kubectl apply has sent the object, which makes it one that can be pruned.
func (o *Object) WasApplied() bool { return o.applied != nil }

func as[T any](value any) T {
	typed, _ := value.(T)
	return typed
}

// With returns fields with value at a path, or with nothing there if value is nil. It copies only the maps on the path.
func With(fields map[string]any, value any, path ...string) map[string]any {
	changed := make(map[string]any, len(fields)+1)
	maps.Copy(changed, fields)
	switch inner := manifest.Map(fields, path[0]); {
	case len(path) > 1 && (inner != nil || value != nil):
		changed[path[0]] = With(inner, value, path[1:]...)
	case len(path) > 1:
	case value == nil:
		delete(changed, path[0])
	default:
		changed[path[0]] = value
	}
	return changed
}

func over(base, top map[string]any) map[string]any {
	maps.Copy(base, top)
	return base
}

// weigh returns the work of going over a value: one for each part of it, and more for long text.
func weigh(value any) int {
	weight := 1
	switch value := value.(type) {
	case string:
		weight += len(value) / bytesPerWork
	case []any:
		for _, item := range value {
			weight += weigh(item)
		}
	case map[string]any:
		for key, item := range value {
			weight += weigh(key) + weigh(item)
		}
	}
	return weight
}
