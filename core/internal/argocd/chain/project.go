package chain

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/admission"
	"github.com/genscope/genscope/core/internal/argocd/reposerver"
	"github.com/genscope/genscope/core/internal/kinds"
	"github.com/genscope/genscope/core/internal/manifest"
)

// CodeProjectRefuses is given for what an Application's AppProject does not permit.
const CodeProjectRefuses api.Code = "project-refuses"

// Refusal is one thing that an AppProject does not permit. It fails the whole sync.
type Refusal struct {
	Message string // in Argo CD's words
	Rule    string // the project's field that decides
	Object  *Object
	Field   manifest.Path // of the Application, if no object is to blame
}

// ProjectName returns the name of the Application's project.
func (a *Application) ProjectName() string { return cmp.Or(a.Text("spec", "project"), "default") }

// Project returns the AppProject of a name, or nil if it is not among the files.
func (in *Instance) Project(name string) *manifest.Object {
	if in.projects == nil {
		in.projects = map[string]*manifest.Object{}
		for _, o := range in.Expansion.Objects {
			if o.Kind() == "AppProject" && in.identity(o).namespace == in.Expansion.Fleet.Namespace {
				in.projects[o.Name()] = o
			}
		}
	}
	return in.projects[name]
}

// Refusals returns what the Application's project does not permit, if the project is known.
func (a *Application) Refusals() (refusals []Refusal) {
	project := a.Instance.Project(a.ProjectName())
	if project == nil || a.Instance.hasGlobalProjects() {
		return nil
	}
	for _, s := range a.Sources() {
		if !permitsSource(project, s.URL) && len(project.List("spec", "sourceRepos")) > 0 { // or a repository Secret may name the project
			message := fmt.Sprintf("application repo %s is not permitted in project '%s'", s.URL, project.Name())
			refusals = append(refusals, Refusal{Message: message, Rule: "sourceRepos", Field: s.Field.Then("repoURL")})
		}
	}
	if namespace := a.Text("spec", "destination", "namespace"); !a.mayDeployTo(project, namespace) {
		message := fmt.Sprintf("application destination server '%s' and namespace '%s' do not match any of the allowed destinations in project '%s'",
			a.Server(), namespace, project.Name())
		return append(refusals, Refusal{Message: message, Rule: "destinations", Field: manifest.Path{"spec", "destination"}})
	}
	for _, o := range a.Objects() {
		if refusal := a.Refuses(project, o); refusal != nil && !IsNeverApplied(o.Hook()) {
			refusals = append(refusals, *refusal)
		}
	}
	return refusals
}

// IsNeverApplied knows the hooks that no sync applies.
func IsNeverApplied(hook string) bool {
	return hook != "" && !slices.ContainsFunc([]string{"Sync", "-install", "-upgrade", "Delete", "-delete"}, func(part string) bool { return strings.Contains(hook, part) })
}

// hasGlobalProjects says whether a project may permit more than its own text shows.
func (in *Instance) hasGlobalProjects() bool { return in.Server.Setting("globalProjects") != "" }

// Refuses says why a project does not permit an object of the Application. A kind of unknown scope gets the benefit of
// the doubt.
func (a *Application) Refuses(project *manifest.Object, o *Object) *Refusal {
	if project == nil {
		return nil
	}
	has := func(list string) bool {
		return slices.ContainsFunc(project.List("spec", list), func(item any) bool {
			matches := func(field, value string) bool {
				found, _ := path.Match(manifest.Text(item, field), value) // a bad pattern matches nothing
				return found
			}
			return matches("group", o.Group) && matches("kind", o.Kind) && (manifest.Text(item, "name") == "" || matches("name", o.Name))
		})
	}
	message := fmt.Sprintf("resource %s:%s is not permitted in project %s", o.Group, o.Kind, project.Name())
	var asCluster, asNamespaced *Refusal
	if has("clusterResourceBlacklist") {
		asCluster = &Refusal{Message: message, Rule: "clusterResourceBlacklist", Object: o}
	} else if !has("clusterResourceWhitelist") {
		asCluster = &Refusal{Message: message, Rule: "clusterResourceWhitelist", Object: o}
	}
	switch {
	case has("namespaceResourceBlacklist"):
		asNamespaced = &Refusal{Message: message, Rule: "namespaceResourceBlacklist", Object: o}
	case project.Get("spec", "namespaceResourceWhitelist") != nil && !has("namespaceResourceWhitelist"):
		asNamespaced = &Refusal{Message: message, Rule: "namespaceResourceWhitelist", Object: o}
	case o.Namespace != "" && !a.mayDeployTo(project, o.Namespace):
		message = fmt.Sprintf("namespace %s is not permitted in project '%s'", o.Namespace, project.Name())
		asNamespaced = &Refusal{Message: message, Rule: "destinations", Object: o}
	}
	if o.Scope == kinds.ClusterScoped || o.Scope == kinds.UnknownScope && asCluster == nil {
		return asCluster
	}
	return asNamespaced
}

