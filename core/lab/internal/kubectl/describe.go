package kubectl

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/genscope/genscope/core/internal/credential"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/match"
	"github.com/genscope/genscope/core/internal/scheduling"
	"github.com/genscope/genscope/core/lab/internal/cluster"
)

// description writes lines of a name and values, which line up as kubectl describe's do.
type description struct {
	*command
	table  *tabwriter.Writer
	margin string
}

// describers write what follows an object's name, labels and annotations: the part of kubectl's lines that the lab has.
var describers = map[*cluster.Kind]func(description, *cluster.Object){
	cluster.Pod:           description.pod,
	cluster.ReplicaSet:    description.replicaSet,
	cluster.Deployment:    description.deployment,
	cluster.Service:       description.service,
	cluster.Node:          description.node,
	cluster.ConfigMap:     description.data,
	cluster.Secret:        description.data,
	cluster.Endpoints:     description.columns,
	cluster.EndpointSlice: description.columns,
}

func describe(c *command) error {
	if len(c.arguments) == 0 && !c.readsFiles() {
		return usage("You must specify the type of resource to describe.").with(c.verb.usage())
	}
	targets, err := c.targets(c.arguments, true)
	if err == nil && len(targets) == 0 && len(c.failures) == 0 {
		c.println(noResources)
	}
	for i, t := range c.found(c.byPrefix(targets)) {
		if i > 0 {
			c.println("\n")
		}
		if !c.Cluster.Spend(400) {
			break
		}
		d := description{command: c, table: tabwriter.NewWriter(c, 0, 8, 2, ' ', 0)}
		d.line("Name", t.Name)
		if t.kind.IsNamespaced() {
			d.line("Namespace", cluster.Namespace)
		}
		d.pairs("Labels", "=", t.Get("metadata", "labels"))
		d.pairs("Annotations", ": ", c.annotations(t.Object))
		if t.Owner != nil {
			d.line("Controlled By", t.Owner.Kind.Name+"/"+t.Owner.Name)
		}
		describers[t.kind](d, t.Object)
		_ = d.table.Flush() // it fails only past a limit, which ends the script
	}
	return err
}

func (c *command) annotations(o *cluster.Object) any {
	return manifest.Get(cluster.WithoutSecrets(o.Fields), "metadata", "annotations")
}

// byPrefix lets a name that no object has stand for those that start with it.
func (c *command) byPrefix(targets []target) (widened []target) {
	for _, t := range targets {
		before := len(widened)
		if t.Object == nil && t.source == "" {
			for _, o := range c.Cluster.List(t.kind) {
				if strings.HasPrefix(o.Name, t.name) {
					widened = append(widened, target{o, t.kind, o.Name, ""})
				}
			}
		}
		if len(widened) == before {
			widened = append(widened, t)
		}
	}
	return widened
}

func (d description) row(cells ...string) {
	d.Cluster.Spend(4 * len(cells))
	writeRow(d.table, slices.Concat([]string{d.margin + cells[0]}, cells[1:]))
}

// line writes a name and its values, one under another.
func (d description) line(name string, values ...string) {
	if len(values) == 0 {
		values = []string{none}
	}
	for name += ":"; len(values) > 0; name, values = "", values[1:] {
		d.row(name, cmp.Or(values[0], none))
	}
}

// section writes a heading, and returns what writes the lines under it.
func (d description) section(name string) description {
	d.row(name + ":")
	d.margin += "  "
	return d
}

func (d description) pairs(name, separator string, value any) {
	pairs := match.Labels(value)
	var lines []string
	for _, key := range slices.Sorted(maps.Keys(pairs)) {
		lines = append(lines, key+separator+credential.MaskValue(key, pairs[key]))
	}
	d.line(name, lines...)
}

func (d description) pod(pod *cluster.Object) {
	status, ip := cluster.Pending, ""
	if pod.Ready() {
		status, ip = "Running", pod.IP()
	}
	d.line("Node", pod.NodeName())
	d.line("Status", status)
	d.line("IP", ip)
	d.podSpec(pod.PodSpec())
	events := d.section("Events")
	events.row("Type", "Reason", "From", "Message")
	events.row("----", "------", "----", "-------")
	if pod.NodeName() == "" {
		events.row("Warning", "FailedScheduling", "default-scheduler", pod.Waiting())
		return
	}
	events.row("Normal", "Scheduled", "default-scheduler", fmt.Sprintf("Successfully assigned %s/%s to %s", cluster.Namespace, pod.Name, pod.NodeName()))
	if !pod.Ready() {
		events.row("Warning", "Failed", "kubelet", pod.Waiting())
	}
}

