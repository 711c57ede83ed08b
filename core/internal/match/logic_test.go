package match

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestWhatOneSelectorCannotSay(t *testing.T) {
	for text, want := range map[string]string{
		"!(gpu=true,edge=true)":             "gpu!=true | gpu=true,edge!=true",
		"not (gpu=true and edge=true)":      "gpu!=true | gpu=true,edge!=true",
		"env=prod,!(gpu,zone in (a,b))":     "env=prod,!gpu | env=prod,gpu,zone notin (a,b)",
		"env=prod || tier=web":              "env=prod | env!=prod,tier=web",
		"(a=1 && b=2) or (c=3 && d=4)":      "a=1,b=2 | a!=1,c=3,d=4 | a=1,b!=2,c=3,d=4",
		"(env=prod,a=1) || (env=dev,b=2)":   "env=prod,a=1 | env=dev,b=2",
		"!(env=prod)":                       "env!=prod",
		"!(env=prod || tier=web)":           "env!=prod,tier!=web",
		"!(rank>1,a)":                       "",
		strings.Repeat("!(", 5000) + "a,b)": "",
	} {
		_, err := Parse(text)
		if got := cmp.Or(err.Suggestion, strings.Join(err.Alternatives.Strings(), " | ")); got != want {
			t.Errorf("%.40s: got %q, want %q", text, got, want)
		}
	}
}

// formula returns random logic, and its meaning.
func formula(random *rand.Rand, depth int) (string, func(map[string]string) bool) {
	if depth == 0 {
		text := fmt.Sprintf([]string{"%s", "!%s", "%s=1", "%s!=2", "%s in (1,2)", "%s notin (1)"}[random.IntN(6)], string(rune('a'+random.IntN(3))))
		s, _ := Parse(text)
		return text, s.Matches
	}
	a, isA := formula(random, depth-1)
	b, isB := formula(random, random.IntN(depth))
	switch random.IntN(3) {
	case 0:
		return "(" + a + " || " + b + ")", func(l map[string]string) bool { return isA(l) || isB(l) }
	case 1:
		return "(" + a + "," + b + ")", func(l map[string]string) bool { return isA(l) && isB(l) }
	}
	return "!(" + a + " and " + b + ")", func(l map[string]string) bool { return !isA(l) || !isB(l) }
}

func TestExactlyOneSelectorOfAUnionMatchesWhatTheLogicDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		text, holds := formula(random, 3)
		u := readLogic(text)
		if u == nil {
			t.Fatalf("%s was not read", text)
		}
		for code := range 4 * 4 * 4 {
			labels := map[string]string{}
			for i, key := range []string{"a", "b", "c"} {
				if value := code >> (2 * i) & 3; value > 0 {
					labels[key] = strconv.Itoa(value)
				}
			}
			matching := slices.DeleteFunc(slices.Clone(u), func(s Selector) bool { return !s.Matches(labels) })
			if len(matching) > 1 || holds(labels) != (len(matching) == 1) {
				t.Fatalf("%s became %q, of which %d match %v", text, u.Strings(), len(matching), labels)
			}
		}
	}
}
