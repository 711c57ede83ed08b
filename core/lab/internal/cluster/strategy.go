package cluster

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/genscope/genscope/core/internal/manifest"
)

// size is what a Deployment allows itself.
type size struct {
	known                        bool
	replicas, surge, unavailable int
}

func sizeOf(deployment *Object) size {
	s := size{known: true, replicas: deployment.Replicas()}
	if rolling := manifest.Map(deployment.Fields, "spec", "strategy", "rollingUpdate"); rolling != nil {
		s.surge = share(rolling["maxSurge"], s.replicas, math.Ceil)
		s.unavailable = share(rolling["maxUnavailable"], s.replicas, math.Floor)
		if s.surge == 0 && s.unavailable == 0 {
			s.unavailable = 1 // or rounding would leave no way to begin
		}
		s.unavailable = min(s.unavailable, s.replicas)
	}
	return s
}

func (s size) most() int       { return s.replicas + s.surge }
func (s size) leastReady() int { return s.replicas - s.unavailable }

// share reads a number, or a percentage of total.
func share(value any, total int, round func(float64) float64) int {
	amount := float64(as[int64](value))
	if percent, err := strconv.Atoi(strings.TrimSuffix(as[string](value), "%")); err == nil {
		amount = round(float64(percent) * float64(total) / 100)
	}
	return int(min(max(amount, 0), math.MaxInt32))
}

func (r *rollout) asksFor() string { return fmt.Sprintf("its replicas is %d", r.deployment.Replicas()) }

func (r *rollout) recreate() {
	if old := active(r.old); len(old) > 0 {
		for _, set := range old {
			r.scale(set, 0, "with the Recreate strategy, every old Pod goes before a new one comes")
		}
		return
	}
	if r.current == nil {
		r.createCurrent()
	}
	r.scale(r.current, r.deployment.Replicas(), r.asksFor())
}

// roll takes one step of a rolling update: up if there is room, or else down.
func (r *rollout) roll() {
	if r.current == nil {
		r.createCurrent()
	}
	s, total := sizeOf(r.deployment), sum(r.all(), (*Object).Replicas)
	reason := r.asksFor()
	if len(active(r.old)) > 0 {
		reason = fmt.Sprintf("a rolling update adds new Pods while there are at most %d in all (%d + maxSurge %d)", s.most(), s.replicas, s.surge)
	}
	if r.scale(r.current, min(s.replicas, r.current.Replicas()+max(0, s.most()-total)), reason) {
		return
	}
	// New Pods that are not ready yet count against what may go.
	allowance := total - s.leastReady() - (r.current.Replicas() - r.current.ReadyPods())
	if allowance <= 0 {
		return
	}
	spare := sum(r.all(), (*Object).ReadyPods) - s.leastReady()
	for _, set := range r.old {
		unready := min(allowance, max(0, set.Replicas()-set.ReadyPods()))
		r.scale(set, set.Replicas()-unready, "old Pods that are not ready serve nobody, so they go first")
		allowance -= unready
	}
	reason = fmt.Sprintf("it removes old Pods while at least %d stay ready (%d − maxUnavailable %d)", s.leastReady(), s.replicas, s.unavailable)
	for _, set := range r.old {
		leaving := min(max(0, spare), set.Replicas())
		r.scale(set, set.Replicas()-leaving, reason)
		spare -= leaving
	}
}

// wasResized reports whether replicas has changed since the ReplicaSets were last scaled. That is dealt with before
// any change of template.
func (r *rollout) wasResized() bool {
	return slices.ContainsFunc(active(r.all()), func(set *Object) bool {
		return set.sizedFor.known && set.sizedFor.replicas != r.deployment.Replicas()
	})
}

func (r *rollout) resize() {
	switch all, running := r.all(), active(r.all()); {
	case len(all) == 0:
	case len(running) == 0:
		r.scale(all[len(all)-1], r.deployment.Replicas(), r.asksFor())
	case len(running) == 1:
		r.scale(running[0], r.deployment.Replicas(), r.asksFor())
	case r.saturated() && r.current.sizedFor.replicas == r.deployment.Replicas():
		for _, set := range r.old {
			r.scale(set, 0, "the current revision has all the Pods that it needs")
		}
	case r.deployment.Text("spec", "strategy", "type") != "Recreate":
		r.resizeInProportion(running)
	}
}

// resizeInProportion spreads a change of replicas over the ReplicaSets of an unfinished rollout.
func (r *rollout) resizeInProportion(sets []*Object) {
	s, total := sizeOf(r.deployment), sum(sets, (*Object).Replicas)
	allowed := s.most()
	if s.replicas == 0 {
		allowed = 0
	}
	left := allowed - total
	growing := left > 0
	slices.SortFunc(sets, func(a, b *Object) int {
		switch {
		case a.Replicas() != b.Replicas():
			return b.Replicas() - a.Replicas()
		case growing:
			return b.serial - a.serial
		}
		return a.serial - b.serial
	})
	targets := make([]int, len(sets))
	for i, set := range sets {
		before := set.sizedFor.most()
		if before == 0 {
			before = total
		}
		change := int(math.Round(float64(set.Replicas())*float64(allowed)/float64(before))) - set.Replicas()
		switch {
		case left == 0:
			change = 0
		case growing:
			change = min(change, left)
		default:
			change = max(change, left)
		}
		targets[i], left = set.Replicas()+change, left-change
	}
	targets[0] = max(0, targets[0]+left)
	for i, set := range sets {
		r.scale(set, targets[i], r.asksFor()+", and in the middle of a rollout its ReplicaSets share the change in proportion")
		if set.sizedFor != s {
			set.sizedFor = s
			r.changes++
		}
	}
}
