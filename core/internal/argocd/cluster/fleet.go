package cluster

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/manifest"
)

// Words are what a file found in a folder must hold to be worth reading for clusters; see [manifest.ReadAll].
func Words() []string {
	return []string{TypeLabel, "connectionState", "tlsClientConfig", "bearerToken"}
}

// Settings are the facts about an Argo CD that its manifests do not hold.
type Settings struct {
	Namespace string            // Argo CD's own; "" to work it out from the objects
	Versions  map[string]string // Kubernetes versions, by cluster name
}

// Fleet is the clusters that one Argo CD knows.
type Fleet struct {
	Namespace string     // Argo CD's own, stated or assumed
	Clusters  []*Cluster // those with a Secret, by name; two may have one name
	Ignored   []*Cluster // Secrets that Argo CD does not take for clusters, by name
	Local     *Cluster   // the implicit cluster, or nil when a Secret has exactly its server

	LocalIsDisabled bool // cluster.inClusterEnabled is false: generators still give it, and it is no destination

	given   bool
	members map[*Cluster]bool // made by the first call of Has

	// Made by the first call of Resolve.
	servers                  map[string]*Cluster
	byName                   map[string][]string
	hidesServers, hidesNames bool
}

// Given says whether the input told anything of clusters. If not, the real fleet is unknown and not empty.
func (f *Fleet) Given() bool { return f.given }

// All returns every cluster that Argo CD knows, with the implicit one last.
func (f *Fleet) All() []*Cluster {
	if f.Local == nil {
		return f.Clusters
	}
	return append(slices.Clip(f.Clusters), f.Local)
}

// Has says whether a cluster is one of the fleet's.
func (f *Fleet) Has(c *Cluster) bool {
	if f.members == nil {
		f.members = map[*Cluster]bool{}
		for _, member := range slices.Concat(f.All(), f.Ignored) {
			f.members[member] = true
		}
	}
	return f.members[c]
}

// With returns a fleet that has the clusters of another Argo CD too.
func (f *Fleet) With(other *Fleet) *Fleet {
	added := func(clusters []*Cluster) []*Cluster {
		return slices.DeleteFunc(slices.Clone(clusters), f.Has)
	}
	return &Fleet{
		Namespace: f.Namespace, Local: f.Local, LocalIsDisabled: f.LocalIsDisabled, given: f.given || other.given,
		Clusters: slices.Concat(f.Clusters, added(other.All())), Ignored: slices.Concat(f.Ignored, added(other.Ignored)),
	}
}

// Local returns the cluster that Argo CD runs in, as it is without a Secret.
func Local() *Cluster { return &Cluster{Name: LocalName, Server: LocalServer, Source: Implicit} }

// cache holds the reading of each object of the last request; nil stands for an object that is no cluster.
type cache struct{ read map[*manifest.Object]*Cluster }

// Read returns the fleet among a workspace's objects. Give it all of them: the ApplicationSets hint at Argo CD's
// namespace. While an object and the settings are unchanged its *Cluster stays the same, unless a version is stated.
func Read(w *api.Workspace, objects []*manifest.Object, settings Settings) (*Fleet, []api.Diagnostic) {
	kept := api.State[cache](w)
	read := make(map[*manifest.Object]*Cluster, len(objects))
	var candidates []*Cluster
	for _, object := range objects {
		c, known := kept.read[object]
		if !known {
			c = recognize(object)
		}
		if read[object] = c; c != nil {
			candidates = append(candidates, c)
		}
	}
	kept.read = read

	r := reader{Fleet: &Fleet{Namespace: settings.Namespace, Local: Local(), given: len(candidates) > 0}}
	if r.Namespace == "" {
		r.assumeNamespace(candidates, objects)
	}
	r.admit(candidates)
	slices.SortStableFunc(r.Clusters, byName)
	slices.SortStableFunc(r.Ignored, byName)
	r.applyVersions(settings.Versions)
	r.warnOfSharedNames()
	r.noteAssumptions()
	return r.Fleet, r.diagnostics
}

