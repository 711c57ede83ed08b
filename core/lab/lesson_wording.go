package lab

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/genscope/genscope/internal/spelling"
)

// wording is how a learner is told of one look. Each text has one %s, for some values.
type wording struct {
	is, should     string // the whole result, and what it should have been
	extra, missing string // if set, one wrong value is named in place of those
	counts         string // if set, the value is a number of these
	absent         string // if set, what an empty result means
}

func (t *trial) wording(look string) wording {
	w := tools[t.Tool].wording(t, look)
	w.is, w.should = cmp.Or(w.is, "The result is %s"), cmp.Or(w.should, "be %s")
	return w
}

// with does not use fmt, since a wording holds names from the lesson.
func with(text, values string) string { return strings.Replace(text, "%s", values, 1) }

func (w wording) values(values []string) string {
	if number, err := strconv.Atoi(values[0]); err == nil && w.counts != "" {
		if number == 0 {
			return "no " + w.counts + "s"
		}
		return spelling.Count(number, w.counts)
	}
	words := make([]string, len(values))
	for i, value := range values {
		words[i] = "`" + value + "`"
	}
	return spelling.List(words)
}

func (w wording) states(seen []string) string {
	switch {
	case seen[0] == failed:
		return "The result is an `error`."
	case seen[0] == nothing && w.absent != "":
		return w.absent
	}
	return with(w.is, w.values(seen)) + "."
}

// objects says how a result differs from the wanted one, with a counter-example where it can.
func (w wording) objects(seen, wanted []string) string {
	outside := func(values, others []string) int {
		return slices.IndexFunc(values, func(value string) bool { return value != nothing && !slices.Contains(others, value) })
	}
	switch extra, missing := outside(seen, wanted), outside(wanted, seen); {
	case wanted[0] == failed:
		return "That runs, and should end in an error."
	case missing >= 0 && w.missing != "":
		return with(w.missing, "`"+wanted[missing]+"`")
	case extra >= 0 && w.extra != "":
		return with(w.extra, "`"+seen[extra]+"`")
	case seen[0] == nothing && w.absent != "":
		return w.absent
	}
	return with(w.is, w.values(seen)) + ", and should " + with(w.should, w.values(wanted)) + "."
}
