// Package syncing says what Argo CD's sync does about the objects that a change removes or cannot update.
package syncing

import (
	"slices"
	"strings"

	"github.com/genscope/genscope/core/changes"
	"github.com/genscope/genscope/core/internal/argocd/chain"
	"github.com/genscope/genscope/core/internal/manifest"
)

const optionsAnnotation = "argocd.argoproj.io/sync-options"

func automated(a *chain.Application) map[string]any {
	policy := manifest.Map(a.Manifest, "spec", "syncPolicy", "automated")
	if policy["enabled"] == false {
		return nil
	}
	return policy
}

// IsAutomated says whether Argo CD syncs an Application by itself.
func IsAutomated(a *chain.Application) bool { return automated(a) != nil }

func valueIn(options []string, name string) string {
	for _, option := range options {
		if value, found := strings.CutPrefix(strings.TrimSpace(option), name+"="); found {
			return value
		}
	}
	return ""
}

func ownOption(o *chain.Object, name string) string {
	return valueIn(strings.Split(o.Annotation(optionsAnnotation), ","), name)
}

func applicationOption(a *chain.Application, name string) string {
	var options []string
	for _, option := range manifest.List(a.Manifest, "spec", "syncPolicy", "syncOptions") {
		options = append(options, manifest.Text(option))
	}
	return valueIn(options, name)
}

// guard returns a sync option as the live object has it, or else as an Application does, and words it.
func guard(o *chain.Object, a *chain.Application, name string) (value, words string) {
	if value = ownOption(o, name); value != "" {
		return value, "it has " + name + "=" + value
	}
	value = applicationOption(a, name)
	return value, "the Application has " + name + "=" + value
}

// untouchable says why Argo CD never deletes an object for an Application, or "".
func untouchable(o *chain.Object, now *chain.Application) string {
	switch refusal := now.Refuses(now.Instance.Project(now.ProjectName()), o); {
	case chain.IsNeverApplied(o.Hook()):
		return "it was never applied"
	case len(manifest.List(o.Fields["metadata"], "ownerReferences")) > 0:
		return "it has an owner"
	case refusal != nil:
		return "the project " + now.ProjectName() + " does not permit it, so Argo CD no longer sees it"
	}
	return ""
}

// Removed says what becomes of an object that an Application no longer renders. The object is as it was, since a guard
// counts only on the live one; now is the Application after the change.
func Removed(o *chain.Object, now *chain.Application) (changes.Fate, string) {
	switch reason := untouchable(o, now); {
	case o.Application.Server() != now.Server():
		return changes.Stays, "it is left on " + o.Application.Cluster() + ", which the Application no longer looks at"
	case reason != "":
		return changes.Stays, reason
	case o.Hook() != "":
		return changes.Stays, "a hook is never pruned"
	case o.IsCRD() && manifest.Text(o.Fields["metadata"], "namespace") == "":
		return changes.Stays, "Argo CD does not track a CRD"
	}
	fate, reason := pruned(o, now)
	// The Application's own update and its sync race, so a guard that it gets in the same change may come too late.
	if earlier, _ := pruned(o, o.Application, now); fate != changes.Pruned && earlier == changes.Pruned && fate != changes.AtRisk {
		return changes.AtRisk, "its guard comes in the same change, and the Application may sync before it has that"
	}
	return fate, reason
}

// pruned reads the policy from the first Application, and the objects that remain from the last.
func pruned(o *chain.Object, versions ...*chain.Application) (changes.Fate, string) {
	a, now := versions[0], versions[len(versions)-1]
	isApplied := func(other *chain.Object) bool { return other.Hook() == "" }
	switch value, words := guard(o, a, "Prune"); {
	case value == "false":
		return changes.Stays, "the Application is OutOfSync, since " + words
	case !IsAutomated(a):
		return changes.Stays, "the Application is OutOfSync, since it has no automated sync; a manual one prunes if asked"
	case automated(a)["prune"] != true:
		return changes.Stays, "the Application is OutOfSync, since it has no automated.prune"
	case !slices.ContainsFunc(now.Objects(), isApplied) && automated(a)["allowEmpty"] != true:
		return changes.Stays, "the Application is OutOfSync, since Argo CD refuses: auto-sync will wipe out all resources, and allowEmpty is not set"
	case len(now.Refusals()) > 0:
		return changes.Stays, "the sync fails before it prunes"
	case value == "confirm":
		return changes.Waits, "the sync waits for approval, since " + words
	}
	if value, words := guard(o, a, "Delete"); value == "false" || o.Annotation("helm.sh/resource-policy") == "keep" {
		if value != "false" {
			words = "it has helm.sh/resource-policy: keep"
		}
		return changes.Pruned, words + ", which guards only against deleting the Application"
	}
	return changes.Pruned, ""
}

// Cascaded says what becomes of an object when its Application is deleted with the resources finalizer. later is the
// Argo CD after the change, whose projects count.
func Cascaded(o *chain.Object, later *chain.Instance) (changes.Fate, string) {
	a := o.Application
	if reason := untouchable(o, later.Adopt(a)); reason != "" {
		return changes.Stays, reason
	}
	prune, pruneWords := guard(o, a, "Prune")
	switch value, words := guard(o, a, "Delete"); {
	case o.IsCRD():
		return changes.Stays, "Argo CD never deletes a CRD"
	case value == "false":
		return changes.Stays, words
	case o.Annotation("helm.sh/resource-policy") == "keep":
		return changes.Stays, "it has helm.sh/resource-policy: keep"
	case value == "confirm":
		return changes.Waits, "the deletion waits for approval, since " + words
	case prune == "confirm":
		return changes.Waits, "the deletion waits for approval, since " + pruneWords
	case prune == "false":
		return changes.Deleted, pruneWords + ", which guards only against pruning"
	}
	return changes.Deleted, ""
}

// IsForced says whether Argo CD deletes and creates an object whose update is refused. Force counts on the rendered or
// the live object, and not among the Application's options.
func IsForced(before, after *chain.Object) bool {
	isSpared := after.IsCRD() || after.Kind == "Namespace"
	isServerSide := ownOption(after, "ServerSideApply") == "true" || applicationOption(after.Application, "ServerSideApply") == "true"
	replaces := ownOption(after, "Replace") == "true" || applicationOption(after.Application, "Replace") == "true"
	return !isSpared && (replaces || !isServerSide) && (ownOption(after, "Force") == "true" || ownOption(before, "Force") == "true")
}
