package expand

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/manifest"
)

// CodeSetIgnored is given for an ApplicationSet in a namespace that the controller does not watch.
const CodeSetIgnored api.Code = "applicationset-ignored"

// The ConfigMaps that hold Argo CD's own settings.
const (
	settingsMap   = "argocd-cm"
	parametersMap = "argocd-cmd-params-cm"
)

// Installation is how one Argo CD is set up: by the request's settings, or else by its ConfigMaps among the objects.
type Installation struct {
	Policy             string // "" if nothing says
	MayOverride        bool
	NewGitFileGlobbing bool
	// OverrideIsOpen says that a policy was stated, and not how. The controller's argument leaves overriding on, and
	// its variable or the ConfigMap's key turns it off.
	OverrideIsOpen bool

	maps map[string][]*manifest.Object
}

func readInstallation(objects []*manifest.Object, namespace string, given Settings) Installation {
	in := Installation{maps: map[string][]*manifest.Object{}}
	for _, o := range objects {
		if name := o.Name(); isInstallation(o.Fields) && cmp.Or(o.Namespace(), namespace) == namespace {
			in.maps[name] = append(in.maps[name], o)
		}
	}
	policy := in.Parameter("applicationsetcontroller.policy")
	override, unstated := strconv.ParseBool(in.Parameter("applicationsetcontroller.enable.policy.override"))
	in.Policy = cmp.Or(given.Policy, policy)
	in.NewGitFileGlobbing = given.NewGitFileGlobbing || strings.EqualFold(in.Parameter("applicationsetcontroller.enable.new.git.file.globbing"), "true")
	switch {
	case given.PolicyOverride != nil:
		in.MayOverride = *given.PolicyOverride
	case unstated == nil:
		in.MayOverride = override
	default:
		in.MayOverride, in.OverrideIsOpen = in.Policy == "", given.Policy != "" && policy == ""
	}
	return in
}

// Setting returns a key of argocd-cm, or "".
func (in Installation) Setting(key string) string { return in.lookUp(settingsMap, key) }

// Parameter returns a key of argocd-cmd-params-cm, or "".
func (in Installation) Parameter(key string) string { return in.lookUp(parametersMap, key) }

// lookUp lets the last manifest that has the key win, as an overlay does over its base.
func (in Installation) lookUp(name, key string) string {
	for _, o := range slices.Backward(in.maps[name]) {
		if value := o.Get("data", key); value != nil {
			return strings.TrimSpace(fmt.Sprint(value))
		}
	}
	return ""
}

// PolicyFor returns the policy that is in force for an ApplicationSet with that applicationsSync.
func (in Installation) PolicyFor(applicationsSync string) string {
	if applicationsSync != "" && in.MayOverride {
		return applicationsSync
	}
	return cmp.Or(in.Policy, PolicySync)
}

// watches says whether the controller sees an ApplicationSet. Without its ConfigMap, any may be seen.
func (in Installation) watches(namespace, own string) bool {
	if namespace == "" || namespace == own || len(in.maps[parametersMap]) == 0 {
		return true
	}
	return slices.ContainsFunc(strings.Split(in.Parameter("applicationsetcontroller.namespaces"), ","), func(pattern string) bool {
		pattern = strings.TrimSpace(pattern)
		matched, _ := path.Match(pattern, namespace) // a bad pattern matches nothing
		if len(pattern) > 2 && pattern[0] == '/' && strings.HasSuffix(pattern, "/") {
			matched, _ = regexp.MatchString(pattern[1:len(pattern)-1], namespace)
		}
		return matched
	})
}

// watched returns the ApplicationSets that the controller sees, and warns of the others.
func (x *Expansion) watched(sets []*manifest.Object) []*manifest.Object {
	return slices.DeleteFunc(sets, func(o *manifest.Object) bool {
		if x.Installation.watches(o.Namespace(), x.Fleet.Namespace) {
			return false
		}
		x.Ignored = append(x.Ignored, o)
		x.report(api.Diagnostic{
			Severity: api.Warning, Code: CodeSetIgnored, Position: o.At("metadata", "namespace"),
			Message: fmt.Sprintf("Argo CD ignores the ApplicationSet %s: its controller does not watch the namespace %s", o.Name(), o.Namespace()),
			Hint:    fmt.Sprintf("Move it to %s, or add its namespace to applicationsetcontroller.namespaces in %s.", x.Fleet.Namespace, parametersMap),
		})
		return true
	})
}
