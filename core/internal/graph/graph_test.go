package graph_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/graph"
	"github.com/genscope/genscope/core/internal/inventory"
	"github.com/genscope/genscope/core/internal/manifest"
)

func object(kind, metadata, spec string) string {
	return fmt.Sprintf("---\n{kind: %s, metadata: {name: %s}, spec: {%s}}\n", kind, metadata, spec)
}

// workload selects on a label that is its own, so that only the labels given matter.
func workload(kind, metadata, labels, podSpec string) string {
	id, _, _ := strings.Cut(metadata, ",")
	own := fmt.Sprintf("controller-uid: u%x", id)
	return object(kind, metadata, fmt.Sprintf("selector: {matchLabels: {%s}}, template: {metadata: {labels: {%[1]s, %s}}, spec: {%s}}", own, labels, podSpec))
}

func deployment(metadata, labels string) string { return workload("Deployment", metadata, labels, "") }
func service(metadata, selector string) string {
	return object("Service", metadata, "selector: {"+selector+"}")
}
func namespace(metadata string) string { return object("Namespace", metadata, "") }

func read(t *testing.T, text string) []*manifest.Object {
	t.Helper()
	file := manifest.Read(api.NewWorkspace(api.Limits{}), api.File{Name: "in.yaml", Text: text})
	if len(file.Diagnostics) > 0 {
		t.Fatalf("%v in\n%s", file.Diagnostics, text)
	}
	return file.Objects
}

func warnings(t *testing.T, text string) (lines []string) {
	t.Helper()
	_, diagnostics := graph.Build(inventory.Of(read(t, text), ""))
	for _, d := range diagnostics {
		lines = append(lines, fmt.Sprintf("%s %s: %s. %s", d.Severity, d.Code, d.Message, d.Hint))
	}
	return lines
}

func TestBlame(t *testing.T) {
	other := deployment("api", "app: api")
	served := other + service("api", "app: api")
	for name, c := range map[string]struct{ input, want string }{
		"the same name, and the value under another key": {
			other + deployment("web", "run: web") + service("web", "app: web"),
			"The nearest miss is Deployment web: there is no app label, though run is web.",
		},
		"the value under a longer key": {
			other + deployment("site", "app.kubernetes.io/name: web") + service("front", "app: web"),
			"The nearest miss is Deployment site: there is no app label, though app.kubernetes.io/name is web.",
		},
		"the name alone": {
			other + deployment("web-deployment", "app: nginx") + service("web-svc", "app: apx1"),
			"The nearest miss is Deployment web-deployment: app is nginx, not apx1.",
		},
		"the workload's name for a label": {
			other + deployment("storefront", "app: nginx") + service("public", "app: storefront"),
			"The nearest miss is Deployment storefront: app is nginx, not storefront.",
		},
		"the workload's own labels": {
			other + deployment("site, labels: {app: web}", "tier: front") + service("public", "app: web"),
			"The nearest miss is Deployment site: there is no app label. Its own labels match, but only those of its Pod template count.",
		},
		"a suffix": {
			other + deployment("site", "app: web-frontend") + service("public", "app: web") + service("api", "app: api"),
			"The nearest miss is Deployment site: app is web-frontend, not web. The resemblance is slight, so the workload meant may be missing from the input.",
		},
		"case": {
			deployment("a", "app: wet") + service("a", "app: wet") + deployment("b", "app: Web") + service("public", "app: web"),
			"The nearest miss is Deployment b: app is Web, not web (case matters).",
		},
		"the sibling is served": {
			deployment("a", "app: shard-1") + service("one", "app: shard-1") + deployment("b", "app: second") + service("two", "app: shard-2"),
			"The nearest miss is Deployment b: app is second, not shard-2. The resemblance is slight, so the workload meant may be missing from the input.",
		},
		"one label too many": {
			deployment("a", "app: cart, tier: front") + deployment("b", "app: shop") + deployment("c", "app: blog, tier: front") +
				service("public", "app: shop, tier: front"),
			"The nearest miss is Deployment b: there is no tier label.",
		},
		"two keys swapped": {
			other + deployment("site", "app: front, tier: web") + service("public", "app: web, tier: front"),
			"The nearest miss is Deployment site: app is front, not web, though tier is web; tier is web, not front, though app is front.",
		},
		"a second Service of a served workload": {
			other + deployment("web", "app: web") + service("web", "app: web") + service("web-headless", "app: wbe"),
			"The nearest miss is Deployment web: app is web, not wbe.",
		},
		"two that are as likely": {
			deployment("a", "run: web") + deployment("b", "name: web") + service("public", "app: web"),
			"The nearest miss is Deployment a: there is no app label, though run is web. Or it may be Deployment b: there is no app label, though name is web.",
		},
		"a healthy workload is not blamed": {
			served + service("db", "app: db"), "No workload there looks like the one meant, so it may be missing from the input.",
		},
		"nor is one with a longer name": {
			deployment("db-proxy", "app: db-proxy, part: shop") + service("db-proxy", "app: db-proxy") + service("db", "app: db, part: shop"),
			"No workload there looks like the one meant, so it may be missing from the input.",
		},
		"an operator's Pods": {
			other + object("Cluster", "pg", "instances: 3") + service("db", "example.com/cluster: pg"), "An operator probably makes them, for Cluster pg.",
		},
		"another namespace": {
			served + deployment("web, namespace: shop", "app: web") + service("web", "app: web"),
			"Deployment web matches, but it is in namespace shop, and a selector looks only in its own.",
		},
	} {
		if got := warnings(t, c.input); len(got) != 1 || !strings.HasSuffix(got[0], "in namespace default. "+c.want) {
			t.Errorf("%s:\n got %q\nwant %q", name, got, c.want)
		}
	}
}

