// Package trace watches one build, and records what each step did to each object. It computes nothing itself: every
// value here was read from the library's own objects.
package trace

import (
	"maps"
	"slices"
	"strconv"

	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/genscope/genscope/core/internal/credential"
	"github.com/genscope/genscope/core/kustomize/internal/field"
	"github.com/genscope/genscope/core/kustomize/internal/library"
	"github.com/genscope/genscope/core/kustomize/internal/survey"
)

// A merge makes a new object that inherits the old one's annotations. The candidates wear this one while it happens.
const heirloom = konfig.ConfigAnnoDomain + "/genscope"

// Trace is a build with its history.
type Trace struct {
	*library.Build
	Built    []*Object // in the order of the output
	Final    []*Object // when every layer was done, even if the build then failed
	Mentions []Mention

	objects  map[*resource.Resource]*Object
	configs  []*Object
	sources  sources
	withVars map[varText]bool // the texts that held $( before vars were filled in
	merging  *Object          // generated, and not yet seen merged
	marked   []*Object        // what it may merge into
}

// Run builds a plan and watches it.
func Run(plan *survey.Plan) *Trace {
	var t *Trace
	library.Run(plan, func(b *library.Build) library.Observer {
		t = &Trace{Build: b, objects: map[*resource.Resource]*Object{}, withVars: map[varText]bool{}}
		return (*observer)(t)
	})
	if t.Err != nil {
		for _, o := range t.Final {
			if o.IsNil() {
				o.SetYNode(o.final) // the library empties the object that it fails on
			}
		}
		return t
	}
	for _, built := range t.Objects.Resources() {
		o := t.object(built)
		t.Built = append(t.Built, o)
		if o.IsConfig() {
			o.record(nil)
		}
	}
	return t
}

// object returns what is known of a resource. One not met before is still as its file has it.
func (t *Trace) object(r *resource.Resource) *Object {
	o := t.objects[r]
	if o == nil {
		o = &Object{Resource: r, Names: []string{r.GetName()}, namespace: r.GetNamespace()}
		o.Source = t.sources.claim(t.Build, r).object
		t.objects[r] = o
		if field.IsConfig(&r.RNode) {
			o.History = []Event{{State: stateOf(r)}}
			t.configs = append(t.configs, o)
		}
	}
	return o
}

// observer is a Trace as the library sees it.
type observer Trace

func (t *observer) Generated(step *library.Step, made *resource.Resource) {
	o := &Object{Resource: made, Names: []string{made.GetName()}, namespace: made.GetNamespace()}
	o.History = []Event{{Step: step, State: stateOf(made), Own: field.Values(&made.RNode), Behavior: made.Behavior()}}
	if o.namespace != "" {
		o.NamespaceBy = step
	}
	if o.History[0].Inherits() {
		t.merging = o
		for _, earlier := range t.configs {
			if slices.Contains(earlier.Names, made.GetName()) && earlier.GetKind() == made.GetKind() {
				_ = earlier.PipeE(yaml.SetAnnotation(heirloom, strconv.Itoa(len(t.marked)))) // it has metadata
				t.marked = append(t.marked, earlier)
			}
		}
	}
	t.objects[made], t.configs = o, append(t.configs, o)
}

func (t *observer) Resumed() {
	o := t.merging
	if o == nil {
		return
	}
	own := o.History[0]
	own.State = stateOf(o.Resource)
	var earlier *Object
	if index, err := strconv.Atoi(o.GetAnnotations(heirloom)[heirloom]); err == nil && index < len(t.marked) {
		earlier = t.marked[index]
		t.configs = slices.DeleteFunc(t.configs, func(other *Object) bool { return other == earlier })
	} else {
		earlier = t.sources.unseen(t.Build, o.Resource)
	}
	*o = Object{
		Resource: o.Resource, Source: earlier.Source, Names: earlier.Names, History: append(earlier.History, own),
		NamespaceBy: earlier.NamespaceBy, namespace: o.GetNamespace(),
	}
	for _, wearer := range append(t.marked, o) {
		_ = wearer.PipeE(yaml.ClearAnnotation(heirloom))
		_ = yaml.ClearEmptyAnnotations(&wearer.RNode)
	}
	t.merging, t.marked = nil, nil
}

func (t *observer) Transforming(step *library.Step, resources []*resource.Resource) {
	for _, r := range resources {
		if o := (*Trace)(t).object(r); step.IsPatch() {
			o.print = fingerprint(r.YNode())
		}
	}
}

func (t *observer) Transformed(step *library.Step, resources []*resource.Resource) {
	for _, r := range resources {
		if r.IsNilOrEmpty() {
			continue // a patch deleted it
		}
		o := (*Trace)(t).object(r)
		if name := r.GetName(); name != o.Stem() {
			o.Names = append(o.Names, name)
		}
		if namespace := r.GetNamespace(); namespace != o.namespace {
			o.namespace, o.NamespaceBy = namespace, step
		}
		if step.IsPatch() && o.print != fingerprint(r.YNode()) {
			o.patchedBy = append(o.patchedBy, step)
		}
		if o.IsConfig() {
			o.record(step)
		}
	}
}

func (t *observer) Layered(resources []*resource.Resource) {
	generated := map[string]bool{}
	for _, r := range resources {
		if o := t.objects[r]; o.IsGenerated() {
			if r.NeedHashSuffix() {
				o.Hashed = r.Copy()
			}
			for _, name := range o.Names {
				generated[name] = true
			}
		}
	}
	for _, r := range resources {
		t.Final, t.objects[r].final = append(t.Final, t.objects[r]), r.YNode()
		(*Trace)(t).noteMentions(t.objects[r], generated)
	}
}

// record adds an event if the object's content has changed. Only vars change it without a step.
func (o *Object) record(step *library.Step) {
	now, before := stateOf(o.Resource), o.Now()
	if now.Type != before.Type || now.Immutable != before.Immutable || !maps.Equal(now.Values, before.Values) {
		o.History = append(o.History, Event{Step: step, State: now})
	}
}

// Credentials returns those that the built objects hold outside Secrets.
func (t *Trace) Credentials() (found []string) {
	for _, o := range t.Built {
		if fields, err := o.Map(); err == nil && o.GetKind() != "Secret" {
			found = append(found, credential.In(fields)...)
		}
	}
	return found
}
