package change

import (
	"fmt"
	"strings"
	"testing"

	"github.com/genscope/genscope/core/changes"
	"github.com/genscope/genscope/core/internal/argocd/expand"
)

func fieldLines(c changes.Change) (lines []string) {
	if !c.Happens {
		lines = append(lines, "held: "+c.Reason)
	}
	for _, field := range c.Fields {
		lines = append(lines, strings.TrimSpace(fmt.Sprintf("%s: %v > %v %s", field.Path, field.Before, field.After, field.Ignored)))
	}
	return lines
}

func TestFields(t *testing.T) {
	one := secret("eu", "env: prod") + web
	// changed adds the first pairs to both sides, and the second only to the later.
	changed := func(name string, both, later []string, want ...string) scenario {
		before := edited(one, both...)
		return scenario{name: name, before: before, after: edited(before, later...), want: want}
	}
	fromLive := func(name, metadata, spec string, later []string, want ...string) scenario {
		return scenario{name: name, before: live("web-eu", "web", metadata, spec), after: edited(one, later...), want: want}
	}
	ignoring := func(rule string, pairs ...string) []string {
		return append([]string{"#spec", "ignoreApplicationDifferences: [{" + rule + "}]"}, pairs...)
	}
	const (
		source  = `source: {repoURL: "https://git/web", path: deploy, targetRevision: main}`
		sources = "sources: [{repoURL: a, targetRevision: main}, {repoURL: b, path: deploy}]"
		pointer = "jsonPointers: [/spec/source/targetRevision]"
		ofA     = `jqPathExpressions: ['.spec.sources[] | select(.repoURL == "a").targetRevision']`
		ignored = "held: ignoreApplicationDifferences covers every field that differs"
		rolling = "strategy: {type: RollingSync, rollingSync: {steps: [{}]}}"
	)
	revision, auto := []string{"main", "v2"}, []string{"#application", "syncPolicy: {automated: {}}"}
	run(t, fieldLines, []scenario{
		changed("a value", nil, revision, "spec.source.targetRevision: main > v2"),
		changed("an empty label", nil, []string{"#template", "labels: {a.b/c: ''}"}, `metadata.labels["a.b/c"]: <nil> >`),
		changed("a bare automated", nil, auto, "spec.syncPolicy.automated: <nil> > map[]"),
		changed("what means nothing", nil, []string{"#application", "syncPolicy: {syncOptions: []}", "path: deploy", "path: deploy, helm: {}"}),
		changed("an inserted item", []string{source, sources}, []string{"[{repoURL: a", "[{repoURL: c}, {repoURL: a"}, "spec.sources[0]: <nil> > map[repoURL:c]"),
		{name: "create-only", before: one, after: edited(one, revision...), settings: expand.Settings{Policy: "create-only"},
			want: []string{"held: the controller's policy create-only updates nothing", "spec.source.targetRevision: main > v2"}},
		changed("create-delete", []string{"#spec", "syncPolicy: {applicationsSync: create-delete}"}, revision,
			"held: applicationsSync: create-delete updates nothing", "spec.source.targetRevision: main > v2"),

		changed("an ignored pointer", ignoring(pointer), revision, ignored, "spec.source.targetRevision: main > v2 ignoreApplicationDifferences"),
		changed("beside another field", ignoring(pointer), []string{"main", "v2", "path: deploy", "path: k8s"},
			"spec.source.path: deploy > k8s", "spec.source.targetRevision: main > v2 ignoreApplicationDifferences"),
		changed("a rule for another name", ignoring("name: web-us, "+pointer), revision, "spec.source.targetRevision: main > v2"),
		changed("an escaped pointer", ignoring("name: web-eu, jsonPointers: [/metadata/labels/a~1b]"), []string{"#template", "labels: {a/b: c}"},
			ignored, `metadata.labels["a/b"]: <nil> > c ignoreApplicationDifferences`),
		changed("ignored in a list", ignoring(ofA, source, sources), revision, ignored, "spec.sources[0].targetRevision: main > v2 ignoreApplicationDifferences"),
		changed("lost when its list changes", ignoring(ofA, source, sources), []string{"path: deploy", "path: k8s"},
			"spec.sources[0].targetRevision: main > <nil>", "spec.sources[1].path: deploy > k8s", "spec.sources[0].targetRevision: <nil> > main ignoreApplicationDifferences"),

		changed("a preserved label", []string{"#spec", "preservedFields: {labels: [team]}", "#template", "labels: {team: a}"}, []string{"team: a", "team: b"},
			"held: preservedFields covers every field that differs", "metadata.labels.team: a > b preservedFields"),
		changed("a preserved key that is new", []string{"#spec", "preservedFields: {annotations: [team]}"}, []string{"#template", "annotations: {team: a}"},
			"metadata.annotations.team: <nil> > a"),
		fromLive("a live label is removed", finalized+", labels: {team: a}", "", nil, "metadata.labels.team: a > <nil>"),
		fromLive("unless it is preserved", finalized+", labels: {team: a}", "", []string{"#spec", "preservedFields: {labels: [team]}"}),
		fromLive("Argo CD's own marks stay", ", annotations: {argocd.argoproj.io/refresh: normal}, "+
			"finalizers: [resources-finalizer.argocd.argoproj.io, post-delete-finalizer.argocd.argoproj.io/cleanup]", "", nil),
		fromLive("an ignored syncPolicy stays", finalized, "syncPolicy: {automated: {}}", ignoring("jsonPointers: [/spec/syncPolicy]")),
		fromLive("but not in a map that the template lacks", finalized, "syncPolicy: {automated: {}}", ignoring("jsonPointers: [/spec/syncPolicy/automated]"),
			"spec.syncPolicy.automated: map[] > <nil>"),

		changed("a RollingSync turns automatic sync off", auto, []string{"#spec", rolling}, "spec.syncPolicy.automated.enabled: <nil> > false"),
		fromLive("as a live Application shows", finalized, "syncPolicy: {automated: {enabled: false}}", append([]string{"#spec", rolling}, auto...)),
	})
}
