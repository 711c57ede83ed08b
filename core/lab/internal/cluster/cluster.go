// Package cluster simulates one namespace: an API server for seven kinds, their controllers, a scheduler, and a kubelet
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
	"github.com/genscope/genscope/core/internal/scheduling"
	"github.com/genscope/genscope/core/lab/snapshot"
)

// Namespace is the only one that the cluster has.
const Namespace = "default"

const (
	defaultPods  = 5000
	maxObjects   = 5000 // of each other kind
	maxWork      = 8_000_000
	bytesPerWork = 8
	keptWork     = 16 // the work of a thing that stays in memory, and goes into the picture
	stepTime     = 10 * time.Second
)

// Cluster is the objects and what has just happened to them.
type Cluster struct {
	shelves    map[*Kind]*shelf
	plainNode  *Object // the Node that the cluster began with, for as long as the user's own may take its place
	journal    journal
	step       int
	serial     int
	nodeSerial int // apart, since Pods' names come from serial
	changes    int // how often anything has changed, to tell when the controllers have settled
	settled    int // changes, when they last had
	maxPods    int
	workLeft   int
	refusal    error
}

// New returns a cluster with one plain Node, and nothing else.
func New(limits api.Limits) *Cluster {
	c := &Cluster{
		shelves:  map[*Kind]*shelf{},
		maxPods:  cmp.Or(limits.Pods, defaultPods),
		workLeft: min(maxWork, cmp.Or(limits.OutputBytes/bytesPerWork, maxWork)),
	}
	for _, kind := range Kinds {
		c.shelves[kind] = newShelf()
	}
	c.addPlainNode()
	return c
}

func (c *Cluster) all(kind *Kind) []*Object { return c.shelves[kind].all }

// Find returns an object, or nil.
func (c *Cluster) Find(kind *Kind, name string) *Object {
	if !kind.IsView() {
		return c.shelves[kind].named[name]
	}
	views := c.views(kind)
	if at := slices.IndexFunc(views, func(o *Object) bool { return o.Name == name }); at >= 0 {
		return views[at]
	}
	return nil
}

// List returns the objects of a kind, in order of name.
func (c *Cluster) List(kind *Kind) []*Object {
	if kind.IsView() {
		return byName(c.views(kind))
	}
	c.Spend(len(c.all(kind)))
	return byName(c.all(kind))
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
func (c *Cluster) Settle() []snapshot.Event {
	for _, service := range c.all(Service) {
		service.trail = []int{len(service.pods)}
	}
	for c.settled != c.changes && c.Spend(1+len(c.all(Pod))/4) {
		c.settled = c.changes
		c.evictPods()
		c.syncServices() // first, so that a Pod is seen to leave before its replacement joins
		for _, set := range c.all(ReplicaSet) {
			c.syncReplicaSet(set)
		}
		c.schedulePods()
		c.startPods()
		// A Deployment acts on its ReplicaSets' status, so it waits until that is true.
		if c.settled == c.changes {
			for _, deployment := range c.all(Deployment) {
				c.syncDeployment(deployment)
			}
		}
	}
	c.explainStandstills()
	c.step++
	return c.journal.close(c)
}

func (c *Cluster) add(kind *Kind, fields map[string]any) *Object {
	limit := maxObjects
	if kind == Pod {
		limit = c.maxPods
	}
	if len(c.all(kind)) >= limit {
		c.refuse("the lab holds at most %d %ss", limit, kind.Name)
	}
	serial := &c.serial
	if kind == Node {
		serial = &c.nodeSerial
	}
	*serial++
	o := &Object{Kind: kind, Name: manifest.Text(fields, "metadata", "name"), born: c.step, serial: *serial}
	c.shelves[kind].add(o)
	c.store(o, fields)
	return o
}

// store gives an object new fields, and works out again what follows from them.
func (c *Cluster) store(o *Object, fields map[string]any) {
	c.changes++
	o.Fields = fields
	c.shelves[o.Kind].setLabels(o, match.Labels(manifest.Map(fields, "metadata", "labels")))
	c.Spend(keptWork + 4*weigh(fields["metadata"]))
	switch o.Kind {
	case Deployment, ReplicaSet:
		o.selector, o.template = workloadSelector(o.Get("spec", "selector")), templateText(manifest.Map(fields, "spec", "template"))
		o.replicas = int(as[int64](o.Get("spec", "replicas")))
		c.SpendText(o.template)
	case Service:
		o.selector, o.namedPorts = serviceSelector(o.Get("spec", "selector")), onlyNamedPorts(o)
	case Pod:
		o.asPod, o.weight = scheduling.ReadPod(o.Name, Namespace, o.Labels, manifest.Map(fields, "spec")), 1+weigh(fields["spec"])/16
	case Node:
		o.asNode = scheduling.ReadNode(fields)
		o.asNode.Labels = o.Labels
	}
}

func (c *Cluster) remove(o *Object) {
	c.changes++
	c.Spend(1 + len(o.Labels))
	c.shelves[o.Kind].remove(o)
}

func (c *Cluster) exists(o *Object) bool { return c.Find(o.Kind, o.Name) == o }

func (c *Cluster) setOwner(o, owner *Object) {
	c.changes++
	o.wasOwned = true
	c.shelves[o.Kind].setOwner(o, owner)
}

func (c *Cluster) unowned(kind *Kind) []*Object { return c.shelves[kind].unowned }

// selected returns the objects of a kind that another's selector matches, oldest first, or only those with no owner.
func (c *Cluster) selected(by *Object, kind *Kind, onlyUnowned bool) (found []*Object) {
	among := c.shelves[kind].all
	if onlyUnowned {
		among = c.shelves[kind].unowned
	}
	for _, o := range c.shelves[kind].narrowed(among, by.selector) {
		if c.selects(by, o) && (o.Owner == nil || !onlyUnowned) {
			found = append(found, o)
		}
	}
	return found
}
