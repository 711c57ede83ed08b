package match

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/labels"
)

func randomSelector(random *rand.Rand) string {
	pick := func(words ...string) string { return words[random.IntN(len(words))] }
	value := func() string { return pick("x", "other", "", "0", "1", "2", "01") }
	requirements := make([]string, random.IntN(4))
	for i := range requirements {
		key := pick("a", "a", "b")
		requirements[i] = pick(key, "!"+key, key+pick("=", "!=")+value(), key+pick(">", "<")+pick("0", "1", "2", "3"),
			key+pick(" in ", " notin ")+"("+value()+","+value()+")")
	}
	return strings.Join(requirements, ",")
}

// universe has a set of labels for every case that randomSelector can tell apart.
func universe() (sets []map[string]string) {
	values := []string{"absent", "x", "other", "z", "", "0", "00", "1", "01", "001", "2", "02", "3", "4"}
	for _, a := range values {
		for _, b := range values {
			set := map[string]string{"a": a, "b": b}
			maps.DeleteFunc(set, func(_, value string) bool { return value == "absent" })
			sets = append(sets, set)
		}
	}
	return sets
}

func reference(t *testing.T, text string) func(map[string]string) bool {
	selector, err := labels.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return func(set map[string]string) bool { return selector.Matches(labels.Set(set)) }
}

func TestCompareAgreesWithApimachinery(t *testing.T) {
	random, sets := rand.New(rand.NewPCG(1, 2)), universe()
	seen := map[Relation]bool{}
	for range 3000 {
		first, second := randomSelector(random), randomSelector(random)
		inFirst, inSecond := reference(t, first), reference(t, second)
		c := Compare(mustParse(t, first), mustParse(t, second))
		seen[c.Relation] = true
		for region, witness := range map[[2]bool]map[string]string{{true, true}: c.Both, {true, false}: c.OnlyFirst, {false, true}: c.OnlySecond} {
			inRegion := func(set map[string]string) bool { return region == [2]bool{inFirst(set), inSecond(set)} }
			if witness == nil && slices.ContainsFunc(sets, inRegion) || witness != nil && !inRegion(witness) {
				t.Fatalf("%q and %q: the witness of %v is %v", first, second, region, witness)
			}
			if _, err := labels.ValidatedSelectorFromSet(witness); err != nil {
				t.Fatalf("%q and %q: %v", first, second, err)
			}
		}
	}
	if len(seen) != 5 {
		t.Errorf("only these relations came up: %v", seen)
	}
}

func TestVerdictsAndRedundancyAgreeWithApimachinery(t *testing.T) {
	random, sets := rand.New(rand.NewPCG(3, 4)), universe()
	for range 1000 {
		text := randomSelector(random)
		selector := mustParse(t, text)
		needed := slices.Clone(selector)
		for _, i := range slices.Backward(selector.Redundant()) {
			needed = slices.Delete(needed, i, i+1)
		}
		matches, stillMatches := reference(t, text), reference(t, needed.String())
		for _, set := range sets {
			failed := slices.ContainsFunc(selector.Explain(set), func(v Verdict) bool { return !v.Matched })
			if want := matches(set); selector.Matches(set) != want || failed == want || stillMatches(set) != want {
				t.Fatalf("%q, or %q without the redundant, on %v: want %t", text, needed, set, want)
			}
		}
		if len(needed.Redundant()) > 0 {
			t.Fatalf("%q can be shortened past %q", text, needed)
		}
	}
}

func TestCompareNamesTheRelation(t *testing.T) {
	for _, c := range []struct {
		first, second string
		want          Relation
	}{
		{"env=prod", "env in (prod)", Equal},
		{"env in (a,b),env!=b", "env=a", Equal},
		{"env=prod", "env!=prod", Disjoint},
		{"env=prod", "tier=web", Overlapping},
		{"env=prod", "env!=dev", Inside},
		{"", "!env", Contains},
		{"rank>6,rank<8", "rank=7", Contains}, // 07
		{"rank>9223372036854775807", "a,!a", Equal},
		{"a,!a", "a", Disjoint},
	} {
		if got := Compare(mustParse(t, c.first), mustParse(t, c.second)).Relation; got != c.want {
			t.Errorf("%q and %q: got %s, want %s", c.first, c.second, got, c.want)
		}
	}
}
