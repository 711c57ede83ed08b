package validation

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/match"
)

// build makes an object named x from "Kind fields", in YAML's flow style.
func build(t *testing.T, text string) map[string]any {
	t.Helper()
	if text == "" {
		return nil
	}
	name, rest, _ := strings.Cut(text, " ")
	rest = strings.NewReplacer("SELECTOR", "selector: {matchLabels: {app: a}}", "TEMPLATE", "template: {metadata: {labels: {app: a}}}").Replace(rest)
	value, err := manifest.Decode("{kind: "+name+", apiVersion: '"+kinds[name].apiVersion+"', metadata: {name: x}, "+rest+"}", api.NewWorkspace(api.Limits{}).Limits())
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return value.(map[string]any)
}

func TestCheck(t *testing.T) {
	const badTerm = "{matchExpressions: [{key: a, operator: Gt, values: ['1']}]}"
	for _, c := range []struct{ previous, object, want, field string }{
		{object: "Widget spec: {selector: 5}"},
		{object: "Widget metadata: {name: x, labels: {a: 'b c'}}", want: `metadata.labels: Invalid value: "b c"`, field: "metadata.labels.a"},
		{object: "Service apiVersion: serving.knative.dev/v1, spec: {TEMPLATE}"},
		{object: "Deployment apiVersion: extensions/v1beta1", want: `no matches for kind "Deployment" in version "extensions/v1beta1"`, field: "apiVersion"},
		{object: "Pod metadata: {}", want: "name or generateName is required", field: "metadata.name"},
		{object: "Service metadata: {name: 1st}", want: "a DNS-1035 label must", field: "metadata.name"},
		{object: "Pod metadata: {name: x, annotations: {Example.com/a: 'any text'}}"},
		{object: "Pod metadata: {name: x, annotations: {'a b': c}}", want: `metadata.annotations: Invalid value: "a b"`, field: "metadata.annotations.a b"},
		{object: "Pod spec: {nodeSelector: {a: '-'}}", want: `spec.nodeSelector: Invalid value: "-"`, field: "spec.nodeSelector.a"},
		{object: "Pod spec: {affinity: {nodeAffinity: {" + requiredTerms + ": {nodeSelectorTerms: [" + badTerm + "]}}}}"},
		{
			object: "Pod spec: {affinity: {podAffinity: {" + requiredTerms + ": [{topologyKey: a, namespaceSelector: " + badTerm + "}]}}}",
			want:   "not a valid selector operator", field: "spec.affinity.podAffinity." + requiredTerms + "[0].namespaceSelector.matchExpressions[0].operator",
		},
		{object: "Pod spec: {topologySpreadConstraints: [{labelSelector: {}}]}", want: "can not be empty", field: "spec.topologySpreadConstraints[0].topologyKey"},
		{object: "DaemonSet spec: {TEMPLATE}", want: "`selector` does not match template `labels`", field: "spec.template.metadata.labels"},
		{object: "ReplicaSet spec: {selector: {}, TEMPLATE}", want: "empty selector is invalid for deployment", field: "spec.selector"},
		{object: "Deployment spec: {SELECTOR}", want: "Invalid value: null: `selector` does not match", field: "spec.template.metadata.labels"},
		{object: "Deployment spec: {selector: null, matchLabels: {}}", want: `unknown field "spec.matchLabels"`, field: "spec.matchLabels"},
		{object: "ReplicationController spec: {TEMPLATE}"},
		{object: "ReplicationController spec: {selector: {app: b}, TEMPLATE}", want: "does not match template", field: "spec.template.metadata.labels"},
		{object: "Job spec: {manualSelector: true, TEMPLATE}", want: "spec.selector: Required value", field: "spec.selector"},
		{object: "Job spec: {selector: {}, TEMPLATE}"},
		{object: "Job spec: {selector: {matchLabels: {job-name: x}}}"},
		{object: "Job metadata: {name: " + strings.Repeat("a", 64) + "}", want: "no more than 63 characters", field: "metadata.name"},
		{object: "CronJob spec: {jobTemplate: {spec: {SELECTOR, TEMPLATE}}}", want: "`selector` will be auto-generated", field: "spec.jobTemplate.spec.selector"},
		{object: "NetworkPolicy spec: {egress: [{to: [{podSelector: null}]}]}", want: "must specify a peer", field: "spec.egress[0].to[0]"},
		{object: "ConfigMap data: {'export A': '1'}", want: `data[export A]: Invalid value: "export A": a valid config key`, field: "data.export A"},
		{object: "Secret type: kubernetes.io/tls, stringData: {tls.key: k}", want: "data[tls.crt]: Required value", field: "type"},
		{object: "Secret data: {a: 'not base64'}", want: "illegal base64 data at input byte 3", field: "data.a"},

		{previous: "Deployment spec: {SELECTOR, TEMPLATE}", object: "Deployment spec: {selector: {matchLabels: {app: a}, matchExpressions: []}, TEMPLATE}"},
		{previous: "DaemonSet spec: {selector: {matchLabels: {app: b}}}", object: "DaemonSet spec: {SELECTOR, TEMPLATE}", want: "field is immutable", field: "spec.selector"},
		{previous: "StatefulSet spec: {SELECTOR, TEMPLATE}", object: "StatefulSet spec: {SELECTOR, TEMPLATE, replicas: 3, podManagementPolicy: OrderedReady}"},
		{previous: "StatefulSet spec: {SELECTOR, TEMPLATE}", object: "StatefulSet spec: {SELECTOR, TEMPLATE, serviceName: b}", want: "are forbidden", field: "spec.serviceName"},
		{previous: "Job spec: {TEMPLATE}", object: "Job spec: {TEMPLATE, parallelism: 2}"},
		{previous: "Job spec: {TEMPLATE}", object: "Job spec: {template: {}}", want: "field is immutable", field: "spec.template"},
		{previous: "Job spec: {TEMPLATE}", object: "Job spec: {manualSelector: true, SELECTOR, TEMPLATE}", want: "field is immutable", field: "spec.selector"},
		{
			previous: "Job metadata: {name: x, uid: u}, spec: {selector: {matchLabels: {" + uidLabel + ": u}}, template: {metadata: {labels: {app: a, job-name: x}}}}",
			object:   "Job spec: {TEMPLATE}",
		},
		{previous: "ConfigMap immutable: true, data: {a: b}", object: "ConfigMap immutable: true, data: {a: b}, metadata: {name: x, labels: {a: b}}"},
		{previous: "ConfigMap immutable: true", object: "ConfigMap immutable: false", want: "immutable: " + frozen, field: "immutable"},
		{previous: "Secret immutable: true, data: {a: Yg==}", object: "Secret immutable: true, stringData: {a: b}"},
		{previous: "Secret immutable: true, data: {a: Yg==}", object: "Secret immutable: true, stringData: {a: c}", want: "data: " + frozen, field: "stringData"},
		{previous: "Secret type: a", object: "Secret data: {}", want: `type: Invalid value: "Opaque": field is immutable`, field: "type"},
	} {
		switch refusal := Check(build(t, c.object), build(t, c.previous)); {
		case (refusal == nil) != (c.want == ""):
			t.Errorf("%s: got %v, want %q", c.object, refusal, c.want)
		case refusal != nil && (!strings.Contains(refusal.Problems[0].Message, c.want) || match.FormatPath(refusal.Problems[0].Field) != c.field):
			t.Errorf("%s: got %+v", c.object, refusal.Problems[0])
		}
	}
}

