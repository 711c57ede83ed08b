package change

import (
	"cmp"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/admission"
	"github.com/genscope/genscope/core/internal/argocd/cluster"
	"github.com/genscope/genscope/core/internal/argocd/expand"
	"github.com/genscope/genscope/core/internal/argocd/generator"
	"github.com/genscope/genscope/core/internal/argocd/schema"
	"github.com/genscope/genscope/core/internal/manifest"
)

type id struct{ namespace, name string }

// side is the ApplicationSets and Applications before or after the change.
type side struct {
	fleet        *cluster.Fleet
	projects     map[string]bool
	sets         []*set
	setsByID     map[id][]*set
	applications []*application // each name once
	byID         map[id]*application
}

// set is an ApplicationSet with what the controller reads of it when it writes and deletes.
type set struct {
	id
	expanded                              *expand.Set
	policy, ownPolicy                     string
	overrideIsOpen                        bool
	failed, rolls, hasFinalizer           bool
	preservesResources, deletesInReverse  bool
	preservedLabels, preservedAnnotations []string
	ignoreRules                           []ignoreRule
}

type application struct {
	id
	fields map[string]any
	owner  string // the name of its ApplicationSet, or "" if it has none
	set    *set   // nil if that is not in the input
	fault  admission.Fault

	generated *expand.Application // one of these two is set
	isWritten bool                // live is its manifest in the files, and not in the cluster
	live      *manifest.Object
}

func (a *application) destination() (server, name string) {
	server = manifest.Text(a.fields, "spec", "destination", "server")
	name = manifest.Text(a.fields, "spec", "destination", "name")
	return server, name
}

// row returns the parameter set that made the Application, or nil for a live one.
func (a *application) row() *generator.Row {
	if a.generated == nil {
		return nil
	}
	return a.generated.Row
}

func newSide(x *expand.Expansion) *side {
	s := &side{fleet: x.Fleet, projects: admission.Projects(x.Objects, x.Fleet.Namespace), setsByID: map[id][]*set{}, byID: map[id]*application{}}
	for _, expanded := range x.Sets {
		next := newSet(expanded)
		next.overrideIsOpen = x.Installation.OverrideIsOpen
		s.sets, s.setsByID[next.id] = append(s.sets, next), append(s.setsByID[next.id], next)
	}
	return s
}

// newSet gives an ApplicationSet without a name the one that messages use, since "" stands for no owner.
func newSet(x *expand.Set) *set {
	texts := func(path ...any) (found []string) {
		for _, item := range x.Object.List(path...) {
			text, _ := item.(string)
			found = append(found, text)
		}
		return found
	}
	return &set{
		id: id{x.Namespace, cmp.Or(x.Name, x.ID)}, expanded: x, failed: x.Failed, rolls: len(x.Steps) > 0,
		policy: x.Policy, ownPolicy: x.Object.Text("spec", "syncPolicy", "applicationsSync"),
		hasFinalizer:         len(x.Object.List("metadata", "finalizers")) > 0,
		preservesResources:   x.Object.Get("spec", "syncPolicy", "preserveResourcesOnDeletion") == true,
		deletesInReverse:     len(x.Steps) > 0 && strings.EqualFold(x.Object.Text("spec", "strategy", "deletionOrder"), "Reverse"),
		preservedLabels:      texts("spec", "preservedFields", "labels"),
		preservedAnnotations: texts("spec", "preservedFields", "annotations"),
	}
}

// addGenerated adds what the ApplicationSets generate. Of two that generate one name, it goes to its earlier owner.
func (s *side) addGenerated(earlier *side) (rivals []*application) {
	for _, owner := range s.sets {
		for _, x := range owner.expanded.Applications {
			a := &application{id: id{owner.namespace, x.Name}, fields: x.Manifest, owner: owner.name, set: owner, fault: x.Fault, generated: x}
			if a.fault.Code == admission.CodeSharedApplication {
				a.fault = admission.Fault{} // the check could only guess which comes second
			}
			switch first := s.byID[a.id]; {
			case first == nil:
				s.add(a)
			case first.owner == a.owner || earlier == nil:
			case earlier.byID[a.id] != nil && earlier.byID[a.id].owner == a.owner:
				*first, *a = *a, *first
				fallthrough
			default:
				a.fault = cmp.Or(a.fault, admission.AlreadyOwned(a.namespace, a.name, first.owner))
				rivals = append(rivals, a)
			}
		}
	}
	return rivals
}

func (s *side) add(a *application) { s.applications, s.byID[a.id] = append(s.applications, a), a }

// read returns an Application as a cluster or a file has it.
func (s *side) read(object *manifest.Object) *application {
	a := &application{id: id{cmp.Or(object.Namespace(), s.fleet.Namespace), object.Name()}, owner: ownerOf(object), live: object}
	a.fields, _ = schema.Application.Read(map[string]any{"metadata": object.Get("metadata"), "spec": object.Get("spec")})
	if sets := s.setsByID[id{a.namespace, a.owner}]; len(sets) > 0 {
		a.set = sets[0]
	}
	return a
}

func (s *side) addUnlessTaken(a *application) {
	if s.byID[a.id] == nil {
		s.add(a)
	}
}

// Live returns a workspace's Applications that come from a cluster, but for those that are already being deleted.
// Without areAll, one must show it by a uid, a status or an owner.
func Live(w *api.Workspace, areAll bool) []*manifest.Object {
	// The expansion reports what cannot be read.
	objects, _ := manifest.ReadAll(w, "kind: Application\n", "kind: Application\r", `"Application"`, "ownerReferences")
	return slices.DeleteFunc(objects, func(object *manifest.Object) bool {
		isLive := areAll || isOwned(object) || object.Text("metadata", "uid") != "" || len(object.Map("status")) > 0
		if file, _ := w.File(object.File()); file.Role == api.RoleFound && !areAll {
			isLive = isLive && object.Text("metadata", "uid") != "" // an export, and not a manifest with a leftover status
		}
		return !isLive || !isApplication(object) || object.Get("metadata", "deletionTimestamp") != nil
	})
}

func isApplication(object *manifest.Object) bool {
	if object.Kind() == "" { // as `argocd app list -o yaml` has it
		return object.Map("spec", "destination") != nil && (isOwned(object) || object.Text("metadata", "uid") != "")
	}
	return object.Kind() == "Application" && (object.APIVersion() == "" || strings.HasPrefix(object.APIVersion(), "argoproj.io/"))
}

func isOwned(object *manifest.Object) bool { return ownerOf(object) != "" }

// ownerOf returns the name of the ApplicationSet that controls an Application, or "".
func ownerOf(object *manifest.Object) string {
	for _, reference := range object.List("metadata", "ownerReferences") {
		if manifest.Get(reference, "kind") == "ApplicationSet" && manifest.Get(reference, "controller") != false {
			return manifest.Text(reference, "name")
		}
	}
	return ""
}

// counterpart returns this side's version of the ApplicationSet that owns an Application of the other side, or nil.
// Where several have its name, as in folders for several Argo CDs, it goes by their order.
func (s *side) counterpart(a *application) *set {
	sets := s.setsByID[id{a.namespace, a.owner}]
	if len(sets) == 0 {
		return nil
	}
	at := slices.IndexFunc(sets, func(other *set) bool { return a.set != nil && other.expanded.ID == a.set.expanded.ID })
	return sets[max(at, 0)]
}
