package generator

import (
	"math/rand/v2"
	"reflect"
	"testing"

	"dario.cat/mergo"
)

func randomParameters(random *rand.Rand, depth int) map[string]any {
	params := map[string]any{}
	for _, key := range []string{"a", "b", "c"} {
		values := []any{nil, "", "text", false, 0.0, 1.5, []any{}, []any{"x"}, []string{"y"}, map[string]any{}, map[string]string{"a": "", key: "label"}}
		if pick := random.IntN(len(values) + 8); pick < len(values) {
			params[key] = values[pick]
		} else if pick%2 == 0 && depth > 0 {
			params[key] = randomParameters(random, depth-1)
		}
	}
	return params
}

func TestOverlayAgreesWithMergo(t *testing.T) {
	random, crashes := rand.New(rand.NewPCG(1, 2)), 0
	for range 5000 {
		below, above := randomParameters(random, 2), randomParameters(random, 2)
		copyOf := new(overlayer).detached
		untouched, want, panicked := copyOf(below), copyOf(below), false
		func() {
			defer func() { panicked = recover() != nil }()
			if err := mergo.Merge(&want, copyOf(above), mergo.WithOverride); err != nil {
				t.Fatal(err)
			}
		}()
		for _, o := range []*overlayer{{}, {inPlace: true}} {
			got := o.lay(below, above)
			if _, crashed := o.crash(); crashed != panicked || !crashed && !reflect.DeepEqual(got, want) {
				t.Fatalf("%#v over %#v\ngot  %#v (crash %t)\nwant %#v (panic %t)", above, untouched, got, crashed, want, panicked)
			}
			if !o.inPlace && !reflect.DeepEqual(below, untouched) {
				t.Fatalf("laying %#v changed %#v", above, untouched)
			}
		}
		if panicked {
			crashes++
		}
	}
	if crashes == 0 {
		t.Error("no input made mergo panic, so that is untested")
	}
}
