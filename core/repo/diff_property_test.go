package repo_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/repo"
)

// generatedRepository has each of its parts chosen by one of the knobs.
func generatedRepository(knobs []int) string {
	next := func() int {
		knobs = append(knobs[1:], knobs[0])
		return knobs[len(knobs)-1]
	}
	maybe := func(text string) string { return map[bool]string{true: text}[next() != 1] }
	text := "-- root.yaml --\n" + application("root", "apps", "", "", prunes) + "-- apps/kept.yaml --\n" + object("ConfigMap", "kept", "") +
		"-- base/kustomization.yaml --\nresources: [web.yaml" + maybe(", claim.yaml") + "]\nconfigMapGenerator: [{name: tuning, envs: [a.env]}]\n" +
		fmt.Sprintf("-- base/a.env --\nA=%d\n-- base/web.yaml --\n# %d\n", next(), next()) + deployment("web", "web", fmt.Sprint("web:", next())) +
		"-- base/claim.yaml --\n" + object("PersistentVolumeClaim", "data", "") +
		fmt.Sprintf("-- part/kustomization.yaml --\n{kind: Component, apiVersion: kustomize.config.k8s.io/v1alpha1, commonAnnotations: {p: v%d}}\n", next()) +
		chart("chart", fmt.Sprint("size: ", next()), object("ConfigMap", "c", "")+fmt.Sprintf("data: {size: '{{ .Values.size }}', zone: '{{ .Values.zone }}%d'}", next()))
	for i := range 3 {
		text += fmt.Sprintf("-- overlay%d/kustomization.yaml --\nresources: [../base]\n%spatches: [{path: p.yaml}]\n", i, maybe("components: [../part]\n")) +
			fmt.Sprintf("-- overlay%d/p.yaml --\n{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {replicas: %d}}\n", i, next()) +
			fmt.Sprintf("-- values/%d.yaml --\nzone: z%d\n-- plain%[1]d/deep/a.yaml --\n", i, next()) + maybe(object("Secret", "s", "")) + object("ConfigMap", "m", fmt.Sprint("labels: {v: v", next(), "}")) +
			fmt.Sprintf("-- apps/%d.yaml --\n", i) + maybe(application(fmt.Sprint("k", i), fmt.Sprint("overlay", (i+next())%3), finalizer, "", prunes)) +
			application(fmt.Sprint("h", i), "chart", "", fmt.Sprintf("helm: {valueFiles: [../values/%d.yaml]}", (i+next())%3)) +
			application(fmt.Sprint("d", i), fmt.Sprint("plain", i), "", maybe("directory: {recurse: true}"))
	}
	return text
}

func TestTheDiffIsTheDifferenceOfTwoFullRenders(t *testing.T) {
	render := func(files string) map[string]any {
		result, diagnostics := repo.Render.Run(api.NewWorkspace(api.Limits{}, filesOf(files)...), repo.RenderOptions{ShowSecrets: true})
		if api.HasErrors(diagnostics) {
			t.Fatal(describe(diagnostics))
		}
		objects := map[string]any{}
		for _, a := range result.Applications {
			for i, o := range a.Origins {
				objects[a.Name+" "+o.Kind+"/"+map[bool]string{true: o.Name, false: o.Stem}[o.Stem == ""]] = a.Objects[i]
			}
		}
		return objects
	}
	random, differing := rand.New(rand.NewPCG(13, 0)), 0
	for round := range 30 {
		knobs := make([]int, 34)
		for i := range knobs {
			knobs[i] = random.IntN(3)
		}
		before := generatedRepository(slices.Clone(knobs))
		for range 1 + random.IntN(3) {
			knobs[random.IntN(len(knobs))] = random.IntN(3)
		}
		after := generatedRepository(slices.Clone(knobs))

		var want, got []string
		earlier, later := render(before), render(after)
		for _, side := range []map[string]any{earlier, later} {
			for name := range side {
				if !reflect.DeepEqual(earlier[name], later[name]) && !slices.Contains(want, name) {
					want = append(want, name)
				}
			}
		}
		w := api.NewWorkspace(api.Limits{}, filesOf(after)...)
		w.Before().SetFiles(filesOf(before))
		comparison, _ := repo.Diff.Run(w, repo.DiffOptions{})
		for _, o := range comparison.Objects {
			got = append(got, o.Application+" "+o.Kind+"/"+o.Name)
		}
		if diff := cmp.Diff(slices.Sorted(slices.Values(want)), slices.Sorted(slices.Values(got))); diff != "" {
			t.Fatalf("round %d (-renders +diff):\n%s", round, diff)
		}
		differing += len(want)
	}
	if differing < 30 {
		t.Errorf("only %d objects differed in all", differing)
	}
}
