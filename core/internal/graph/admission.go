package graph

import (
	"fmt"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/kinds"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/match"
)

// CodeWebhookBlocksItself is given for a webhook that must admit the Pods that serve it.
const CodeWebhookBlocksItself api.Code = "webhook-blocks-itself"

func admissionRules(holder, of string, kinds ...string) []rule {
	return []rule{
		{
			kinds: kinds, field: holder + ".namespaceSelector", part: "namespaceSelector" + of, target: Namespaces, quiet: true,
			absent: everything("no namespaceSelector: every namespace"), empty: everything("an empty namespaceSelector: every namespace"),
		},
		{
			kinds: kinds, field: holder + ".objectSelector", part: "objectSelector" + of, target: Objects, quiet: true,
			absent:   everything("no objectSelector: every object that its rules name"),
			empty:    everything("an empty objectSelector: every object that its rules name"),
			complete: admittedObjects,
		},
	}
}

// admission is a webhook, or what an admission policy or its binding matches.
type admission struct {
	fields          map[string]any
	namespaces      match.Written
	rules, excluded []any
}

func (a *admission) looksIn(labels map[string]string) bool {
	return a.namespaces.Absent || a.namespaces.Matches(labels)
}

// admittedObjects narrows an objectSelector to what the rules and the namespaceSelector beside it let through.
func admittedObjects(b *builder, link *Link) {
	fields := link.Object.Map(link.Field[:len(link.Field)-1]...)
	a := &admission{
		fields: fields, namespaces: match.ReadWritten(fields["namespaceSelector"]),
		rules:    slices.Concat(manifest.List(fields, "rules"), manifest.List(fields, "resourceRules")),
		excluded: manifest.List(fields, "excludeResourceRules"),
	}
	takesAll := len(a.rules) == 0 && strings.HasSuffix(link.Kind, "Binding") // its policy's rules decide
	link.origin = a
	link.scope = scope{also: func(name string) bool { return name == "" || a.looksIn(b.namespaces.Labels(name)) }}
	link.accepts = func(s *Subject) bool {
		group, kind := kinds.Group(s.Object.APIVersion()), s.Ref.Kind
		if s.Pods != nil {
			group, kind = "", "Pod"
		}
		names := func(rule any) bool { return namesKind(rule, group, kind) }
		return (takesAll || slices.ContainsFunc(a.rules, names)) && !slices.ContainsFunc(a.excluded, names) &&
			(s.Kind != "Namespace" || a.looksIn(s.Labels))
	}
}

// namesKind guesses a kind's resource from the usual plurals.
func namesKind(rule any, group, kind string) bool {
	name := strings.ToLower(kind)
	return lists(rule, "apiGroups", group) &&
		lists(rule, "resources", "*/*", name, name+"s", name+"es", strings.TrimSuffix(name, "y")+"ies")
}

func lists(rule any, field string, wanted ...string) bool {
	return slices.ContainsFunc(manifest.List(rule, field), func(item any) bool {
		return item == "*" || slices.Contains(wanted, manifest.Text(item))
	})
}

func webhookBlocksItself(b *builder, link *Link) *api.Diagnostic {
	a, _ := link.origin.(*admission)
	if a == nil || link.nothing || a.fields["failurePolicy"] == "Ignore" || len(manifest.List(a.fields, "matchConditions")) > 0 {
		return nil
	}
	namespace := manifest.Text(a.fields, "clientConfig", "service", "namespace")
	createsPods := func(rule any) bool {
		return namesKind(rule, "", "Pod") && lists(rule, "operations", "CREATE") && manifest.Text(rule, "scope") != "Cluster"
	}
	if namespace == "" || !slices.ContainsFunc(a.rules, createsPods) ||
		!a.looksIn(b.namespaces.Labels(namespace)) || !b.canJudge(a.namespaces.Selector, namespace) {
		return nil
	}
	d := &api.Diagnostic{
		Code:     CodeWebhookBlocksItself,
		Position: b.at(link.Item, link.Field[:len(link.Field)-1].Then("namespaceSelector")),
		Message: fmt.Sprintf("webhook %s of %s must admit its own Pods, in namespace %s",
			manifest.Text(a.fields, "name"), link.Ref, namespace),
		Hint: fmt.Sprintf("Once none of them runs, none can be created, since failurePolicy is Fail. "+
			"Spare them in namespaceSelector's matchExpressions: {key: %s, operator: NotIn, values: [%s]}.", match.NamespaceNameLabel, namespace),
	}
	servers := b.selectedByService(namespace, manifest.Text(a.fields, "clientConfig", "service", "name"))
	if at := slices.IndexFunc(servers, func(s *Subject) bool { return link.Selector.Matches(s.Labels) }); at >= 0 {
		d.Related = []api.Related{b.labelsOf(servers[at])}
	} else if len(link.Selector) > 0 {
		return nil
	}
	return d
}

// canJudge reports whether the input has all the labels of a namespace that a selector asks about.
func (b *builder) canJudge(selector match.Selector, namespace string) bool {
	return b.namespaces[namespace] != nil || selector.AsksOnlyForName()
}

func (b *builder) selectedByService(namespace, name string) []*Subject {
	for _, link := range b.links {
		if b.hintWork++; b.hintWork > maxHintWork {
			break
		}
		if link.Kind == "Service" && link.Namespace() == namespace && link.Ref.Name == name {
			return link.Selects
		}
	}
	return nil
}
