package complete

import (
	"maps"
	"slices"
	"strconv"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/internal/spelling"
)

// census counts, for each key and each of its values, the things that have it.
type census struct {
	noun   string
	counts map[string]map[string]int
}

func (c *census) add(key, value string) {
	if c.counts == nil {
		c.counts = map[string]map[string]int{}
	}
	if c.counts[key] == nil {
		c.counts[key] = map[string]int{}
	}
	c.counts[key][value]++
}

func (r *request) fleetLabels() census {
	labels := census{noun: "cluster"}
	for _, member := range r.expansion().Fleet.Clusters {
		for key, value := range member.Labels {
			labels.add(key, value)
		}
	}
	return labels
}

// inSelector completes within a cluster generator's selector, or the one beside a generator, which tests parameters.
func (r *request) inSelector() (items []Item, applies bool) {
	at := slices.Index(r.path, any("selector"))
	if at < 1 || r.block > 0 || len(r.path) < at+2 {
		return nil, false
	}
	known := r.fleetLabels
	if _, isBeside := r.path[at-1].(int); isBeside {
		known = func() census { return r.leavesOf(r.path[:at]) }
	}
	switch within := r.path[at+1:]; {
	case within[0] == "matchLabels":
		return r.labels(known(), within[1:]), true
	case len(within) == 3 && within[2] == "key":
		return known().keys(""), true
	case len(within) == 3 && within[2] == "operator":
		return words("value", "In", "NotIn", "Exists", "DoesNotExist"), true
	case len(within) == 4 && within[2] == "values":
		return known().values(r.object.Text(slices.Concat(r.path[:at+3], []any{"key"})...), r.quote), true
	}
	return nil, false
}

// labels completes a key of a map of labels, or the value of one.
func (r *request) labels(known census, within []any) []Item {
	if len(within) == 0 && r.atKey {
		return known.keys(": ")
	}
	if len(within) == 1 && !r.atKey {
		key, _ := within[0].(string)
		return known.values(key, r.quote)
	}
	return nil
}

func (c census) keys(suffix string) (items []Item) {
	for _, key := range slices.Sorted(maps.Keys(c.counts)) {
		values := slices.Sorted(maps.Keys(c.counts[key]))
		items = append(items, Item{Label: key, Insert: key + suffix, Detail: brief(spelling.List(values)), Kind: "label"})
	}
	return items
}

func (c census) values(key string, quote byte) (items []Item) {
	for _, value := range slices.Sorted(maps.Keys(c.counts[key])) {
		item := Item{Label: value, Insert: value, Detail: spelling.Count(c.counts[key][value], c.noun), Kind: "label"}
		if quote == 0 && needsQuotes(value) {
			item.Insert = strconv.Quote(value)
		}
		items = append(items, item)
	}
	return items
}

// needsQuotes reports whether YAML would read a bare text as something else, as it does true and 1.30.
func needsQuotes(text string) bool {
	if len(text) > len("false") && 'a' <= text[0] && text[0] <= 'z' && !slices.Contains([]byte(text), ' ') {
		return false // most names, without a parse for each
	}
	read, err := manifest.Decode(text, api.Limits{YAMLNodes: 100})
	plain, isText := read.(string)
	return err != nil || !isText || plain != text
}

func brief(text string) string { return spelling.Shorten(text, 48) }