func (d description) podSpec(spec fields) {
	containers := d.section("Containers")
	for _, container := range manifest.List(spec, "containers") {
		inner := containers.section(manifest.Text(container, "name"))
		inner.line("Image", manifest.Text(container, "image"))
		var ports []string
		for _, port := range manifest.List(container, "ports") {
			text := fmt.Sprintf("%v/%v (%s)", manifest.Get(port, "containerPort"), manifest.Get(port, "protocol"), manifest.Text(port, "name"))
			ports = append(ports, strings.TrimSuffix(text, " ()"))
		}
		inner.line("Port", strings.Join(ports, ", "))
	}
	d.pairs("Node-Selectors", "=", spec["nodeSelector"])
	var tolerations []string
	for _, item := range manifest.List(spec, "tolerations") {
		text := match.Labels(item)
		line := strings.TrimSuffix(scheduling.Taint{Key: text["key"], Value: text["value"], Effect: text["effect"]}.String(), ":")
		if text["operator"] == "Exists" {
			line += " op=Exists"
		}
		tolerations = append(tolerations, strings.TrimSpace(line))
	}
	d.line("Tolerations", tolerations...)
}

func (d description) template(o *cluster.Object) {
	inner := d.section("Pod Template")
	inner.pairs("Labels", "=", o.Get("spec", "template", "metadata", "labels"))
	inner.podSpec(o.PodSpec())
}

func (d description) replicaSet(set *cluster.Object) {
	d.line("Selector", set.Selector())
	d.line("Replicas", fmt.Sprintf("%d current / %d desired", len(set.Pods()), set.Replicas()))
	d.line("Pods Status", fmt.Sprintf("%d Running / %d Waiting / 0 Succeeded / 0 Failed", set.ReadyPods(), len(set.Pods())-set.ReadyPods()))
	d.template(set)
}

func (d description) deployment(deployment *cluster.Object) {
	n := d.count(deployment)
	d.line("Selector", deployment.Selector())
	d.line("Replicas", fmt.Sprintf("%d desired | %d updated | %d total | %d available | %d unavailable",
		deployment.Replicas(), n.updated, n.all, n.ready, n.all-n.ready))
	d.line("StrategyType", deployment.Text("spec", "strategy", "type"))
	if rolling := manifest.Map(deployment.Fields, "spec", "strategy", "rollingUpdate"); rolling != nil {
		d.line("RollingUpdateStrategy", fmt.Sprintf("%v max unavailable, %v max surge", rolling["maxUnavailable"], rolling["maxSurge"]))
	}
	d.template(deployment)
	sets := func(name string, sets ...*cluster.Object) {
		var texts []string
		for _, set := range sets {
			if set != nil {
				texts = append(texts, fmt.Sprintf("%s (%d/%d replicas created)", set.Name, len(set.Pods()), set.Replicas()))
			}
		}
		d.line(name, strings.Join(texts, ", "))
	}
	current, old := d.Cluster.Rollout(deployment)
	sets("OldReplicaSets", old...)
	sets("NewReplicaSet", current)
}

func (d description) service(service *cluster.Object) {
	d.line("Selector", service.Selector())
	d.line("Type", service.Text("spec", "type"))
	d.line("IP", clusterIP(service))
	for _, port := range manifest.List(service.Fields, "spec", "ports") {
		protocol := manifest.Text(port, "protocol")
		d.line("Port", fmt.Sprintf("%s  %v/%s", cmp.Or(manifest.Text(port, "name"), unset), manifest.Get(port, "port"), protocol))
		d.line("TargetPort", fmt.Sprint(manifest.Get(port, "targetPort"), "/", protocol))
		var addresses []string
		for _, pod := range service.Pods() {
			if number := cluster.TargetPort(port, pod); number != 0 {
				addresses = append(addresses, fmt.Sprint(pod.IP(), ":", number))
			}
		}
		if d.line("Endpoints", firstFew(addresses)); !d.Cluster.Spend(4 * len(service.Pods())) {
			return
		}
	}
}

func (d description) node(node *cluster.Object) {
	d.line("Taints", node.Taints()...)
	d.line("Unschedulable", strconv.FormatBool(node.Cordoned()))
	pods := d.Cluster.PodsOn(node)
	names := []string{fmt.Sprintf("(%d in total)", len(pods))}
	for _, pod := range pods {
		names = append(names, pod.Name)
	}
	d.line("Non-terminated Pods", names...)
}

func (d description) data(o *cluster.Object) {
	if o.Kind == cluster.Secret {
		d.line("Type", o.Text("type"))
	}
	d.pairs("Data", ": ", cluster.WithoutSecrets(o.Fields)["data"])
}

// columns has what kubectl get shows.
func (d description) columns(o *cluster.Object) {
	usual, _ := columns[o.Kind](d.command, o)
	for _, cell := range usual {
		d.line(cell.header[:1]+strings.ToLower(cell.header[1:]), cell.text)
	}
}
