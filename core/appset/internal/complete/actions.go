package complete

import (
	"cmp"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/internal/argocd/funcs"
	"github.com/genscope/genscope/core/internal/argocd/gotemplate"
)

var (
	lastWord  = regexp.MustCompile(`[$\w.][\w./-]*$|$`)
	openIndex = regexp.MustCompile("index ([$.][\\w.]*)((?: [\"`][^\"`]*[\"`])*) [\"`]([^\"`]*)$")
	keywords  = []string{"if", "else", "else if", "end", "range", "with"}
)

// inAction completes after {{, given the text before that and the action so far.
func (r *request) inAction(earlier, action string) (typed string, items []Item) {
	if !r.goTemplate() {
		return strings.TrimLeft(action, " "), r.tags()
	}
	if found := openIndex.FindStringSubmatch(action); found != nil {
		keys := strings.FieldsFunc(found[2], func(c rune) bool { return c == '"' || c == '`' || c == ' ' })
		holder := r.resolve(earlier, found[1]).at(keys)
		for _, key := range slices.Sorted(maps.Keys(holder.keys)) {
			items = append(items, Item{Label: key, Insert: key, Detail: holder.keys[key].describe(holder.count), Kind: "parameter"})
		}
		return found[3], items
	}
	if strings.Count(action, `"`)%2 == 1 {
		return "", nil
	}
	typed = lastWord.FindString(action)
	before := strings.TrimRight(strings.TrimSuffix(action, typed), "- ")
	if isField := strings.HasPrefix(typed, ".") || strings.HasPrefix(typed, "$"); isField || typed == "" && !strings.HasSuffix(before, "|") {
		variable, _, _ := strings.Cut(typed, ".")
		holder := r.resolve(earlier, cmp.Or(variable, "."))
		writer := pathWriter{variable: variable, sets: holder.count, bare: before == "" || strings.HasSuffix(before, "("), quote: `"`}
		if r.quote == '"' {
			writer.quote = "`"
		}
		if items = writer.below(holder, nil); isField {
			return typed, items
		}
	}
	if before == "" {
		items = append(items, words("keyword", keywords...)...)
	}
	return typed, append(items, functions()...)
}

func (r *request) tags() (items []Item) {
	union := shapeOf(r.parameters())
	for _, key := range slices.Sorted(maps.Keys(union.keys)) {
		if _, isText := union.keys[key].example.(string); isText {
			items = append(items, Item{Label: key, Insert: key, Detail: union.keys[key].describe(union.count), Kind: "parameter"})
		}
	}
	return items
}

// resolve finds what an expression holds after the earlier text, by having the parser read a marker below it.
func (r *request) resolve(earlier, expression string) *shape {
	const marker = "cursor_"
	union := shapeOf(r.parameters())
	program, err := new(gotemplate.Engine).Parse(closed(earlier + "{{" + strings.TrimSuffix(expression, ".") + "." + marker + "}}"))
	if err != nil { // something earlier is broken too
		return union.at(strings.FieldsFunc(strings.TrimPrefix(expression, "$"), func(c rune) bool { return c == '.' }))
	}
	for _, use := range program.Uses {
		if last := len(use.Keys) - 1; use.Keys[last] == marker {
			return union.at(use.Keys[:last])
		}
	}
	return new(shape)
}

// pathWriter writes the ways to the parameters below the dot or a variable.
type pathWriter struct {
	variable string
	sets     int
	bare     bool // a call needs no parentheses here
	quote    string
}

func (w pathWriter) below(holder *shape, path []string) (items []Item) {
	const deepest = 6
	var deeper []Item
	for _, key := range slices.Sorted(maps.Keys(holder.keys)) {
		if key == gotemplate.Each || len(path) == deepest {
			continue
		}
		keys, inner := append(slices.Clip(path), key), holder.keys[key]
		label := w.variable + "." + strings.Join(keys, ".")
		items = append(items, Item{Label: label, Insert: w.expression(keys), Detail: inner.describe(w.sets), Kind: "parameter"})
		deeper = append(deeper, w.below(inner, keys)...)
	}
	return append(items, deeper...)
}

func (w pathWriter) expression(keys []string) string {
	plain := slices.IndexFunc(keys, func(key string) bool { return !gotemplate.IsIdentifier(key) })
	if plain < 0 {
		return w.variable + "." + strings.Join(keys, ".")
	}
	holder := cmp.Or(w.variable, ".")
	if plain > 0 {
		holder = w.expression(keys[:plain])
	}
	call := "index " + holder + " " + w.quote + strings.Join(keys[plain:], w.quote+" "+w.quote) + w.quote
	if w.bare {
		return call
	}
	return "(" + call + ")"
}

func functions() (items []Item) {
	for _, name := range funcs.Names() {
		item := Item{Label: name, Insert: name, Detail: "built in", Kind: "function"}
		if signature := reflect.TypeOf(funcs.All()[name]); signature.Kind() == reflect.Func {
			item.Detail = strings.ReplaceAll(strings.TrimPrefix(signature.String(), "func"), "interface {}", "any")
		}
		items = append(items, item)
	}
	return items
}