func recognize(object *manifest.Object) *Cluster {
	var c *Cluster
	switch kind := object.Kind(); {
	case kind == "Secret", kind == "" && object.Text("metadata", "labels", TypeLabel) != "":
		c = fromSecret(object)
	case kind == "ExternalSecret":
		c = fromExternalSecret(object)
	case kind == "SealedSecret":
		c = fromSealedSecret(object)
	case isListed(object):
		return fromList(object)
	case object.Text("metadata", "labels", TypeLabel) == TypeCluster && cmp.Or(object.Text("stringData", "server"), object.Text("data", "server")) != "":
		c = fromSecret(object)
		c.Ignored = fmt.Sprintf("its kind is %s, not Secret", kind)
	default:
		return nil
	}
	slices.Sort(c.ExtraKeys)
	slices.Sort(c.Unknown)
	c.ExtraKeys, c.Unknown = slices.Compact(c.ExtraKeys), slices.Compact(c.Unknown)
	if c.Labels[TypeLabel] != TypeCluster && !c.resemblesCluster() {
		return nil
	}
	return c
}

type reader struct {
	*Fleet
	diagnostics []api.Diagnostic
	reported    map[api.Code]int
}

// add reports what describe returns. Past the first few of a code it does not call it, since a position costs a parse.
func (r *reader) add(code api.Code, describe func() api.Diagnostic) {
	const mostOfOneCode = 100
	if r.reported == nil {
		r.reported = map[api.Code]int{}
	}
	if r.reported[code]++; r.reported[code] <= mostOfOneCode {
		d := describe()
		d.Code, d.Severity = code, cmp.Or(d.Severity, api.Warning)
		r.diagnostics = append(r.diagnostics, d)
	}
}

// admit sorts the candidates into those that Argo CD sees and those that it does not.
func (r *reader) admit(candidates []*Cluster) {
	place := make(map[string]int, len(candidates))
	for _, c := range candidates {
		switch at, repeated := place[c.Secret]; {
		case c.Source == Implicit:
		case c.Ignored != "":
			r.ignoreOtherKind(c)
		case c.Labels[TypeLabel] != TypeCluster:
			r.ignoreUnlabelled(c)
		case c.Namespace != "" && c.Namespace != r.Namespace:
			r.ignoreElsewhere(c)
		case repeated && c.Secret != "":
			r.Clusters[at] = r.replace(r.Clusters[at], c)
		default:
			place[c.Secret] = len(r.Clusters)
			r.Clusters = append(r.Clusters, c)
		}
	}
	for _, c := range r.Clusters {
		if c.Server == LocalServer {
			r.Local = nil
		}
		for _, p := range c.problems {
			r.add(p.Code, func() api.Diagnostic {
				p.Position = c.at(p.path)
				return p.Diagnostic
			})
		}
	}
}

// CodeAssumedNamespace says which namespace was taken for Argo CD's own.
const CodeAssumedNamespace api.Code = "assumed-namespace"

// assumeNamespace takes argocd if anything is there. Otherwise it trusts the Secrets before the ApplicationSets, which
// may be in any namespace.
func (r *reader) assumeNamespace(candidates []*Cluster, objects []*manifest.Object) {
	secrets, sets := map[string]int{}, map[string]int{}
	for _, c := range candidates {
		if c.Labels[TypeLabel] == TypeCluster {
			secrets[c.Namespace]++
		}
	}
	for _, object := range objects {
		if object.Kind() == "ApplicationSet" || object.Kind() == "Application" && object.Get("spec", "destination") != nil {
			sets[object.Namespace()]++
		}
	}
	r.Namespace = DefaultNamespace
	if secrets[DefaultNamespace]+sets[DefaultNamespace] > 0 {
		return
	}
	best := ""
	for _, counts := range []map[string]int{secrets, sets} {
		for n := range counts {
			isBetter := cmp.Or(
				cmp.Compare(min(secrets[n], sets[n], 1), min(secrets[best], sets[best], 1)),
				cmp.Compare(secrets[n], secrets[best]), cmp.Compare(sets[n], sets[best]), cmp.Compare(best, n)) > 0
			if n != "" && (best == "" || isBetter) {
				best = n
			}
		}
	}
	if best == "" {
		return
	}
	r.Namespace = best
	if secrets[best] > 0 {
		r.diagnostics = append(r.diagnostics, api.Diagnostic{
			Severity: api.Note, Code: CodeAssumedNamespace,
			Message: fmt.Sprintf("Argo CD is assumed to run in the namespace %s, where the cluster Secrets are", best),
			Hint:    "If it runs elsewhere, state its namespace (--argocd-namespace).",
		})
	}
}
