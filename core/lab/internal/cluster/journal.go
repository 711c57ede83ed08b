package cluster

import (
	"strconv"
	"strings"

	"github.com/genscope/genscope/core/lab/snapshot"
	"github.com/genscope/genscope/internal/spelling"
)

// journal collects a step's events. A rollout repeats itself Pod by Pod, so what is alike is told once.
type journal struct {
	entries []*entry
	alike   map[snapshot.Event]*entry
	touched []*Object // what the user changed or deleted
}

type entry struct {
	snapshot.Event
	objects []*Object // named after the action
	counts  []int     // written after those, as 0 → 1 → 2
}

func (j *journal) entry(actor, action, reason string) *entry {
	event := snapshot.Event{Actor: actor, Action: action, Reason: reason}
	if j.alike == nil {
		j.alike = map[snapshot.Event]*entry{}
	}
	if j.alike[event] == nil {
		j.alike[event] = &entry{Event: event}
		j.entries = append(j.entries, j.alike[event])
	}
	return j.alike[event]
}

func (j *journal) note(actor, action, reason string, objects ...*Object) {
	e := j.entry(actor, action, reason)
	e.objects = append(e.objects, objects...)
}

func (j *journal) noteScaling(deployment, set *Object, to int, reason string) {
	e := j.entry(deployment.String(), "scaled "+set.String(), reason)
	if e.counts == nil {
		e.counts = []int{set.Replicas()}
	}
	e.counts = append(e.counts, to)
}

func (j *journal) close(c *Cluster) []snapshot.Event {
	events := make([]snapshot.Event, len(j.entries))
	for i, e := range j.entries {
		events[i] = e.Event
		if len(e.objects) > 0 {
			events[i].Action += " " + naming(e.objects)
		}
		if len(e.counts) > 0 {
			events[i].Action += ", " + arrows(e.counts)
		}
		c.SpendText(events[i].Actor + events[i].Action + e.Reason)
	}
	*j = journal{}
	return events
}

// naming writes "Pod a" or "Pods a and b", and only counts more than a few.
func naming(objects []*Object) string {
	const named = 2
	switch kind := objects[0].Kind.Name; {
	case len(objects) == 1:
		return objects[0].String()
	case len(objects) > named:
		return spelling.Count(len(objects), kind)
	default:
		return kind + "s " + spelling.List(names(objects))
	}
}

func names(objects []*Object) []string {
	list := make([]string, len(objects))
	for i, o := range objects {
		list[i] = o.Name
	}
	return list
}

func arrows(counts []int) string {
	const shown = 6
	var words []string
	for i, count := range counts {
		if i < shown-1 || i == len(counts)-1 {
			words = append(words, strconv.Itoa(count))
		} else if i == shown-1 {
			words = append(words, "…")
		}
	}
	return strings.Join(words, " → ")
}
