package change

import (
	"slices"

	"github.com/genscope/genscope/core/internal/manifest"
)

const resourcesFinalizer = "resources-finalizer.argocd.argoproj.io"

func cascades(finalizer any) bool {
	return finalizer == resourcesFinalizer || finalizer == resourcesFinalizer+"/foreground" || finalizer == resourcesFinalizer+"/background"
}

// resources says what becomes of what a deleted Application has deployed. The Application is deleted as it was, so
// only its old finalizers and options count; its destination is looked up in the fleet as it is now.
func (p *plan) resources(old *application) (Resources, string) {
	finalizers, _ := manifest.Get(old.fields, "metadata", "finalizers").([]any)
	options, _ := manifest.Get(old.fields, "spec", "syncPolicy", "syncOptions").([]any)
	preserved, preservedNow := old.set != nil && old.set.preservesResources, false
	if next := p.after.counterpart(old); next != nil {
		preservedNow = next.preservesResources
	}
	_, unreachable := p.fleet.Resolve(old.destination())
	switch cascading := slices.ContainsFunc(finalizers, cascades); {
	case !cascading && (preserved || old.live != nil && preservedNow):
		return ResourcesKept, "preserveResourcesOnDeletion left it without the resources finalizer"
	case !cascading:
		return ResourcesKept, "it has no resources finalizer"
	case unreachable != nil:
		return ResourcesKept, "its destination is no longer a known cluster, so Argo CD drops the finalizer"
	case slices.Contains(options, any("Delete=false")):
		return ResourcesKept, "it has the sync option Delete=false"
	case slices.Contains(options, any("Delete=confirm")):
		return ResourcesDeleted, "it has the resources finalizer, and Delete=confirm waits for someone to confirm"
	case preserved && old.live == nil:
		return ResourcesDeleted, "the template's own resources finalizer overrides preserveResourcesOnDeletion"
	case preservedNow:
		return ResourcesDeleted, "it still has the resources finalizer: preserveResourcesOnDeletion must be applied first, in a change of its own"
	}
	return ResourcesDeleted, "it has the resources finalizer"
}
