// Package cluster simulates one namespace: an API server for six kinds, the controllers that act on them, and a kubelet
// that starts a Pod as soon as its ConfigMaps and Secrets exist. Nothing in it is random or depends on the time.
package cluster

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/match"
)

// Namespace is the only one that the cluster has.
const Namespace = "default"

const (
	defaultPods  = 1000
	maxObjects   = 1000 // of each other kind
	maxWork      = 6_000_000
	bytesPerWork = 8
	keptWork     = 16 // the work of a thing that stays in memory, and goes into the picture
	stepTime     = 10 * time.Second
)

// Cluster is the objects and what has just happened to them.
type Cluster struct {
	objects map[*Kind][]*Object // oldest first
	named   map[key]*Object
	journal journal
	step    int
	serial  int
	changes int // how often anything has changed, to tell when the controllers have settled

	maxPods  int
	workLeft int
	refusal  error
}

type key struct {
	kind *Kind
	name string
}

// New returns an empty cluster.
func New(limits api.Limits) *Cluster {
	return &Cluster{
		objects:  map[*Kind][]*Object{},
		named:    map[key]*Object{},
		maxPods:  cmp.Or(limits.Pods, defaultPods),
		workLeft: min(maxWork, cmp.Or(limits.OutputBytes/bytesPerWork, maxWork)),
	}
}

// Find returns an object, or nil.
func (c *Cluster) Find(kind *Kind, name string) *Object { return c.named[key{kind, name}] }

// List returns the objects of a kind, in order of name.
func (c *Cluster) List(kind *Kind) []*Object {
	c.Spend(len(c.objects[kind]))
	return byName(c.objects[kind])
}

func byName(objects []*Object) []*Object {
	return slices.SortedFunc(slices.Values(objects), func(a, b *Object) int { return strings.Compare(a.Name, b.Name) })
}

// Age returns how long ago an object was created, on a clock that moves only from step to step.
func (c *Cluster) Age(o *Object) time.Duration { return time.Duration(c.step-o.born) * stepTime }

// Now returns the time on that clock.
func (c *Cluster) Now() time.Time {
	return time.Date(2025, time.January, 1, 9, 0, 0, 0, time.UTC).Add(time.Duration(c.step) * stepTime)
}

// Spend counts work, and reports whether the cluster is still within its limits.
func (c *Cluster) Spend(work int) bool {
	if c.workLeft -= work; c.workLeft < 0 {
		c.refuse("the script needs more work than the lab allows")
	}
	return c.refusal == nil
}

// SpendText is [Cluster.Spend] for text that is read or written.
func (c *Cluster) SpendText(text string) bool { return c.Spend(1 + len(text)/bytesPerWork) }

// Refusal says which limit the cluster is past, if any. From then on its state means nothing.
func (c *Cluster) Refusal() error { return c.refusal }

func (c *Cluster) refuse(format string, arguments ...any) {
	if c.refusal == nil {
		c.refusal = fmt.Errorf(format, arguments...)
	}
}

// Settle runs the controllers until none has anything left to do, ends the step, and returns what they did.
func (c *Cluster) Settle() []Event {
	for _, service := range c.objects[Service] {
		service.trail = []int{len(service.pods)}
	}
	for before := -1; before != c.changes && c.Spend(1); {
		before = c.changes
		c.syncServices() // first, so that a Pod is seen to leave before its replacement joins
		for _, set := range c.objects[ReplicaSet] {
			c.syncReplicaSet(set)
		}
		c.startPods()
		// A Deployment acts on its ReplicaSets' status, so it waits until that is true.
		if before == c.changes {
			for _, deployment := range c.objects[Deployment] {
				c.syncDeployment(deployment)
			}
		}
	}
	c.explainStandstills()
	c.step++
	return c.journal.close(c)
}

func (c *Cluster) add(kind *Kind, fields map[string]any, owner *Object) *Object {
	limit := maxObjects
	if kind == Pod {
		limit = c.maxPods
	}
	if len(c.objects[kind]) >= limit {
		c.refuse("the lab holds at most %d %ss", limit, kind.Name)
	}
	c.serial++
	o := &Object{Kind: kind, Name: manifest.Text(fields, "metadata", "name"), Owner: owner, born: c.step, serial: c.serial}
	c.objects[kind] = append(c.objects[kind], o)
	c.named[key{kind, o.Name}] = o
	c.store(o, fields)
	return o
}

// store gives an object new fields, and works out again what follows from them.
func (c *Cluster) store(o *Object, fields map[string]any) {
	c.changes++
	o.Fields, o.Labels = fields, match.Labels(manifest.Map(fields, "metadata", "labels"))
	c.Spend(keptWork + 4*weigh(fields["metadata"]))
	switch o.Kind {
	case Deployment, ReplicaSet:
		o.selector, o.template = workloadSelector(o.Get("spec", "selector")), templateText(manifest.Map(fields, "spec", "template"))
		c.SpendText(o.template)
	case Service:
		o.selector = serviceSelector(o.Get("spec", "selector"))
	}
}

func (c *Cluster) remove(o *Object) {
	c.changes++
	c.Spend(len(c.objects[o.Kind]) / 16)
	c.objects[o.Kind] = slices.DeleteFunc(c.objects[o.Kind], func(other *Object) bool { return other == o })
	delete(c.named, key{o.Kind, o.Name})
}

func (c *Cluster) exists(o *Object) bool { return c.Find(o.Kind, o.Name) == o }

// owned returns the objects of a kind that belong to owner, oldest first.
func (c *Cluster) owned(owner *Object, kind *Kind) (owned []*Object) {
	c.Spend(len(c.objects[kind]) / 4)
	for _, o := range c.objects[kind] {
		if o.Owner == owner {
			owned = append(owned, o)
		}
	}
	return owned
}
