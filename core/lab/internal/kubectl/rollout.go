package kubectl

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"github.com/genscope/genscope/core/lab/internal/cluster"
)

// eachDeployment runs act on the Deployments that the command names; refusal gives kubectl's error for another kind.
func (c *command) eachDeployment(refusal func(target) *failure, act func(*cluster.Object) error) error {
	if len(c.arguments) == 0 && !c.readsFiles() {
		return usage("required resource not specified").with(c.verb.usage())
	}
	targets, err := c.targets(c.arguments, true)
	if err != nil {
		return err
	}
	if len(targets) == 0 && len(c.failures) == 0 {
		c.println(noResources)
	}
	for _, t := range c.found(targets) {
		if t.kind != cluster.Deployment {
			c.fail(refusal(t).with("Only a Deployment has rollouts."))
		} else if c.Cluster.Refusal() == nil {
			c.fail(act(t.Object))
		}
	}
	return nil
}

func notImplemented(what string) func(target) *failure {
	return func(t target) *failure { return usage("no %s has been implemented for %q", what, t.kind.GroupKind()) }
}

// revisions returns a Deployment's ReplicaSets, the earliest revision first.
func (c *command) revisions(deployment *cluster.Object) []*cluster.Object {
	current, sets := c.Cluster.Rollout(deployment)
	if current != nil {
		sets = append(sets, current)
	}
	slices.SortStableFunc(sets, func(a, b *cluster.Object) int { return a.Revision() - b.Revision() })
	return sets
}

func history(c *command) error {
	return c.eachDeployment(notImplemented("history viewer"), func(deployment *cluster.Object) error {
		rows := [][]string{{"REVISION", "CHANGE-CAUSE"}}
		for _, set := range c.revisions(deployment) {
			cause := set.Text("metadata", "annotations", "kubernetes.io/change-cause")
			rows = append(rows, []string{strconv.Itoa(set.Revision()), cmp.Or(cause, none)})
		}
		c.println("%s ", deployment.Ref())
		c.printTable(rows, 2)
		return nil
	})
}

func restart(c *command) error {
	refusal := func(t target) *failure { return usage("%s %q restarting is not supported", t.kind.Resource(), t.name) }
	return c.eachDeployment(refusal, func(deployment *cluster.Object) error {
		if deployment.Paused() {
			return usage("%s %q can't restart paused deployment (run rollout resume first)", deployment.Kind.Resource(), deployment.Name)
		}
		now := c.Cluster.Now().Format(time.RFC3339)
		fields := cluster.With(deployment.Fields, now, "spec", "template", "metadata", "annotations", "kubectl.kubernetes.io/restartedAt")
		return c.update(deployment, fields, "restarted")
	})
}

func undo(c *command) error {
	wanted := c.number("to-revision")
	return c.eachDeployment(notImplemented("rollbacker"), func(deployment *cluster.Object) error {
		sets := c.revisions(deployment)
		at := len(sets) - 2
		if wanted != 0 {
			at = slices.IndexFunc(sets, func(set *cluster.Object) bool { return int64(set.Revision()) == wanted })
		}
		switch {
		case at < 0 && wanted != 0:
			return usage("unable to find specified revision %d in history", wanted).
				with("kubectl rollout history lists them. A revision that is returned to gets a new number.")
		case at < 0:
			return usage("no rollout history found for deployment %q", deployment.Name).
				with("Only a change to the Pod template makes a revision.")
		case deployment.Paused():
			return usage("you cannot rollback a paused deployment; resume it first with 'kubectl rollout resume' and try again")
		case c.Cluster.RollBack(deployment, sets[at]):
			c.println("%s rolled back", deployment.Ref())
		default:
			c.println("%s skipped rollback (current template already matches revision %d)", deployment.Ref(), wanted)
		}
		return nil
	})
}

// status prints where a rollout stands and does not wait, like --watch=false: in the lab, waiting changes nothing.
func status(c *command) error {
	return c.eachDeployment(notImplemented("status viewer"), func(deployment *cluster.Object) error {
		const waiting = "Waiting for deployment %q rollout to finish: "
		switch n := c.count(deployment); {
		case n.updated < deployment.Replicas():
			c.println(waiting+"%d out of %d new replicas have been updated...", deployment.Name, n.updated, deployment.Replicas())
		case n.all > n.updated:
			c.println(waiting+"%d old replicas are pending termination...", deployment.Name, n.all-n.updated)
		case n.ready < n.updated:
			c.println(waiting+"%d of %d updated replicas are available...", deployment.Name, n.ready, n.updated)
		default:
			c.println("deployment %q successfully rolled out", deployment.Name)
		}
		return nil
	})
}

// podCount is a Deployment's status.
type podCount struct{ all, updated, ready int }

func (c *command) count(deployment *cluster.Object) (n podCount) {
	current, sets := c.Cluster.Rollout(deployment)
	if current != nil {
		n.updated, sets = len(current.Pods()), append(sets, current)
	}
	for _, set := range sets {
		n.all, n.ready = n.all+len(set.Pods()), n.ready+set.ReadyPods()
	}
	return n
}
