package graph

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/internal/inventory"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/match"
)

// rule is one place where a selector is written, and what it means there.
type rule struct {
	kinds         []string
	field         string // keys with dots between them; [] stands for each item of a list
	part          string // see [Link]; a # is the item's name or number
	target        Target
	absent, empty selection
	flat          bool // a map, not matchLabels and matchExpressions

	only     bool // the kind is there for this one selector, so its name is enough in a message
	optional bool // with no selector there is nothing to draw
	controls bool // it makes and deletes Pods
	adopts   bool // it takes over a bare Pod that matches
	quiet    bool // selecting nothing is usual, or what it selects is usually not among the manifests

	complete func(*builder, *Link) // what else the kind has to say
}

// selection is what a selector that asks for nothing comes to.
type selection struct {
	nothing bool
	meaning string
}

func everything(meaning string) selection { return selection{meaning: meaning} }
func nothing(meaning string) selection    { return selection{nothing: true, meaning: meaning} }

var (
	refusedAbsent = nothing("no selector, which the API server refuses")
	refusedEmpty  = nothing("an empty selector, which the API server refuses")
)

var rules = slices.Concat([]rule{
	{
		kinds: []string{"Service"}, field: "spec.selector", target: Pods, flat: true, complete: externalName,
		absent: nothing("no selector: no Pods, and its endpoints are managed by hand"),
		empty:  nothing("an empty selector: no Pods, and its endpoints are managed by hand"),
	},
	{
		kinds: []string{"NetworkPolicy"}, field: "spec.podSelector", target: Pods, complete: readPolicy,
		absent: everything("no podSelector: every Pod in the namespace"),
		empty:  everything("an empty podSelector: every Pod in the namespace"),
	},
	{
		kinds: []string{"PodDisruptionBudget"}, field: "spec.selector", target: Pods,
		absent: nothing("no selector: no Pods"), empty: everything("an empty selector: every Pod in the namespace"),
	},
	{
		kinds: []string{"Deployment", "StatefulSet"}, field: "spec.selector", target: Pods, controls: true,
		absent: refusedAbsent, empty: refusedEmpty,
	},
	{
		kinds: []string{"ReplicaSet", "DaemonSet"}, field: "spec.selector", target: Pods, controls: true, adopts: true,
		absent: refusedAbsent, empty: refusedEmpty,
	},
	{
		kinds: []string{"ReplicationController"}, field: "spec.selector", target: Pods, flat: true, controls: true, adopts: true,
		absent: refusedAbsent, empty: refusedEmpty, complete: templateLabels,
	},
	{
		kinds: []string{"Job"}, field: "spec.selector", target: Pods, controls: true, complete: generatedSelector,
		absent: refusedAbsent, empty: everything("an empty manual selector: every Pod in the namespace"),
	},
	{
		kinds: []string{"ServiceMonitor"}, field: "spec.selector", part: "selector", only: true, target: Services,
		absent: refusedAbsent, empty: everything("an empty selector: every Service"), complete: monitoredNamespaces,
	},
	{
		kinds: []string{"PodMonitor"}, field: "spec.selector", part: "selector", only: true, target: Pods,
		absent: refusedAbsent, empty: everything("an empty selector: every Pod"), complete: monitoredNamespaces,
	},
	prometheusRule("serviceMonitor", "ServiceMonitors"),
	prometheusRule("podMonitor", "PodMonitors"),
	prometheusRule("rule", "PrometheusRules"),
	{
		kinds: []string{"ClusterRole"}, field: "aggregationRule.clusterRoleSelectors.[]", part: "aggregation selector #",
		target: "ClusterRoles", empty: everything("an empty selector: every other ClusterRole"), optional: true, complete: notItself,
	},
	{
		kinds: []string{"PersistentVolumeClaim"}, field: "spec.selector", part: "selector", only: true,
		target: "PersistentVolumes", empty: everything("an empty selector: any volume"), optional: true, complete: clusterWide,
	},
	{
		kinds: []string{"StatefulSet"}, field: "spec.volumeClaimTemplates.[].spec.selector", part: "claim #",
		target: "PersistentVolumes", empty: everything("an empty selector: any volume"), optional: true, complete: clusterWide,
	},
},
	admissionRules("webhooks.[]", " of webhook #", "ValidatingWebhookConfiguration", "MutatingWebhookConfiguration"),
	admissionRules("spec.matchConstraints", "", "ValidatingAdmissionPolicy", "MutatingAdmissionPolicy"),
	admissionRules("spec.matchResources", "", "ValidatingAdmissionPolicyBinding", "MutatingAdmissionPolicyBinding"),
)

func prometheusRule(prefix string, target Target) rule {
	return rule{
		kinds: []string{"Prometheus", "PrometheusAgent"}, field: "spec." + prefix + "Selector", part: prefix + "Selector", target: target,
		absent: nothing("no selector: no " + string(target)), empty: everything("an empty selector: all " + string(target)),
		complete: func(b *builder, link *Link) {
			if namespaces := match.ReadWritten(link.Object.Get("spec", prefix+"NamespaceSelector")); !namespaces.Absent {
				link.Where = match.NamespacesInWords(namespaces.Selector)
				link.scope = scope{also: func(name string) bool { return namespaces.Matches(b.namespaces.Labels(name)) }}
			}
		},
	}
}

