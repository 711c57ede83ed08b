package chain

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/reposerver"
	"github.com/genscope/genscope/core/internal/kinds"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/source"
	"github.com/genscope/genscope/core/internal/workload"
)

// The codes about the objects that are rendered.
const (
	CodeRepeatedObject api.Code = "repeated-object"
	CodeSharedObject   api.Code = "shared-object"
	CodeExcludedObject api.Code = "excluded-object"
	CodeRandomValue    api.Code = "random-value"
)

// Key is what makes an object one in its cluster. Its namespace is the one that it is applied to.
type Key struct{ Group, Kind, Namespace, Name string }

// String returns Kind/name.
func (k Key) String() string { return k.Kind + "/" + k.Name }

// Object is one that an Application deploys.
type Object struct {
	*source.Object
	Key
	Scope       kinds.Scope
	Source      *reposerver.Source
	Application *Application
	Copied      []string // the values that its build took out of Secrets
}

// Manifest returns the object with its positions in the files that it comes from.
func (o *Object) Manifest() *manifest.Object { return o.Application.Instance.reader.manifest(o.Object) }

// At returns where a field of the object is written, as nearly as can be told.
func (o *Object) At(path ...any) api.Position { return o.Manifest().At(path...) }

// Masked returns the object without a Secret's values and their copies.
func (o *Object) Masked() map[string]any { return source.Masked(o.Fields, o.Copied) }

