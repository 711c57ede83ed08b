package cluster

import (
	"cmp"
	"fmt"
	"reflect"

	"github.com/genscope/genscope/core/internal/credential"
	"github.com/genscope/genscope/core/internal/kinds"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/scheduling"
	"github.com/genscope/genscope/core/internal/validation"
)

const lastApplied = "kubectl.kubernetes.io/last-applied-configuration"

// Apply creates an object or merges a manifest into it, and returns kubectl's word for what happened.
func (c *Cluster) Apply(kind *Kind, file map[string]any) (outcome string, err error) {
	file = With(With(file, nil, "status"), nil, "metadata", "annotations", lastApplied)
	o, outcome := c.Find(kind, manifest.Text(file, "metadata", "name")), "configured"
	if o == nil || o == c.plainNode && len(c.PodsOn(o)) == 0 {
		if o, err = c.Create(kind, file); err != nil {
			return "", err
		}
		outcome = "created"
	} else {
		if !c.Spend(admissionWork(file)) {
			return "", c.refusal
		}
		// kubectl always sends an annotation of its own, so it never removes all of them at once.
		annotations := over(map[string]any{}, manifest.Map(file, "metadata", "annotations"))
		merged := kinds.Apply(o.applied, With(file, annotations, "metadata", "annotations"), o.Fields)
		if reflect.DeepEqual(file, o.applied) && reflect.DeepEqual(kinds.Stored(merged), o.Fields) {
			return "unchanged", nil
		}
		if err := c.Update(o, merged); err != nil {
			return "", err
		}
	}
	o.applied, o.written = file, manifest.Map(file, "spec", "template")
	return outcome, nil
}

// AlreadyExists is the error of [Cluster.Create] for a name that is taken.
type AlreadyExists struct{ *Object }

func (e AlreadyExists) Error() string {
	return fmt.Sprintf("%s %q already exists", e.Kind.Resource(), e.Name)
}

// Create makes an object, unless the API server would refuse that.
func (c *Cluster) Create(kind *Kind, file map[string]any) (*Object, error) {
	if !c.Spend(admissionWork(file)) {
		return nil, c.refusal
	}
	fields, err := admit(With(file, nil, "status"), nil)
	if err != nil {
		return nil, err
	}
	name := manifest.Text(fields, "metadata", "name")
	if kind == Node {
		c.dropPlainNode()
		host := cmp.Or(manifest.Text(fields, "metadata", "labels", scheduling.HostnameLabel), name)
		fields = With(fields, host, "metadata", "labels", scheduling.HostnameLabel) // as its kubelet would
	}
	if taken := c.Find(kind, name); taken != nil {
		return nil, AlreadyExists{taken}
	}
	o := c.add(kind, fields)
	o.written = manifest.Map(file, "spec", "template")
	c.touch(o)
	return o, nil
}

func (c *Cluster) touch(o *Object) {
	c.journal.touched = append(c.journal.touched, o)
	if o == c.plainNode {
		c.plainNode = nil
	}
}

// Update replaces an object's manifest, unless the API server would refuse that.
func (c *Cluster) Update(o *Object, fields map[string]any) error {
	if !c.Spend(admissionWork(fields)) {
		return c.refusal
	}
	fields, err := admit(fields, o.Fields)
	if err == nil {
		c.store(o, fields)
		c.touch(o)
	}
	return err
}

// Delete removes an object and, unless they are to be orphaned, those that it owns.
func (c *Cluster) Delete(o *Object, orphan bool) {
	if c.exists(o) {
		c.remove(o)
		c.collect(o, orphan)
		c.touch(o)
	}
}

func admissionWork(fields map[string]any) int {
	return 200 + 4*weigh(fields) + 8*weigh(fields["metadata"])
}

// admit returns a manifest as the API server would store it. live is nil for a new object.
func admit(fields, live map[string]any) (map[string]any, error) {
	stored, refusal := validation.Admit(fields, live)
	if refusal != nil {
		return nil, refusal
	}
	return stored, nil
}

// Manifest returns an object as kubectl get shows it, but with a Secret's values hidden.
func (c *Cluster) Manifest(o *Object) map[string]any {
	c.Spend(30 * weigh(o.Fields))
	fields := o.Fields
	if o.Kind.IsNamespaced() {
		fields = With(fields, Namespace, "metadata", "namespace")
	}
	if o.node != nil {
		fields = With(fields, o.node.Name, "spec", "nodeName")
	}
	if o.Owner != nil {
		owner := map[string]any{"apiVersion": o.Owner.Kind.APIVersion(), "kind": o.Owner.Kind.Name, "name": o.Owner.Name, "controller": true}
		fields = With(fields, []any{owner}, "metadata", "ownerReferences")
	}
	return WithoutSecrets(fields)
}

// WithoutSecrets returns a manifest with a Secret's values hidden.
func WithoutSecrets(fields map[string]any) map[string]any {
	return manifest.Map(credential.HideSecrets(fields, func(string, any) any { return Hidden }))
}