func TestEachWarningHasAQuietNeighbour(t *testing.T) {
	web, gateway := deployment("web", "app: web"), deployment("gateway, namespace: edge", "app: gateway")
	policy := func(spec string) string {
		return object("NetworkPolicy", "p", "podSelector: {matchLabels: {app: web}}, "+spec)
	}
	from := func(peers string) string { return policy("ingress: [{from: [" + peers + "]}]") }
	inTemplate := func(spec string) string { return workload("Deployment", "web", "app: web", spec) }
	apart := func(selector string) string {
		return inTemplate("affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone, " + selector + "}]}}")
	}
	spread := func(selector string) string {
		return inTemplate("topologySpreadConstraints: [{topologyKey: zone, " + selector + "}]")
	}
	batch := deployment("web", "app: web, part: api") + object("Job", "sweep", "template: {metadata: {labels: {app: web}}}")
	budget := func(spec string) string {
		return object("PodDisruptionBudget", "b", "selector: {matchLabels: {app: web}}, "+spec)
	}
	hook := func(more string) string {
		return web + service("hook", "app: web") + `---
{kind: MutatingWebhookConfiguration, metadata: {name: m}, webhooks: [{name: h, clientConfig: {service: {name: hook, namespace: default}},
  rules: [{apiGroups: [""], resources: [pods], operations: [CREATE]}], ` + more + "}]}\n"
	}
	released := func(name, labels string) string {
		return object("Deployment", name, fmt.Sprintf("selector: {matchLabels: {%s}}, template: {metadata: {labels: {%[1]s}}}", labels))
	}
	monitor := func(more string) string {
		return object("ServiceMonitor", "m", "selector: {matchLabels: {app: web}}, "+more)
	}
	serving := inTemplate("containers: [{ports: [{name: http, containerPort: 8080}]}]") +
		object("Service", "web", "selector: {app: web}, ports: [{port: 80, targetPort: http}]")
	const (
		inEdge    = "namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: edge}}"
		isGateway = "podSelector: {matchLabels: {app: gateway}}"
		isDNS     = "podSelector: {matchLabels: {k8s-app: kube-dns}}"
		isWeb     = "labelSelector: {matchLabels: {app: web}}"
	)
	for name, c := range map[string]struct {
		input, code, says string
		quiet             []string
	}{
		"a dash too many": {
			web + gateway + from("{"+inEdge+"}, {"+isGateway+"}"), "warning peers-are-alternatives", "would match the Pods of Deployment gateway in edge",
			[]string{
				web + gateway + from("{"+inEdge+", "+isGateway+"}"),
				web + gateway + deployment("gateway", "app: gateway") + from("{"+inEdge+"}, {"+isGateway+"}"),
				web + from("{"+inEdge+"}, {"+isGateway+"}"),
			},
		},
		"a dash after every namespace": {
			web + from("{namespaceSelector: {}}, {"+isDNS+"}"), "warning peers-are-alternatives", "the podSelector adds nothing",
			[]string{web + gateway + from("{namespaceSelector: {}, "+isDNS+"}"), web + from("{"+inEdge+"}, {podSelector: {}}")},
		},
		"a peer with a slip": {
			web + deployment("gw", "app: gateways") + from("{"+isGateway+"}"), "warning selects-nothing", "Deployment gw: app is gateways, not gateway",
			[]string{web + from("{"+isGateway+"}"), web + from("{"+inEdge+", "+isGateway+"}")},
		},
		"a peer in another namespace": {
			web + gateway + from("{"+isGateway+"}"), "warning selects-nothing", "with no namespace selector this looks only in its own",
			[]string{web + gateway + from("{namespaceSelector: {matchLabels: {team: a}}, "+isGateway+"}")},
		},
		"a peer that is like nothing": {
			web + deployment("db", "app: db") + from("{"+isGateway+"}"), "note selects-nothing", "No workload in the input looks like",
			[]string{web + deployment("db", "app: db") + from("{ipBlock: {cidr: 10.0.0.0/8}}")},
		},
		"a namespace by a label that it lacks": {
			web + namespace("edge") + from("{namespaceSelector: {matchLabels: {name: edge}}}"), "warning selects-nothing",
			"there is no name label, though kubernetes.io/metadata.name is edge",
			[]string{
				web + namespace("edge, labels: {name: edge}") + from("{namespaceSelector: {matchLabels: {name: edge}}}"),
				web + namespace("shop") + from("{namespaceSelector: {matchLabels: {name: edge}}}"),
			},
		},
		"rules outside policyTypes": {
			web + policy("policyTypes: [Ingress], egress: [{}]"), "warning rules-without-effect", "Add Egress",
			[]string{web + policy("egress: [{}]"), web + policy("policyTypes: [Ingress], egress: []")},
		},
		"an empty egress": {
			web + policy("egress: []"), "warning rules-without-effect", "To deny all egress",
			[]string{web + policy("policyTypes: [Egress], egress: []"), web + policy("ingress: []")},
		},
		"a Service's port": {
			serving + policy("ingress: [{ports: [{port: 80}]}]"), "warning port-not-served", "give the targetPort, http",
			[]string{serving + policy("ingress: [{ports: [{port: 80}, {port: 8080}]}]"), serving + policy("ingress: [{ports: [{port: 9090}]}]")},
		},
		"a port's name": {
			serving + policy("ingress: [{ports: [{port: web}]}]"), "warning port-not-served", "the TCP port named web",
			[]string{serving + policy("ingress: [{ports: [{port: http}]}]"), serving + policy("egress: [{ports: [{port: dns}]}]")},
		},
		"an anti-affinity with a slip": {
			apart("labelSelector: {matchLabels: {name: web}}"), "warning selects-nothing", "Pod anti-affinity by zone of Deployment web selects no Pods",
			[]string{apart(isWeb), apart("labelSelector: {matchLabels: {app: postgres}}")},
		},
		"an anti-affinity with no selector": {apart(""), "warning selects-nothing", "has no labelSelector", []string{apart("labelSelector: {}")}},
		"a spread with no selector":         {spread(""), "warning spread-counts-nothing", "has no labelSelector", []string{spread(isWeb)}},
		"a spread with an empty selector": {
			spread("labelSelector: {}"), "warning spread-counts-nothing", "an empty labelSelector",
			[]string{spread("labelSelector: {}, matchLabelKeys: [app]")},
		},
		"a spread of other Pods": {
			spread("labelSelector: {matchLabels: {app: api}}"), "warning spread-counts-nothing", "app is web, not api",
			[]string{spread(isWeb + ", matchLabelKeys: [pod-template-hash]")},
		},
		"a nodeSelector with a slip": {
			inTemplate("nodeSelector: {disk: ssd}") + object("Node", "big, labels: {disktype: ssd}", ""), "warning selects-nothing", "though disktype is ssd",
			[]string{inTemplate("nodeSelector: {disk: ssd}"), inTemplate("nodeSelector: {disk: ssd}") + object("Node", "m", "")},
		},
		"a monitor of a Service with no labels": {
			web + service("web", "app: web") + monitor(""), "warning selects-nothing", "put app: web under its metadata.labels",
			[]string{web + service("web, labels: {app: web}", "app: web") + monitor(""), web + monitor(""), service("db", "") + monitor("")},
		},
		"a monitor in another namespace": {
			service("web, namespace: shop, labels: {app: web}", "") + monitor(""), "warning selects-nothing", "it is in namespace shop",
			[]string{
				service("web, namespace: shop, labels: {app: web}", "") + monitor("namespaceSelector: {any: true}"),
				service("web, namespace: shop, labels: {app: web}", "") + monitor("namespaceSelector: {matchNames: [shop]}"),
			},
		},
		"a budget over a Job": {
			batch + budget("maxUnavailable: 1"), "warning budget-needs-scale", "add part=api to the selector",
			[]string{batch + budget("minAvailable: 1"), web + budget("maxUnavailable: 1")},
		},
		"a percentage over a DaemonSet": {
			workload("DaemonSet", "logs", "app: web", "") + budget("minAvailable: 50%"), "warning budget-needs-scale", "DaemonSet logs",
			[]string{web + budget("minAvailable: 50%")},
		},
		"a webhook over its own Pods": {
			hook(""), "warning webhook-blocks-itself", "values: [default]",
			[]string{
				hook("failurePolicy: Ignore"), hook("objectSelector: {matchLabels: {inject: 'true'}}"),
				hook("namespaceSelector: {matchExpressions: [{key: kubernetes.io/metadata.name, operator: NotIn, values: [default]}]}"),
				hook("namespaceSelector: {matchExpressions: [{key: exempt, operator: DoesNotExist}]}"), // the Namespace is not available
				strings.Replace(hook(""), "[pods]", "[configmaps]", 1),
			},
		},
		"a version in a workload's selector": {
			released("web", "app: web, app.kubernetes.io/version: 1.4.2"), "warning release-label-in-selector", "the next release is refused",
			[]string{
				deployment("web", "app.kubernetes.io/version: 1.4.2"), released("web-v1", "app: web, version: v1"),
				released("web-1-4-2", "app: web, version: 1.4.2"), released("web", "app: web, version: stable"),
			},
		},
		"a build in a Service's selector": {
			deployment("web", "app: web, build: b42") + service("web", "app: web, build: b42"), "warning release-label-in-selector", "Take build out",
			[]string{deployment("blue", "app: web, build: b41") + deployment("green", "app: web, build: b42") + service("web", "app: web, build: b42")},
		},
		"a Service over two workloads": {
			deployment("worker", "app: web, role: jobs") + deployment("web", "app: web, role: http, version: '1.2'") + service("web", "app: web"),
			"warning service-spans-workloads", "add role=http to the selector, which then selects only Deployment web",
			[]string{web + service("web", "app: web")},
		},
		"only the other has a label": {
			web + deployment("canary", "app: web, track: canary") + service("web", "app: web"),
			"warning service-spans-workloads", "only track=canary parts them, which is on Deployment canary",
			[]string{web + deployment("canary", "app: web, track: canary") + service("web", "app: web, track: canary")},
		},
		"a Service alone": {
			service("web", "app: web"), "note selects-nothing", "The input has no Pods",
			[]string{deployment("web", "app: '${APP}'") + service("web", "app: web"), web + service("web", "app: '${APP}'")},
		},
	} {
		if got := warnings(t, c.input); len(got) != 1 || !strings.HasPrefix(got[0], c.code+":") || !strings.Contains(got[0], c.says) {
			t.Errorf("%s: got %q, want %s with %q", name, got, c.code, c.says)
		}
		for i, input := range c.quiet {
			if got := warnings(t, input); len(got) > 0 {
				t.Errorf("%s: neighbour %d: got %q", name, i+1, got)
			}
		}
	}
}