// Uses returns the ConfigMaps and Secrets that a workload's Pods read, as Kind/name.
func (o *Object) Uses() (names []string) {
	for _, use := range workload.Uses(o.Fields) {
		if name := use.Kind + "/" + use.Name; !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// Selects returns those of some objects whose Pods a Service selects, as Kind/name.
func (o *Object) Selects(others []*Object) (names []string) {
	for i := 0; i < len(others) && o.Kind == "Service"; i++ {
		if others[i].Namespace == o.Namespace && workload.Selects(o.Fields, others[i].Fields) {
			names = append(names, others[i].String())
		}
	}
	return names
}

// Annotation returns one of the object's annotations, or "".
func (o *Object) Annotation(key string) string {
	return manifest.Text(o.Fields["metadata"], "annotations", key)
}

// IsCRD says whether the object is a CustomResourceDefinition, which Argo CD does not track.
func (o *Object) IsCRD() bool {
	return o.Kind == "CustomResourceDefinition" && o.Group == "apiextensions.k8s.io"
}

// Hook returns when the object is applied as a hook, or "" for an ordinary one.
func (o *Object) Hook() string {
	if own := o.Annotation("argocd.argoproj.io/hook"); own != "" {
		return own
	}
	if helm := o.Annotation("helm.sh/hook"); helm != "crd-install" {
		return helm
	}
	return ""
}

type objects struct {
	list        []*Object
	diagnostics []api.Diagnostic
}

// Objects returns what the Application deploys, if it is rendered. Of repeated objects it has the last.
func (a *Application) Objects() []*Object {
	if a.Status() != Rendered {
		return nil
	}
	return a.gather().list
}

func (a *Application) gather() *objects {
	if a.objects != nil {
		return a.objects
	}
	all := &objects{}
	for _, s := range a.sources {
		for _, output := range s.Outputs {
			for i := range output.Objects {
				all.list = append(all.list, &Object{Object: &output.Objects[i], Source: s, Application: a, Copied: output.Copied})
			}
		}
	}
	scopes := definedScopes(all.list)
	last := make(map[Key]*Object, len(all.list))
	for _, o := range all.list {
		o.identify(scopes)
		if earlier := last[o.Key]; earlier != nil && o.Name != "" {
			all.add(api.Warning, CodeRepeatedObject, o, fmt.Sprintf("%s renders %s twice, and Argo CD keeps this one", a.Name, o.Key), "Remove one of the two.")
			all.diagnostics[len(all.diagnostics)-1].Related = []api.Related{{Message: "this one is dropped", Position: earlier.At("metadata", "name")}}
		}
		last[o.Key] = o
		all.checkAnnotations(o)
	}
	filter := a.Instance.resourceFilter(a.Server())
	all.list = slices.DeleteFunc(all.list, func(o *Object) bool {
		if filter(o.Key) {
			all.add(api.Warning, CodeExcludedObject, o, fmt.Sprintf("Argo CD does not apply %s of %s: its kind is excluded in argocd-cm", o.Key, a.Name), "")
			return true
		}
		return o.Name != "" && last[o.Key] != o
	})
	for _, o := range all.list {
		if o.Random != nil {
			all.add(api.Note, CodeRandomValue, o, fmt.Sprintf("%s of %s differs on each render, at %s", o.Key, a.Name, strings.Join(o.Random[:min(len(o.Random), 5)], ", ")),
				"The chart makes a random value, which shows as OutOfSync unless ignoreDifferences covers it. Most charts can be given one instead.")
		}
	}
	if !a.Instance.reader.Workspace.Waiting() {
		a.objects = all
	}
	return all
}

func (all *objects) add(severity api.Severity, code api.Code, o *Object, message, hint string) {
	all.diagnostics = append(all.diagnostics, api.Diagnostic{Severity: severity, Code: code, Position: o.At("metadata", "name"), Message: message, Hint: hint})
}

// checkAnnotations fails as Argo CD does when it adds its tracking annotation.
func (all *objects) checkAnnotations(o *Object) {
	annotations := manifest.Map(o.Fields["metadata"], "annotations")
	for _, key := range slices.Sorted(maps.Keys(annotations)) {
		if _, isText := annotations[key].(string); !isText && !o.IsCRD() {
			all.diagnostics = append(all.diagnostics, api.Diagnostic{
				Severity: api.Error, Code: reposerver.CodeSourceFailed, Position: o.At("metadata", "annotations", key), Hint: "Put the value in quotes.",
				Message: fmt.Sprintf("failed to set app instance tracking info on manifest: the annotation %s of %s is no string", key, o.Key),
			})
		}
	}
}

// definedScopes returns the scopes of Argo CD's own kinds, and of those that some objects define.
func definedScopes(objects []*Object) map[Key]kinds.Scope {
	scopes := map[Key]kinds.Scope{}
	for _, kind := range []string{"Application", "ApplicationSet", "AppProject"} {
		scopes[Key{Group: "argoproj.io", Kind: kind}] = kinds.Namespaced
	}
	for _, o := range objects {
		if spec := o.Fields["spec"]; o.Fields["kind"] == "CustomResourceDefinition" {
			kind := Key{Group: manifest.Text(spec, "group"), Kind: manifest.Text(spec, "names", "kind")}
			scopes[kind] = map[string]kinds.Scope{"Cluster": kinds.ClusterScoped, "Namespaced": kinds.Namespaced}[manifest.Text(spec, "scope")]
		}
	}
	return scopes
}

func (o *Object) identify(defined map[Key]kinds.Scope) {
	written := source.WrittenAs(o.Fields)
	o.Key = Key{Group: kinds.Group(manifest.Text(o.Fields["apiVersion"])), Kind: written.Kind}
	o.Scope = cmp.Or(kinds.ScopeOf(o.Group, o.Kind), defined[o.Key])
	if o.Name = written.Name; o.Scope != kinds.ClusterScoped {
		o.Namespace = cmp.Or(written.Namespace, o.Application.Text("spec", "destination", "namespace"))
	}
}

// resourceFilter returns a test of whether argocd-cm keeps a kind from a cluster.
func (in *Instance) resourceFilter(server string) func(Key) bool {
	rules := func(key string) []any {
		value, _ := manifest.Decode(in.Server.Setting(key), in.reader.Workspace.Limits()) // Argo CD would not start with a bad one
		return slices.DeleteFunc(manifest.List(value), func(rule any) bool { return !listed(rule, "clusters", server) })
	}
	excluded, included := rules("resource.exclusions"), rules("resource.inclusions")
	return func(k Key) bool {
		covers := func(rule any) bool { return listed(rule, "apiGroups", k.Group) && listed(rule, "kinds", k.Kind) }
		return slices.ContainsFunc(excluded, covers) || len(included) > 0 && !slices.ContainsFunc(included, covers)
	}
}

func listed(rule any, field, value string) bool {
	patterns := manifest.List(rule, field)
	return len(patterns) == 0 || slices.ContainsFunc(patterns, func(pattern any) bool { return reposerver.Matches(manifest.Text(pattern), value) })
}

// SharedObjects warns of the objects that two of the rendered Applications deploy to one cluster.
func (in *Instance) SharedObjects() (diagnostics []api.Diagnostic) {
	type place struct {
		server string
		Key
	}
	first, told := map[place]*Object{}, map[[2]*Application]int{}
	for _, a := range in.Applications {
		server := a.Server()
		for _, o := range a.Objects() {
			other := cmp.Or(first[place{server, o.Key}], o)
			if first[place{server, o.Key}] = other; other == o || o.Name == "" || o.IsCRD() || o.Hook() != "" {
				continue
			}
			if pair := [2]*Application{other.Application, a}; told[pair] < 3 && len(diagnostics) < 200 {
				told[pair]++
				diagnostics = append(diagnostics, api.Diagnostic{
					Severity: api.Warning, Code: CodeSharedObject, Position: o.At("metadata", "name"),
					Message: fmt.Sprintf("%s and %s both deploy %s to %s", other.Application.Name, a.Name, o.Key, a.Cluster()),
					Hint:    "Each sync takes it from the other, which then shows OutOfSync. Let one of them have it.",
					Related: []api.Related{{Message: other.Application.Name + " has it here", Position: other.At("metadata", "name")}},
				})
			}
		}
	}
	return diagnostics
}