// kindOf returns an object's kind if that is Kubernetes' own or the Prometheus operator's, and "" otherwise.
func kindOf(item inventory.Item) string {
	if version := item.Object.APIVersion(); item.Kind == "" && (version == "" || strings.Contains(version, "monitoring.coreos.com/")) {
		return item.Ref.Kind
	}
	return item.Kind
}

// SelectorPath returns where an object says which Pods it is about, or nil if its kind does not.
func SelectorPath(item inventory.Item) []any {
	for _, r := range rules {
		if r.part == "" && slices.Contains(r.kinds, item.Kind) {
			return r.places(item.Object)[0]
		}
	}
	return nil
}

func (b *builder) linksOf(item inventory.Item) (links []*Link) {
	kind := kindOf(item)
	for i := range rules {
		r := &rules[i]
		if !slices.Contains(r.kinds, kind) {
			continue
		}
		for _, field := range r.places(item.Object) {
			if value := item.Object.Get(field...); value != nil || !r.optional {
				link := r.link(item, field, r.read(value))
				if links = append(links, link); r.complete != nil {
					r.complete(b, link)
				}
			}
		}
	}
	if kind == "NetworkPolicy" {
		links = append(links, b.peerLinks(links[0])...)
	}
	if pods := b.podsOf[item.Ref.Index]; pods != nil && pods.Pods.Leads {
		links = append(links, b.templateLinks(pods)...)
	}
	return links
}

// places returns each path that the rule's field stands for in an object.
func (r *rule) places(object *manifest.Object) []manifest.Path {
	paths := []manifest.Path{nil}
	for key := range strings.SplitSeq(r.field, ".") {
		var longer []manifest.Path
		for _, path := range paths {
			if key != "[]" {
				longer = append(longer, path.Then(key))
				continue
			}
			for i := range object.List(path...) {
				longer = append(longer, path.Then(i))
			}
		}
		paths = longer
	}
	return paths
}

func (r *rule) read(value any) match.Written {
	if r.flat && value != nil {
		value = map[string]any{"matchLabels": value}
	}
	return match.ReadWritten(value)
}

// link returns a selector of the rule that looks in the object's own namespace.
func (r *rule) link(item inventory.Item, field manifest.Path, written match.Written) *Link {
	link := &Link{Item: item, Part: r.part, Field: field, Target: r.target, Selector: written.Selector, rule: r, scope: only(item.Namespace())}
	if at := slices.IndexFunc(field, func(step any) bool { _, isIndex := step.(int); return isIndex }); at >= 0 {
		holder, number := item.Object.Get(field[:at+1]...), fmt.Sprint(field[at].(int)+1)
		name := cmp.Or(manifest.Text(holder, "name"), manifest.Text(holder, "metadata", "name"), number)
		link.Part = strings.Replace(r.part, "#", name, 1)
	}
	switch {
	case written.Absent:
		link.mean(r.absent)
	case written.Invalid && isFilledInLater(item.Object.Get(field...)):
		link.mean(nothing("a selector with a variable, which is not known until it is substituted"))
	case written.Invalid:
		link.mean(nothing("an invalid selector, which the API server refuses"))
	case written.Empty():
		link.mean(r.empty)
	}
	return link
}

func (l *Link) mean(s selection) { l.Selector, l.nothing, l.Meaning = nil, s.nothing, s.meaning }

func isFilledInLater(value any) bool {
	for _, leaf := range manifest.Leaves(value) {
		if match.IsFilledInLater(manifest.Text(leaf)) {
			return true
		}
	}
	return false
}

func externalName(_ *builder, service *Link) {
	if service.Object.Text("spec", "type") == "ExternalName" {
		service.mean(nothing("type ExternalName: a DNS alias, which selects no Pods"))
	}
}

func templateLabels(_ *builder, controller *Link) {
	if labels := controller.Labels(controller.PodLabels()); len(labels) > 0 && len(controller.Object.Map(controller.Field...)) == 0 {
		controller.mean(everything("no selector: its template's labels stand in"))
		controller.Selector = match.FromMap(labels)
	}
}

func generatedSelector(_ *builder, job *Link) {
	const key = "batch.kubernetes.io/controller-uid"
	if uid, generated := job.GeneratedJobLabels()[key]; generated {
		job.mean(everything("a generated selector: its own Pods only"))
		job.Selector = match.FromMap(map[string]string{key: uid})
	}
}

func monitoredNamespaces(_ *builder, monitor *Link) {
	names := monitor.Object.List("spec", "namespaceSelector", "matchNames")
	switch {
	case monitor.Object.Get("spec", "namespaceSelector", "any") == true:
		monitor.scope, monitor.Where = everywhere, "every namespace"
	case len(names) > 0:
		monitor.scope = scope{}
		for _, name := range names {
			monitor.scope.names = append(monitor.scope.names, manifest.Text(name))
		}
		monitor.Where = namespacesByName(monitor.scope.names)
	}
}

func namespacesByName(names []string) string {
	return match.NamespacesInWords(match.Selector{match.NewRequirement(match.NamespaceNameLabel, match.In, names...)})
}

func clusterWide(_ *builder, link *Link) { link.scope = only("") }

func notItself(_ *builder, role *Link) {
	role.accepts = func(other *Subject) bool { return other.Ref.Name != role.Ref.Name }
}
