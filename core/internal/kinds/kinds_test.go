package kinds

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"
)

func TestScopeOf(t *testing.T) {
	for _, c := range []struct {
		group, kind string
		want        Scope
	}{
		{"", "Namespace", ClusterScoped}, {"", "Pod", Namespaced}, {"apps", "Deployment", Namespaced},
		{"extensions", "Ingress", Namespaced}, {"rbac.authorization.k8s.io", "ClusterRole", ClusterScoped},
		{"apiextensions.k8s.io", "CustomResourceDefinition", ClusterScoped}, {"resource.k8s.io", "DeviceClass", ClusterScoped},
		{"longhorn.io", "Node", UnknownScope}, {"", "Deployment", UnknownScope}, {"apps", "deployment", UnknownScope},
	} {
		if got := ScopeOf(c.group, c.kind); got != c.want {
			t.Errorf("%s/%s has scope %d, want %d", c.group, c.kind, got, c.want)
		}
	}
}

func TestAPIVersionsAreThoseServedByDefault(t *testing.T) {
	// kubectl api-versions, of kube-apiserver 1.34.3.
	want := []string{
		"admissionregistration.k8s.io/v1", "apiextensions.k8s.io/v1", "apiregistration.k8s.io/v1", "apps/v1",
		"authentication.k8s.io/v1", "authorization.k8s.io/v1", "autoscaling/v1", "autoscaling/v2", "batch/v1",
		"certificates.k8s.io/v1", "coordination.k8s.io/v1", "discovery.k8s.io/v1", "events.k8s.io/v1",
		"flowcontrol.apiserver.k8s.io/v1", "networking.k8s.io/v1", "node.k8s.io/v1", "policy/v1",
		"rbac.authorization.k8s.io/v1", "resource.k8s.io/v1", "scheduling.k8s.io/v1", "storage.k8s.io/v1", "v1",
	}
	all := APIVersions()
	isKind := func(entry string) bool { return entry[len(entry)-1] > '9' }
	if diff := cmp.Diff(want, slices.DeleteFunc(slices.Clone(all), isKind)); diff != "" {
		t.Error(diff)
	}
	if !slices.Contains(all, "apps/v1/Deployment") || slices.Contains(all, "policy/v1/Eviction") {
		t.Errorf("got %v", all)
	}
}

func TestEveryRuleNamesRealFields(t *testing.T) {
	for name, r := range rules {
		of := load().types[name]
		if of == nil {
			if len(Versions(name)) == 0 {
				t.Errorf("there is no type %s", name)
			}
			continue
		}
		for key := range r.defaults {
			if of.Field(key) == nil {
				t.Errorf("%s has no field %s", name, key)
			}
		}
		for _, field := range r.immutable {
			if path := split(field.path); of.At(path...) == anyType && of.Field(field.path) == nil {
				t.Errorf("%s has no field %s", name, field.path)
			}
		}
	}
}

func TestStoredFillsInWhatTheAPIServerDoes(t *testing.T) {
	const given = `{apiVersion: apps/v1, kind: Deployment, metadata: {name: a, labels: {a: null}}, spec: {template: {spec: {
		hostNetwork: false, tolerations: [], containers: [{name: a, image: a, resources: {limits: {cpu: 0.5, memory: 1024Mi}}}]}}}}`
	const want = `{apiVersion: apps/v1, kind: Deployment, metadata: {name: a}, spec: {
		replicas: 1, revisionHistoryLimit: 10, progressDeadlineSeconds: 600,
		strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}},
		template: {spec: {dnsPolicy: ClusterFirst, restartPolicy: Always, schedulerName: default-scheduler, securityContext: {},
			terminationGracePeriodSeconds: 30, containers: [{name: a, image: a, imagePullPolicy: Always,
				terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File,
				resources: {limits: {cpu: 500m, memory: 1Gi}}}]}}}}`
	read := func(text string) (object fields) {
		if err := yaml.Unmarshal([]byte(text), &object); err != nil {
			t.Fatal(err)
		}
		return object
	}
	object := read(given)
	got, _ := yaml.Marshal(Stored(object))
	if diff := cmp.Diff(read(want), read(string(got))); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff(read(given), object); diff != "" {
		t.Errorf("the object was changed:\n%s", diff)
	}
}