func isDenial(pattern string) bool { return strings.HasPrefix(pattern, "!") }

func allows(pattern, value string, separators ...rune) bool {
	if isDenial(pattern) {
		return !reposerver.Matches(pattern[1:], value, separators...)
	}
	return reposerver.Matches(pattern, value, separators...)
}

func permitsSource(project *manifest.Object, url string) (isPermitted bool) {
	normalize := func(url string) string {
		url = strings.TrimSuffix(strings.ToLower(strings.TrimSpace(url)), ".git")
		if user, _, _ := strings.Cut(url, ":"); strings.Contains(user, "@") && !strings.Contains(url, "://") {
			url = strings.Replace(url, ":", "/", 1)
		}
		return strings.Replace(url, "ssh://", "", 1)
	}
	for _, pattern := range project.List("spec", "sourceRepos") {
		matches := allows(normalize(manifest.Text(pattern)), normalize(url), '/')
		if !matches && isDenial(manifest.Text(pattern)) {
			return false
		}
		isPermitted = isPermitted || matches
	}
	return isPermitted
}

// mayDeployTo takes the part of a destination that the files do not tell to be permitted.
func (a *Application) mayDeployTo(project *manifest.Object, namespace string) (isPermitted bool) {
	server, name := a.Text("spec", "destination", "server"), a.Text("spec", "destination", "name")
	if known := a.Destination(); known != nil {
		if server, name = known.Server, known.Name; known.Project == project.Name() {
			return true
		}
	}
	for _, item := range project.List("spec", "destinations") {
		matches := func(field, value string) bool {
			pattern := manifest.Text(item, field)
			return pattern != "" && (value == "" || allows(pattern, value))
		}
		byName, byServer, byNamespace := matches("name", name), matches("server", server), allows(manifest.Text(item, "namespace"), namespace)
		switch {
		case (byName || byServer) && byNamespace:
			isPermitted = true
		case !byName && isDenial(manifest.Text(item, "name")), !byServer && isDenial(manifest.Text(item, "server")) && byNamespace,
			!byNamespace && isDenial(manifest.Text(item, "namespace")) && byServer:
			return false
		}
	}
	return isPermitted
}

func (a *Application) projectWarnings() (diagnostics []api.Diagnostic) {
	in := a.Instance
	project := in.Project(a.ProjectName())
	if project == nil && len(in.projects) > 0 && a.Generated == nil && a.ProjectName() != "default" {
		return []api.Diagnostic{{
			Severity: api.Warning, Code: admission.CodeUnknownProject, Position: a.At("spec", "project"),
			Message: fmt.Sprintf("application references project %s which does not exist", a.ProjectName()),
			Hint:    "Argo CD syncs nothing of " + a.Name + " until it does.",
		}}
	}
	told := map[string]bool{}
	for _, refusal := range a.Refusals() {
		if told[refusal.Message] {
			continue
		}
		told[refusal.Message] = true
		d := api.Diagnostic{
			Severity: api.Warning, Code: CodeProjectRefuses, Message: refusal.Message, Hint: "Argo CD syncs nothing of " + a.Name + ".",
			Related: []api.Related{{Message: "the project's " + refusal.Rule + " decides", Position: project.At("spec", refusal.Rule)}},
		}
		if refusal.Object != nil {
			d.Position = refusal.Object.At("kind")
		} else {
			d.Position = a.At(refusal.Field...)
		}
		diagnostics = append(diagnostics, d)
	}
	return diagnostics
}
