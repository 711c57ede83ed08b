package lab

import (
	"slices"
	"strconv"
	"strings"

	"github.com/genscope/genscope/core/lab/internal/cluster"
	"github.com/genscope/genscope/core/lab/snapshot"
)

// labLook is something to see in the lab, written as its key or as KEY.NAME.
type labLook struct {
	see     func(r *labRun, name string) []string
	wording // with NAME for the name
}

type labRun struct {
	*cluster.Cluster
	state  *snapshot.State
	result *Result
}

const (
	labLooksHint = "Look at pods, unowned, pending, refused, configMaps, secrets, endpoints.SERVICE, served.SERVICE, " +
		"released.SERVICE, ports.SERVICE, replicaSets.DEPLOYMENT or env.DEPLOYMENT.VARIABLE."
	noService = "There is no Service `NAME`."
)

// The key of a look that takes a name ends in a dot.
var labLooks = map[string]labLook{
	"pods": {
		pods(func(*cluster.Object) bool { return true }),
		wording{is: "The cluster has %s", should: "have %s", counts: "Pod"},
	},
	"unowned": {
		pods(func(pod *cluster.Object) bool { return pod.Owner == nil }),
		wording{is: "That leaves %s without an owner", should: "leave %s", counts: "Pod"},
	},
	"pending": {
		pods(func(pod *cluster.Object) bool { return pod.NodeName() == "" }),
		wording{is: "That leaves %s waiting for a Node", should: "leave %s", counts: "Pod"},
	},
	"refused": {
		func(r *labRun, _ string) []string { return number(refusedSteps(r.result)) },
		wording{is: "The cluster refuses %s", should: "refuse %s", counts: "command"},
	},
	"configMaps": {
		func(r *labRun, _ string) []string { return r.state.ConfigMaps },
		wording{extra: "The ConfigMap %s should not be there.", missing: "There is no ConfigMap %s."},
	},
	"secrets": {
		func(r *labRun, _ string) []string { return r.state.Secrets },
		wording{extra: "The Secret %s should not be there.", missing: "There is no Secret %s."},
	},
	"endpoints.": {
		endpoints(func(*cluster.Object) bool { return true }),
		wording{is: "Service `NAME` sends traffic to %s", should: "send it to %s", counts: "Pod", absent: noService},
	},
	"released.": {
		endpoints((*cluster.Object).WasReleased),
		wording{is: "Of the Pods that a ReplicaSet has let go, Service `NAME` sends traffic to %s", should: "send it to %s", counts: "Pod", absent: noService},
	},
	"served.": {served, wording{
		is: "Service `NAME` sends traffic to the Pods of %s", absent: "Service `NAME` sends traffic to no Pod.",
		extra: "Service `NAME` also sends traffic to the Pods of %s.", missing: "Service `NAME` sends no traffic to the Pods of %s.",
	}},
	"ports.": {ports, wording{
		is: "Service `NAME` sends traffic to port %s of its Pods", should: "send it to %s", absent: "Service `NAME` sends traffic to no port.",
	}},
	"replicaSets.": {replicaSets, wording{
		is: "Deployment `NAME` has ReplicaSets of %s Pods", should: "have %s", absent: "There is no Deployment `NAME` with a ReplicaSet.",
	}},
	"env.": {variable, wording{
		is: "The running Pods have %s for `NAME`", should: "have %s", absent: "No running Pod has `NAME`.",
	}},
}

func findLabLook(look string) (found labLook, name string) {
	key, name, isNamed := strings.Cut(look, ".")
	if isNamed {
		key += "."
	}
	return labLooks[key], name
}

func isLabLook(look string) bool {
	found, name := findLabLook(look)
	return found.see != nil && !strings.HasSuffix(look, ".") && (!strings.HasPrefix(look, "env.") || strings.Contains(name, "."))
}

func labWording(_ *trial, look string) wording {
	found, name := findLabLook(look)
	if strings.HasPrefix(look, "env.") {
		_, name, _ = strings.Cut(name, ".")
	}
	for _, text := range []*string{&found.is, &found.extra, &found.missing, &found.absent} {
		*text = strings.Replace(*text, "NAME", name, 1)
	}
	return found.wording
}

func runLab(t *trial) observer {
	result, session, diagnostics := playScript(t.inputs, Options{Script: t.Input})
	if t.Lab = result; !t.report(diagnostics) {
		return nil
	}
	run := &labRun{session.Cluster, session.Cluster.State(false), result}
	return func(look string) []string {
		found, name := findLabLook(look)
		return found.see(run, name)
	}
}

func number(n int) []string { return []string{strconv.Itoa(n)} }

func count[T any](items []T, counts func(T) bool) int {
	return len(items) - len(slices.DeleteFunc(slices.Clone(items), counts))
}

func refusedSteps(result *Result) int {
	return count(result.Steps, func(step Step) bool { return !step.OK })
}

func pods(counts func(*cluster.Object) bool) func(*labRun, string) []string {
	return func(r *labRun, _ string) []string { return number(count(r.List(cluster.Pod), counts)) }
}

func endpoints(counts func(*cluster.Object) bool) func(*labRun, string) []string {
	return func(r *labRun, name string) []string {
		if service := r.Find(cluster.Service, name); service != nil {
			return number(count(service.Pods(), counts))
		}
		return nil
	}
}

// served names the topmost owner of each endpoint.
func served(r *labRun, name string) (owners []string) {
	if service := r.Find(cluster.Service, name); service != nil {
		for _, o := range service.Pods() {
			for o.Owner != nil {
				o = o.Owner
			}
			owners = append(owners, o.Name)
		}
	}
	return distinct(owners)
}

func ports(r *labRun, name string) (numbers []string) {
	if endpoints := r.Find(cluster.Endpoints, name); endpoints != nil {
		numbers = valuesAt(endpoints.Fields, "subsets.ports.port")
	}
	return distinct(numbers)
}

func replicaSets(r *labRun, name string) (sizes []string) {
	for _, size := range r.state.ReplicaSets[name] {
		sizes = append(sizes, strconv.Itoa(size))
	}
	return sizes
}

func variable(r *labRun, name string) []string {
	deployment, variable, _ := strings.Cut(name, ".")
	if value, exists := r.state.Env[deployment][variable]; exists {
		return []string{value}
	}
	return nil
}
