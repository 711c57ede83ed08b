package scheduling_test

import (
	"strings"
	"testing"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/match"
	"github.com/genscope/genscope/core/internal/scheduling"
)

func fields(t *testing.T, text string) map[string]any {
	t.Helper()
	file := manifest.Read(api.NewWorkspace(api.Limits{}), api.File{Name: "in.yaml", Text: text})
	if len(file.Objects) != 1 {
		t.Fatalf("%s: %v", text, file.Diagnostics)
	}
	return file.Objects[0].Fields
}

func required(kind, terms string) string {
	return "affinity: {" + kind + ": {requiredDuringSchedulingIgnoredDuringExecution: " + terms + "}}"
}

func preferred(kind, terms string) string {
	return "affinity: {" + kind + ": {preferredDuringSchedulingIgnoredDuringExecution: " + terms + "}}"
}

func nodeTerms(terms string) string {
	return required("nodeAffinity", "{nodeSelectorTerms: "+terms+"}")
}

func spread(more string) string {
	return "topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, " + more + "}]"
}

func TestSchedule(t *testing.T) {
	const (
		web    = "labelSelector: {matchLabels: {app: web}}"
		db     = "labelSelector: {matchLabels: {app: db}}"
		byHost = "topologyKey: kubernetes.io/hostname"
		taint  = "1 node(s) had untolerated taint(s)"
		labels = "node(s) didn't match Pod's node affinity/selector"
	)
	nodes := []string{
		"metadata: {name: a, labels: {zone: x, cores: '4'}}",
		"metadata: {name: b, labels: {zone: x, cores: '16'}}",
		"metadata: {name: c, labels: {zone: z}}",
		"{metadata: {name: g}, spec: {taints: [{key: gpu, value: t4, effect: NoSchedule}]}}",
	}
	for name, c := range map[string]struct {
		spec     string
		db       string // the spec of a Pod, app=db in the namespace data if it says so, that runs on b
		replicas int
		want     string // the Nodes, then the message of the first replica that is left
		reason   string // among the last decision's
	}{
		"no rules fill the emptiest Node": {replicas: 4, want: "a c a b"},
		"a nodeSelector that no Node has": {
			spec: "nodeSelector: {disk: ssd}", want: "0/4 nodes are available: " + taint + ", 3 " + labels + ".",
			reason: "there is no disk label",
		},
		"a toleration allows, and does not attract": {spec: "tolerations: [{key: gpu, operator: Exists}]", replicas: 3, want: "a c g"},
		"a toleration of another value": {
			spec: "tolerations: [{key: gpu}]", replicas: 3, want: "a c a", reason: `its toleration is for the value ""`,
		},
		"terms are alternatives": {
			spec:     nodeTerms("[{matchExpressions: [{key: cores, operator: Gt, values: ['8']}]}, {matchExpressions: [{key: zone, operator: In, values: [z]}]}]"),
			replicas: 2, want: "c b", reason: "term 1: cores is 4, which is not greater than 8; term 2: zone is x, not z",
		},
		"an empty term": {spec: nodeTerms("[{}]"), want: "0/4 nodes are available: " + taint + ", 3 " + labels + "."},
		"a Node by name": {
			spec: nodeTerms("[{matchFields: [{key: metadata.name, operator: In, values: [g]}]}]"),
			want: "0/4 nodes are available: " + taint + ", 3 node(s) didn't satisfy plugin(s) [NodeAffinity].",
		},
		"a preference wins over emptiness": {
			spec:     preferred("nodeAffinity", "[{weight: 1, preference: {matchExpressions: [{key: zone, operator: In, values: [z]}]}}]"),
			replicas: 2, want: "c c",
		},
		"nodeName passes a NoSchedule taint by": {spec: "nodeName: g", want: "g"},
		"one replica to a Node": {
			spec: required("podAntiAffinity", "[{"+web+", "+byHost+"}]"), replicas: 4,
			want:   "a c b 0/4 nodes are available: " + taint + ", 3 node(s) didn't match pod anti-affinity rules.",
			reason: "web is on this Node, and is selected by app=web",
		},
		"anti-affinity with no selector keeps nothing apart": {spec: required("podAntiAffinity", "[{"+byHost+"}]"), replicas: 4, want: "a c a b"},
		"a preferred anti-affinity gives way": {
			spec:     preferred("podAntiAffinity", "[{weight: 9, podAffinityTerm: {"+web+", topologyKey: zone}}]"),
			replicas: 3, want: "a c a",
		},
		"affinity by zone":          {spec: required("podAffinity", "[{"+db+", topologyKey: zone}]"), replicas: 3, want: "a a b"},
		"the first of its own kind": {spec: required("podAffinity", "[{"+web+", "+byHost+"}]"), replicas: 2, want: "a a"},
		"affinity looks in its own namespace": {
			spec: required("podAffinity", "[{"+db+", "+byHost+"}]"), db: "data: true",
			want: "0/4 nodes are available: " + taint + ", 3 node(s) didn't match pod affinity rules.",
		},
		"an empty namespaceSelector looks in all": {
			spec: required("podAffinity", "[{"+db+", "+byHost+", namespaceSelector: {}}]"), db: "data: true", want: "b",
		},
		"another Pod's anti-affinity": {
			spec: "nodeSelector: {zone: x}", db: required("podAntiAffinity", "[{"+web+", topologyKey: zone}]"),
			want: "0/4 nodes are available: 1 " + labels + ", " + taint + ", 2 node(s) didn't satisfy existing pods anti-affinity rules.",
		},
		"a spread over zones":                {spec: spread(web), replicas: 6, want: "a c a c b c"},
		"a spread with no selector":          {spec: spread(""), replicas: 6, want: "a c a b c a"},
		"a spread with an empty selector":    {spec: spread("labelSelector: {}"), replicas: 6, want: "a c a b c a"},
		"a spread counts only allowed Nodes": {spec: spread(web) + ", nodeSelector: {zone: z}", replicas: 3, want: "c c c"},
		"a spread with too few domains": {
			spec: spread(web+", minDomains: 3") + ", tolerations: [{operator: Exists}]", replicas: 3,
			want: "a c 0/4 nodes are available: 1 node(s) didn't match pod topology spread constraints (missing required label), " +
				"3 node(s) didn't match pod topology spread constraints.",
		},
	} {
		t.Run(name, func(t *testing.T) {
			var all []*scheduling.Node
			for _, node := range nodes {
				all = append(all, scheduling.ReadNode(fields(t, node)))
			}
			cluster := scheduling.NewCluster(all, match.Namespaces{})
			namespace := map[bool]string{false: "shop", true: "data"}[c.db == "data: true"]
			cluster.Place(scheduling.ReadPod("db", namespace, map[string]string{"app": "db"}, fields(t, "{x: 1, "+c.db+"}")), "b")
			pod := scheduling.ReadPod("web", "shop", map[string]string{"app": "web"}, fields(t, "{x: 1, "+c.spec+"}"))
			var got, reasons []string
			var last scheduling.Decision
			for range max(c.replicas, 1) {
				last = cluster.Schedule(pod)
				cluster.Place(pod, last.Node)
				got = append(got, last.Node+last.Message)
			}
			if got := strings.Join(got, " "); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
			for _, cell := range last.Cells {
				for _, check := range cell.Checks {
					reasons = append(reasons, check.Reason)
				}
			}
			if all := strings.Join(reasons, "\n"); !strings.Contains(all, c.reason) {
				t.Errorf("no %q among:\n%s", c.reason, all)
			}
		})
	}
}

func TestOnlyADaemonGoesToACordonedNode(t *testing.T) {
	cluster := scheduling.NewCluster([]*scheduling.Node{{Name: "a", Unschedulable: true}}, nil)
	pod := scheduling.ReadPod("agent", "default", nil, nil)
	if got, want := cluster.Schedule(pod).Message, "0/1 nodes are available: 1 node(s) were unschedulable."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	pod.AddDaemonTolerations()
	if d := cluster.Schedule(pod); d.Node != "a" {
		t.Errorf("got %+v", d)
	}
}
