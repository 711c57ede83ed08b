package kubectl

import (
	"fmt"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/internal/match"
	"github.com/genscope/genscope/core/lab/internal/cluster"
)

const knownKinds = "The lab has Pods, ReplicaSets, Deployments, Services, ConfigMaps, Secrets and Nodes."

// target is an object that a command names. Object is nil if there is none such.
type target struct {
	*cluster.Object
	kind         *cluster.Kind
	name, source string
}

// found returns the targets that exist, and fails for each of the others.
func (c *command) found(targets []target) []target {
	return slices.DeleteFunc(targets, func(t target) bool {
		if t.Object == nil && !c.isOn("ignore-not-found") {
			var during string
			if t.source != "" && c.verb.name == "delete" {
				during = fmt.Sprintf("error when deleting %q: ", t.source)
			}
			c.fail(&failure{message: "Error from server (NotFound): " + during + t.notFound(), hint: c.similar(t)})
		}
		return t.Object == nil
	})
}

func (t target) notFound() string { return fmt.Sprintf("%s %q not found", t.kind.Resource(), t.name) }

func (c *command) similar(t target) string {
	if len(c.failures) > 0 {
		return "" // only the first hint is shown
	}
	return didYouMean(t.name, c.names(t.kind))
}

func (s *Session) names(kind *cluster.Kind) (names []string) {
	for _, o := range s.Cluster.List(kind) {
		names = append(names, o.Name)
	}
	return names
}

func (c *command) named(kind *cluster.Kind, name, source string) target {
	return target{c.Cluster.Find(kind, name), kind, name, source}
}

// targets reads KIND NAME..., KIND/NAME..., KIND with -l or --all, or files. A kind alone means all if kindIsEnough.
func (c *command) targets(arguments []string, kindIsEnough bool) ([]target, error) {
	selected := c.value("selector") != ""
	switch {
	case c.readsFiles() && len(arguments) > 0:
		return nil, usage("when paths, URLs, or stdin is provided as input, you may not specify resource arguments as well")
	case c.readsFiles():
		return c.targetsInFiles()
	case len(arguments) == 0:
		return nil, usage("You must provide one or more resources by argument or filename.").with(c.verb.usage())
	case selected && c.isOn("all"):
		return nil, usage("cannot set --all and --selector at the same time")
	case (selected || c.isOn("all")) && (len(arguments) > 1 || hasSlash(arguments[0])):
		return nil, usage("name cannot be provided when a selector is specified").with("A selector with spaces in it needs quotes.")
	case slices.ContainsFunc(arguments, hasSlash):
		return c.targetsWithSlashes(arguments)
	}
	kinds, err := c.kinds(arguments[0])
	if err != nil {
		return nil, err
	}
	if len(arguments) == 1 && !selected && !c.isOn("all") && !kindIsEnough {
		return nil, usage("resource(s) were provided, but no name was specified").with("Give a name, -l SELECTOR or --all.")
	}
	var targets []target
	for _, kind := range kinds {
		for _, name := range arguments[1:] {
			targets = append(targets, c.named(kind, name, ""))
		}
		if len(arguments) > 1 {
			continue
		}
		objects, err := c.matching(kind, c.value("selector"))
		if err != nil {
			return nil, err
		}
		for _, o := range objects {
			targets = append(targets, target{o, kind, o.Name, ""})
		}
	}
	return targets, nil
}

// cutAtFirst parts the names of objects from the changes that follow them.
func cutAtFirst(arguments []string, isChange func(string) bool) (names, changes []string) {
	if first := slices.IndexFunc(arguments, isChange); first >= 0 {
		return arguments[:first], arguments[first:]
	}
	return arguments, nil
}

func hasSlash(word string) bool { return strings.Contains(word, "/") }

func (c *command) targetsInFiles() (targets []target, err error) {
	inputs, err := c.inputs()
	for _, in := range inputs {
		targets = append(targets, c.named(in.kind, in.Name(), in.source))
	}
	return targets, err
}

func (c *command) targetsWithSlashes(arguments []string) (targets []target, err error) {
	for _, argument := range arguments {
		word, name, _ := strings.Cut(argument, "/")
		switch {
		case !hasSlash(argument):
			return nil, usage("there is no need to specify a resource type as a separate argument when passing arguments in resource/name form")
		case hasSlash(name):
			return nil, usage("arguments in resource/name form may not have more than one slash")
		case word == "" || name == "" || strings.Contains(word, ","):
			return nil, usage("arguments in resource/name form must have a single resource and name")
		}
		kind, err := c.kind(word)
		if err != nil {
			return nil, err
		}
		targets = append(targets, c.named(kind, name, ""))
	}
	return targets, nil
}

func (c *command) kinds(list string) (kinds []*cluster.Kind, err error) {
	for word := range strings.SplitSeq(list, ",") {
		meant := []*cluster.Kind{cluster.Pod, cluster.Service, cluster.Deployment, cluster.ReplicaSet}
		if word != "all" {
			kind, err := c.kind(word)
			if err != nil {
				return nil, err
			}
			meant = []*cluster.Kind{kind}
		}
		for _, kind := range meant {
			if !slices.Contains(kinds, kind) {
				kinds = append(kinds, kind)
			}
		}
	}
	return kinds, nil
}

func (c *command) kind(word string) (*cluster.Kind, error) {
	at := slices.IndexFunc(listable, func(kind *cluster.Kind) bool { return kind.Is(word) })
	switch {
	case at < 0:
		message := fmt.Sprintf("error: the server doesn't have a resource type %q; the lab does not support it", word)
		return nil, &failure{message, didYouMean(word, plurals(listable)) + knownKinds, true}
	case listable[at].IsView() && c.verb.name != "get" && c.verb.name != "describe":
		return nil, unsupported("changing endpoints by hand", "Change the Service's selector, or the labels of Pods.")
	}
	return listable[at], nil
}

func plurals(kinds []*cluster.Kind) (words []string) {
	for _, kind := range kinds {
		words = append(words, kind.Plural)
	}
	return words
}

func (s *Session) matching(kind *cluster.Kind, text string) ([]*cluster.Object, error) {
	selector, invalid := match.Parse(text)
	if invalid != nil {
		const refusal = `Error from server (BadRequest): Unable to find "%s, Resource=%s" that match label selector %q, field selector "": %s`
		return nil, &failure{message: fmt.Sprintf(refusal, kind.Group+"/v1", kind.Plural, text, invalid.Message), hint: invalid.Hint}
	}
	if s.Cluster.Refusal() != nil {
		return nil, s.Cluster.Refusal()
	}
	return slices.DeleteFunc(s.Cluster.List(kind), func(o *cluster.Object) bool {
		return !s.Cluster.SpendText(text) || !selector.Matches(o.Labels)
	}), nil
}
