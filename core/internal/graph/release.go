package graph

import (
	"fmt"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/inventory"
	"github.com/genscope/genscope/core/internal/match"
)

// CodeReleaseLabel is given for a selector on a label whose value changes with each release.
const CodeReleaseLabel api.Code = "release-label-in-selector"

var releaseWords = strings.Fields("version chart build commit sha revision rev tag timestamp")

// changesWithRelease knows such a label by a word of its key, and a value with a number in it.
func changesWithRelease(key, value string) bool {
	name := strings.ToLower(key[strings.LastIndexByte(key, '/')+1:])
	isNamed := slices.ContainsFunc(words(name), func(word string) bool { return slices.Contains(releaseWords, word) }) ||
		slices.Contains([]string{"appversion", "buildid", "buildnumber", "gitsha", "gitcommit", "imagetag"}, name)
	return isNamed && strings.ContainsAny(value, "0123456789") && !inventory.IsGenerated(key)
}

func selectsOnRelease(b *builder, link *Link) *api.Diagnostic {
	own := b.podsOf[link.Ref.Index]
	if link.Part != "" || link.Kind == "Job" || own != nil && own.Pods.Workload.Kind != link.Ref.Kind {
		return nil
	}
	for i, r := range link.Selector {
		if !wantsValue(&r) || !changesWithRelease(r.Key, r.Values[0]) || b.isDeliberate(link, i) {
			continue
		}
		d := &api.Diagnostic{
			Code:     CodeReleaseLabel,
			Message:  fmt.Sprintf("%s selects on %s, which changes with each release", link.Ref, r.Key),
			Position: b.at(link.Item, link.Field.Then(r.Field[len(r.Field)-depth(link, r):]...)),
			Hint: "The selector changes at once and the Pods roll out later, so for a while it selects none of those that run. " +
				"Take " + r.Key + " out of the selector.",
		}
		if link.rule.controls {
			d.Hint = "A workload's selector cannot change, so the next release is refused. Keep " + r.Key +
				" on the Pod template only. If this is applied already, that takes deleting the workload once."
		}
		return d
	}
	return nil
}

// depth is how many steps of a requirement's field are in the manifest: a flat map has no matchLabels.
func depth(link *Link, r match.Requirement) int {
	if link.rule.flat {
		return 1
	}
	return len(r.Field)
}

// isDeliberate reports whether each release has objects of its own: they are named for it, or two stand side by side.
func (b *builder) isDeliberate(link *Link, requirement int) bool {
	r := link.Selector[requirement]
	version := strings.Join(words(strings.ToLower(r.Values[0])), "-")
	isNamedForIt := func(item inventory.Item) bool {
		return strings.Contains(strings.Join(words(item.Ref.Name), "-"), version)
	}
	if isNamedForIt(link.Item) || slices.ContainsFunc(link.Selects, func(s *Subject) bool { return s.IsTemplate() && isNamedForIt(s.Item) }) {
		return true
	}
	others := *link
	others.Selector = slices.Clone(link.Selector)
	others.Selector[requirement] = match.NewRequirement(r.Key, match.Exists)
	return len(link.Selector) > 1 && len(workloads(b.findForHint(&others, link.scope))) > max(len(workloads(link.Selects)), 1)
}
