package kinds

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/util/strategicpatch"

	"github.com/genscope/genscope/core/internal/manifest"
)

// randomDeployment draws from few enough values that three of them often collide.
func randomDeployment(random *rand.Rand) fields {
	pick := func(values ...any) any { return values[random.IntN(len(values))] }
	some := func(all fields) fields {
		kept := fields{}
		for _, key := range []string{"a", "b", "args", "env", "labels", "replicas", "strategy", "value", "volumes"} {
			if value, has := all[key]; has && random.IntN(4) > 0 {
				kept[key] = value
			}
		}
		return kept
	}
	list := func(item func() fields) (items []any) {
		for _, name := range random.Perm(3)[:1+random.IntN(3)] {
			next := item()
			next["name"] = string(rune('x' + name))
			items = append(items, next)
		}
		return items
	}
	pod := some(fields{"volumes": list(func() fields {
		return fields{pick("configMap", "secret").(string): fields{"optional": pick(true, false)}}
	})})
	pod["containers"] = list(func() fields {
		return some(fields{
			"args": []any{pick("-a", "-b")},
			"env":  list(func() fields { return some(fields{"value": pick("1", "2")}) }),
		})
	})
	spec := some(fields{
		"replicas": pick(1.0, 2.0),
		"strategy": pick(fields{"type": "Recreate"}, fields{"type": "RollingUpdate", "rollingUpdate": fields{"maxSurge": 1.0}}),
	})
	spec["template"] = fields{"spec": pod}
	return fields{"kind": "Deployment", "metadata": some(fields{"labels": some(fields{"a": pick("1", "2"), "b": "1"})}), "spec": spec}
}

// cleaned drops nulls, and the directives that a patch leaves in what it adds.
func cleaned(value any) any {
	switch value := value.(type) {
	case fields:
		maps.DeleteFunc(value, func(key string, item any) bool { return item == nil || key[0] == '$' })
		for key, item := range value {
			value[key] = cleaned(item)
		}
	case []any:
		value = slices.DeleteFunc(value, func(item any) bool { return manifest.Get(item, "$patch") != nil })
		for i, item := range value {
			value[i] = cleaned(item)
		}
		return value
	}
	return value
}

func TestAgreesWithStrategicPatch(t *testing.T) {
	schema, err := strategicpatch.NewPatchMetaFromStruct(appsv1.Deployment{})
	if err != nil {
		t.Fatal(err)
	}
	encode := func(value any) []byte {
		text, err := json.Marshal(value)
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 1000 {
		last, file, live := randomDeployment(random), randomDeployment(random), randomDeployment(random)
		// The library's place for an item that only the cluster has depends on how it reuses a slice.
		order := cmpopts.SortSlices(func(a, b any) bool { return manifest.Text(a, "name") < manifest.Text(b, "name") })
		if i%2 == 0 {
			live, order = last, cmp.Options{}
		}
		patch, err := strategicpatch.CreateThreeWayMergePatch(encode(last), encode(file), encode(live), schema, true)
		if err != nil {
			t.Fatal(err)
		}
		patched, err := strategicpatch.StrategicMergePatchUsingLookupPatchMeta(encode(live), patch, schema)
		if err != nil {
			t.Fatal(err)
		}
		var want fields
		if err := json.Unmarshal(patched, &want); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(cleaned(want), Apply(last, file, live), order); diff != "" {
			t.Fatalf("last %s\nfile %s\nlive %s\npatch %s\n%s", encode(last), encode(file), encode(live), patch, diff)
		}
	}
}