func TestOtherKindsOfSelector(t *testing.T) {
	const text = `
- {kind: Namespace, metadata: {name: shop, labels: {guarded: "true"}}}
- {kind: Namespace, metadata: {name: lab}}
- {kind: Pod, metadata: {name: a, labels: {app: web}}}
- {kind: Pod, metadata: {name: b, namespace: lab, labels: {app: web}}}
- {kind: ConfigMap, metadata: {name: c, labels: {app: web}}}
- kind: ValidatingWebhookConfiguration
  metadata: {name: v}
  webhooks:
    - name: h
      namespaceSelector: {matchLabels: {guarded: "true"}}
      rules: [{apiGroups: [""], resources: [pods]}]
- kind: ValidatingAdmissionPolicyBinding
  metadata: {name: p}
  spec: {matchResources: {objectSelector: {matchLabels: {app: web}}}}
- {kind: ClusterRole, metadata: {name: all, labels: {to: all}}, aggregationRule: {clusterRoleSelectors: [{matchLabels: {to: all}}, {}]}}
- {kind: ClusterRole, metadata: {name: part, labels: {to: all}}}
- {kind: PersistentVolume, metadata: {name: fast, labels: {tier: ssd}}}
- {kind: PersistentVolumeClaim, metadata: {name: data}, spec: {selector: {matchLabels: {tier: ssd}}}}
- {kind: PersistentVolumeClaim, metadata: {name: plain}}
- {apiVersion: monitoring.coreos.com/v1, kind: PodMonitor, metadata: {name: m}, spec: {selector: {}, namespaceSelector: {any: true}}}
- {apiVersion: monitoring.coreos.com/v1, kind: Prometheus, metadata: {name: k}, spec: {podMonitorSelector: {}}}
- {apiVersion: example.com/v1, kind: PodMonitor, metadata: {name: other}, spec: {selector: {}}}
`
	g, diagnostics := graph.Build(inventory.Of(read(t, text), "shop"))
	var got []string
	for _, link := range g.Links {
		got = append(got, fmt.Sprintf("%s: %s → %v", link.Title(), link.Words(), link.Selects))
	}
	want := []string{
		"namespaceSelector of webhook h of ValidatingWebhookConfiguration v: Namespaces with guarded=true → [Namespace shop]",
		"objectSelector of webhook h of ValidatingWebhookConfiguration v: no objectSelector: every object that its rules name → [Pod a]",
		"namespaceSelector of ValidatingAdmissionPolicyBinding p: no namespaceSelector: every namespace → [Namespace shop Namespace lab]",
		"objectSelector of ValidatingAdmissionPolicyBinding p: objects with app=web → [Pod b Pod a ConfigMap c]",
		"aggregation selector 1 of ClusterRole all: ClusterRoles with to=all → [ClusterRole part]",
		"aggregation selector 2 of ClusterRole all: an empty selector: every other ClusterRole → [ClusterRole part]",
		"PersistentVolumeClaim data: PersistentVolumes with tier=ssd → [PersistentVolume fast]",
		"PodMonitor m: an empty selector: every Pod in every namespace → [Pod b Pod a]",
		"serviceMonitorSelector of Prometheus k: no selector: no ServiceMonitors → []",
		"podMonitorSelector of Prometheus k: an empty selector: all PodMonitors → [PodMonitor m]",
		"ruleSelector of Prometheus k: no selector: no PrometheusRules → []",
	}
	if diff := cmp.Diff(want, got); diff != "" || len(diagnostics) > 0 {
		t.Errorf("%v (-want +got):\n%s", diagnostics, diff)
	}
}
