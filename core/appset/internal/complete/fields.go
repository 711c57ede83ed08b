package complete

import (
	"strings"

	"github.com/genscope/genscope/core/internal/argocd/gotemplate"
	"github.com/genscope/genscope/core/internal/argocd/schema"
	"github.com/genscope/genscope/core/internal/manifest"
)

// suggestions holds the usual values of some free strings, by the end of their path.
var suggestions = map[string][]string{
	"apiVersion":        {"argoproj.io/v1alpha1"},
	"goTemplateOptions": gotemplate.Options,
	"finalizers":        {"resources-finalizer.argocd.argoproj.io", "resources-finalizer.argocd.argoproj.io/background"},
	"syncOptions": {
		"CreateNamespace=true", "ServerSideApply=true", "PruneLast=true", "ApplyOutOfSyncOnly=true",
		"RespectIgnoreDifferences=true", "SkipDryRunOnMissingResource=true", "Replace=true", "Validate=false",
	},
	"strategy.type":          {"AllAtOnce", "RollingSync"},
	"strategy.deletionOrder": {"AllAtOnce", "Reverse"},
}

// fromSchema offers the fields that a struct does not have yet, or the values of a field that has few.
func (r *request) fromSchema() (items []Item) {
	t := schema.ApplicationSet.At(r.path...)
	if r.block > 0 {
		if r.path[r.block-1] != "templatePatch" {
			return nil
		}
		t = schema.Application.At(r.path[r.block:]...)
	}
	switch {
	case t == nil:
		return nil
	case t.Kind == schema.Bool && !r.atKey:
		return words("value", "true", "false")
	case t.Kind == schema.String:
		return r.values(t)
	case t.Kind == schema.List && t.Item.Kind == schema.Struct && r.atKey:
		for _, item := range fieldsOf(t.Item, nil) {
			item.Insert = "- " + item.Insert
			items = append(items, item)
		}
		return items
	case r.atKey:
		return fieldsOf(t, r.object.Map(r.path...))
	}
	return nil
}

func fieldsOf(t *schema.Type, present map[string]any) (items []Item) {
	for _, field := range t.Fields {
		if _, has := present[field.Name]; has || field.Name == "status" || field.Name == "operation" {
			continue
		}
		item := Item{Label: field.Name, Insert: field.Name + ":", Detail: field.Type.String(), Kind: "field"}
		if field.Type.Kind < schema.Any {
			item.Insert += " "
		}
		if field.Required {
			item.Detail += ", required"
		}
		items = append(items, item)
	}
	return items
}

func (r *request) values(t *schema.Type) []Item {
	path := r.path
	if _, isItem := path[len(path)-1].(int); isItem {
		path = path[:len(path)-1]
	} else if r.atKey {
		return nil
	}
	if path[len(path)-1] == "mergeKeys" {
		return r.mergeKeys(path[:len(path)-1])
	}
	for end, values := range suggestions {
		if strings.HasSuffix("."+manifest.Path(path).String(), "."+end) {
			return words("value", values...)
		}
	}
	return words("value", t.Choices...)
}
