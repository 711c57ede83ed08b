package change

import (
	"slices"
	"strings"

	"github.com/genscope/genscope/core/changes"
	"github.com/genscope/genscope/core/internal/manifest"
)

const resourcesFinalizer = "resources-finalizer.argocd.argoproj.io"

func cascades(finalizer any) bool {
	return finalizer == resourcesFinalizer || finalizer == resourcesFinalizer+"/foreground" || finalizer == resourcesFinalizer+"/background"
}

// resources says what becomes of what a deleted Application has deployed. The Application is deleted as it was, so
// only its old finalizers and options count; its destination is looked up in the fleet as it is now.
func (p *plan) resources(old *application) (changes.Resources, string) {
	finalizers := manifest.List(old.fields, "metadata", "finalizers")
	preserved, preservedNow := old.set != nil && old.set.preservesResources, false
	if next := p.after.counterpart(old); next != nil {
		preservedNow = next.preservesResources
	}
	_, unreachable := p.fleet.Resolve(old.destination())
	switch cascading := slices.ContainsFunc(finalizers, cascades); {
	case !cascading && (preserved || old.live != nil && preservedNow):
		return changes.ResourcesKept, "preserveResourcesOnDeletion left it without the resources finalizer"
	case !cascading:
		return changes.ResourcesKept, "it has no resources finalizer"
	case unreachable != nil:
		return changes.ResourcesKept, "its destination is no longer a known cluster, so Argo CD drops the finalizer"
	case deleteOption(old) == "false":
		return changes.ResourcesKept, "it has the sync option Delete=false (from Argo CD 3.4 on)"
	case deleteOption(old) == "confirm":
		return changes.ResourcesDeleted, "it has the resources finalizer, and Delete=confirm waits for someone to confirm"
	case preserved && old.live == nil:
		return changes.ResourcesDeleted, "the template's own resources finalizer overrides preserveResourcesOnDeletion"
	case preservedNow:
		return changes.ResourcesDeleted, "it still has the resources finalizer: preserveResourcesOnDeletion must be applied first, in a change of its own"
	}
	return changes.ResourcesDeleted, "it has the resources finalizer"
}

// deleteOption returns the value of the sync option Delete. Of several, Argo CD reads the first.
func deleteOption(a *application) string {
	options := manifest.List(a.fields, "spec", "syncPolicy", "syncOptions")
	for _, option := range options {
		text, _ := option.(string)
		if value, found := strings.CutPrefix(text, "Delete="); found {
			return value
		}
	}
	return ""
}

// lostProject returns an Application's AppProject if the change removes that. Argo CD needs it to delete resources.
func (p *plan) lostProject(old *application) string {
	project := manifest.Text(old.fields, "spec", "project")
	if project == "default" || !p.before.projects[project] || p.after.projects[project] {
		return ""
	}
	return project
}
