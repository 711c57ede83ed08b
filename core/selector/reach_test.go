package selector_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/selector"
)

const policies = `
- {kind: Deployment, metadata: {name: web}, spec: {template: {metadata: {labels: {app: web}}}}}
- kind: Pod
  metadata: {name: web-1, labels: {app: web, pod-template-hash: h}, ownerReferences: [{kind: ReplicaSet, name: web-h, controller: true}]}
  status: {podIP: 10.1.0.5}
- {kind: Pod, metadata: {name: db, labels: {app: db}}, spec: {containers: [{ports: [{name: sql, containerPort: 5432}]}]}}
- {kind: Pod, metadata: {name: db, namespace: test, labels: {app: db}}}
- kind: NetworkPolicy
  metadata: {name: db}
  spec:
    podSelector: {matchLabels: {app: db}}
    ingress:
      - {from: [{podSelector: {matchLabels: {app: web}}}], ports: [{port: sql}]}
      - {from: [{ipBlock: {cidr: 10.1.0.0/16, except: [10.1.9.0/24]}}], ports: [{port: 22}]}
`

func TestReach(t *testing.T) {
	for options, want := range map[selector.ReachOptions]string{
		{To: "default/db"}:                                "default/web TCP 5432, default/db all ports, test/db no ports, 10.1.0.0/16 TCP 22, 10.1.9.0/24 no ports, outside no ports",
		{To: "default/db", Limit: 2}:                      "default/web TCP 5432, default/db all ports",
		{From: "deploy/web", To: "db", Port: "80"}:        "default/web no ports, default/web TCP 80",
		{From: "web", To: "default/pod/db", Port: "sql"}:  "default/web TCP 5432",
		{From: "web-1", To: "default/db"}:                 "default/web-1 TCP 22, TCP 5432",
		{From: "app=db", To: "default/*", Port: "53/udp"}: "default/db UDP 53, default/db UDP 53, test/db UDP 53, test/db no ports",
		{From: "10.1.9.1", To: "default/db"}:              "10.1.9.1 no ports",
		{From: "10.1.8.1", To: "default/db"}:              "10.1.8.1 TCP 22",
		{From: "wbe"}:                                     "bad-endpoint Did you mean web?",
		{Port: "70000"}:                                   "bad-endpoint Write a port as 80, 53/UDP, or the name of a container's port.",
	} {
		r, diagnostics := selector.Reach.Run(workspace(policies), options)
		var got []string
		for _, d := range diagnostics {
			got = append(got, string(d.Code)+" "+d.Hint)
		}
		for i := 0; r != nil && i < len(r.Grid); i++ {
			for _, answer := range r.Grid[i] {
				got = append(got, r.Endpoints[r.Sources[i]].Name+" "+r.Connections[answer].Ports)
			}
		}
		if got := strings.Join(got, ", "); got != want {
			t.Errorf("%+v:\n got %s\nwant %s", options, got, want)
		}
	}
}

func TestReachSaysWhatItAssumed(t *testing.T) {
	pod := object("Pod", "p", "")
	byLabel := object("NetworkPolicy", "np", "ingress: [{from: [{namespaceSelector: {matchLabels: {team: a}}}]}]")
	for input, want := range map[string]api.Code{
		pod + "---\n{apiVersion: networking.k8s.io/v1, kind: Networkpolicy, metadata: {name: np}}": "unserved-version",
		pod + byLabel: selector.CodeNamespaceLabelsUnknown,
		pod + byLabel + object("Namespace", "default", ""):                     "",
		pod + object("NetworkPolicy", "np", "ingress: [{ports: [{port: 0}]}]"): selector.CodePolicyLeftOut,
		pod + object("NetworkPolicy", "np", "ingress: [{ports: [{port: 1}]}]"): "",
	} {
		var got api.Code
		_, diagnostics := selector.Reach.Run(workspace(input), selector.ReachOptions{})
		for _, d := range diagnostics {
			got += d.Code
		}
		if got != want {
			t.Errorf("got %q, want %q for\n%s", got, want, input)
		}
	}
}

func TestReachRefusesTooManyPairsButAnswersForOneSource(t *testing.T) {
	var text strings.Builder
	for i := range 2001 {
		text.WriteString(object("Pod", fmt.Sprint("p", i), ""))
	}
	w := workspace(text.String())
	if r, diagnostics := selector.Reach.Run(w, selector.ReachOptions{}); r != nil || diagnostics[0].Code != api.CodeLimitExceeded {
		t.Errorf("got %v", diagnostics)
	}
	if r, diagnostics := selector.Reach.Run(w, selector.ReachOptions{From: "p7"}); r == nil || len(r.Grid[0]) != 2002 {
		t.Errorf("got %v", diagnostics)
	}
}

func TestReachTellsAStatefulSetsPodsApartAndTakesTheLaterOfTwoPolicies(t *testing.T) {
	input := object("StatefulSet", "db", "replicas: 2") + object("NetworkPolicy", "np", "ingress: [{}]") +
		object("NetworkPolicy", "np", "podSelector: {matchLabels: {statefulset.kubernetes.io/pod-name: db-1}}")
	r, diagnostics := selector.Reach.Run(workspace(input), selector.ReachOptions{From: "outside", To: "*"})
	var got []string
	for _, pair := range r.Pairs {
		got = append(got, r.Endpoints[pair.To].Name+" "+pair.Connection.Ports)
	}
	if got := strings.Join(got, ", "); got != "db-0 all ports, db-1 no ports" {
		t.Errorf("got %s, with %v", got, diagnostics)
	}
}