func TestSeveralReasonsBecomeAList(t *testing.T) {
	const want = "The Deployment \"x\" is invalid: \n* spec.selector: Required value\n" +
		"* spec.template.metadata.labels: Invalid value: {\"app\":\"a\"}: `selector` does not match template `labels`"
	if got := Check(build(t, "Deployment spec: {TEMPLATE}"), nil).Kubectl("x.yaml"); got != want {
		t.Errorf("got %s", got)
	}
}

var realTypes = []any{
	corev1.Pod{}, corev1.PodTemplate{}, corev1.Service{}, corev1.ConfigMap{}, corev1.Secret{}, corev1.ReplicationController{},
	corev1.PersistentVolumeClaim{}, appsv1.Deployment{}, appsv1.ReplicaSet{}, appsv1.StatefulSet{}, appsv1.DaemonSet{},
	batchv1.Job{}, batchv1.CronJob{}, networkingv1.NetworkPolicy{}, policyv1.PodDisruptionBudget{},
}

// The library is newer than the version followed.
var laterFields = []string{"JobSpec.scheduling"}

func TestShapesFollowTheRealTypes(t *testing.T) {
	var compare func(s *shape, real reflect.Type)
	compare = func(s *shape, real reflect.Type) {
		for real.Kind() == reflect.Pointer {
			real = real.Elem()
		}
		if s.goType != real.String() {
			t.Errorf("%s is really %s", s.goType, real)
		}
		if s.item != nil {
			compare(s.item, real.Elem())
		}
		if s.fields == nil {
			return
		}
		found := 0
		for _, field := range reflect.VisibleFields(real) {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			if name == "" || len(field.Index) > 1 && name != "kind" && name != "apiVersion" {
				continue
			}
			inner, known := s.fields[name]
			if inner != nil {
				compare(inner, field.Type)
			}
			if known {
				found++
			} else if s.complete && !slices.Contains(laterFields, real.Name()+"."+name) {
				t.Errorf("%s lacks %s", real, name)
			}
		}
		// Exported NetworkPolicies still carry an empty status, which the type no longer has.
		if found != len(s.fields) && real.Name() != "NetworkPolicy" {
			t.Errorf("%s has fields that the real type does not", real)
		}
	}
	for _, real := range realTypes {
		compare(kinds[reflect.TypeOf(real).Name()].shape, reflect.TypeOf(real))
	}
}

func FuzzCheck(f *testing.F) {
	f.Add(`{"kind":"Job","metadata":{"name":"x"},"spec":{"selector":{"matchExpressions":[{"key":"a","operator":"In"}]},"template":{}}}`, `{"spec":{"template":[]}}`)
	f.Add(`{"kind":"Secret","immutable":true,"data":{"a":"Yg=="}}`, `{"immutable":true,"data":{"a":[]}}`)
	f.Fuzz(func(t *testing.T, text, previousText string) {
		var object, previous map[string]any
		if json.Unmarshal([]byte(text), &object) != nil || json.Unmarshal([]byte(previousText), &previous) != nil {
			return
		}
		refusal := Check(object, previous)
		if again := Check(object, previous); !reflect.DeepEqual(refusal, again) {
			t.Fatalf("first %v, then %v", refusal, again)
		}
		if refusal != nil && slices.ContainsFunc(refusal.Problems, func(p Problem) bool { return p.Hint == "" || len(p.Field) == 0 }) {
			t.Fatalf("a problem lacks a hint or a place: %+v", refusal.Problems)
		}
	})
}
