package kubectl

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/genscope/genscope/core/lab/internal/cluster"
	"github.com/genscope/genscope/internal/spelling"
)

// newFlags returns the flags of every verb, since they may stand before the verb that takes them.
func newFlags() *pflag.FlagSet {
	flags := pflag.NewFlagSet("kubectl", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	define := func(names string, as func(name, shorthand string)) {
		for entry := range strings.FieldsSeq(names) {
			name, shorthand, _ := strings.Cut(entry, "/")
			as(name, shorthand)
		}
	}
	define("all all-namespaces/A command expose force help/h ignore-not-found no-headers now overwrite prune recursive/R show-labels wait",
		func(name, shorthand string) { flags.BoolP(name, shorthand, false, "") })
	define("cascade cluster-ip dry-run kustomize/k labels name namespace/n output/o protocol restart selector/l target-port type",
		func(name, shorthand string) { flags.StringP(name, shorthand, "", "") })
	define("grace-period port replicas/r to-revision", func(name, shorthand string) { flags.Int64P(name, shorthand, 0, "") })
	define("env filename/f from-literal image label-columns/L tcp",
		func(name, shorthand string) { flags.StringArrayP(name, shorthand, nil, "") })
	flags.Lookup("cascade").NoOptDefVal = "background"
	flags.Lookup("dry-run").NoOptDefVal = "client"
	return flags
}

func isKubectl(word string) bool { return word == "kubectl" || word == "k" }

// findVerb returns the longest verb that arguments start with, or nil, and the rest of them.
func findVerb(arguments []string) (found *verb, rest []string) {
	rest = arguments
	for _, v := range verbs {
		name := strings.Fields(v.name)
		if len(arguments) >= len(name) && len(arguments)-len(name) < len(rest) && slices.EqualFunc(name, arguments[:len(name)], isVerbWord) {
			found, rest = v, arguments[len(name):]
		}
	}
	return found, rest
}

// isVerbWord also takes a kind's short name, as in create deploy.
func isVerbWord(word, typed string) bool {
	return word == typed || slices.ContainsFunc(cluster.Kinds, func(kind *cluster.Kind) bool { return kind.Short == typed && kind.Is(word) })
}

// parseFlags reads the words after kubectl, as far as the first fault.
func (c *command) parseFlags(words []string) error {
	c.flags = newFlags()
	err := c.flags.Parse(words)
	arguments := c.flags.Args()
	if dash := c.flags.ArgsLenAtDash(); dash >= 0 && len(arguments) > 0 && (arguments[0] == "run" || arguments[0] == "create") {
		arguments, c.afterDash = arguments[:dash], arguments[dash:]
	}
	c.verb, c.arguments = findVerb(arguments)
	return err
}

func (c *command) parse(words []string) error {
	if len(words) > 0 && words[0] == "$" { // a prompt, pasted with the command
		words = words[1:]
	}
	if len(words) > 0 && isKubectl(words[0]) {
		words = words[1:]
	} else if len(words) > 0 && words[0] != "help" {
		return unsupported(fmt.Sprintf("the program %q", words[0]), didYouMean(words[0], []string{"kubectl"})+`It runs only kubectl; "help" lists what it can do.`)
	}
	err := c.parseFlags(words)
	if c.isOn("help") || c.verb == nil && (len(c.arguments) == 0 && err == nil || len(c.arguments) > 0 && c.arguments[0] == "help") {
		c.verb = &verb{run: help}
		return nil
	}
	if c.verb == nil && len(c.arguments) > 0 {
		return c.unknownVerb()
	}
	if unknown, is := errors.AsType[*pflag.NotExistError](err); is && c.verb != nil {
		return c.unknownFlag(unknown.GetSpecifiedName())
	}
	if err != nil {
		return usage("%v", err)
	}
	c.flags.Visit(func(flag *pflag.Flag) {
		if !slices.Contains(c.verb.flagNames(), flag.Name) {
			err = c.unknownFlag(flag.Name)
		}
	})
	switch namespace := c.value("namespace"); {
	case namespace != "" && namespace != cluster.Namespace:
		return unsupported(fmt.Sprintf("the namespace %q", namespace), oneNamespace)
	case c.verb.name == "create" && len(c.arguments) > 0:
		c.arguments = slices.Insert(c.arguments, 0, "create")
		return c.unknownVerb()
	}
	return err
}

const oneNamespace = "It has one namespace, " + cluster.Namespace + "."

func (c *command) unknownVerb() error {
	name := c.arguments[0]
	for i := 1; i < len(c.arguments) && len(nextVerbWords(c.arguments[:i])) > 0; i++ {
		name += " " + c.arguments[i]
	}
	return unsupported(fmt.Sprintf("%q", "kubectl "+name), didYouMean(name, verbNames())+`"help" lists what it can do.`)
}

func (c *command) unknownFlag(name string) error {
	hint := "Its form here is: " + c.verb.usage()
	if nearest, found := spelling.Nearest(name, c.verb.flagNames()); found {
		hint = fmt.Sprintf("Did you mean --%s?", nearest)
	}
	return unsupported(fmt.Sprintf("the flag %s of kubectl %s", strings.Repeat("-", min(len(name), 2))+name, c.verb.name), hint)
}

// These take the name of a flag that newFlags defines, of the type that it has there.

func (c *command) has(name string) bool     { return c.flags.Changed(name) }
func (c *command) value(name string) string { return c.flags.Lookup(name).Value.String() }
func (c *command) isOn(name string) bool    { return c.value(name) == "true" }

func (c *command) number(name string) int64 {
	number, _ := c.flags.GetInt64(name)
	return number
}

func (c *command) values(name string) []string {
	return c.flags.Lookup(name).Value.(pflag.SliceValue).GetSlice()
}

// list is values for a flag that may also hold several with commas between.
func (c *command) list(name string) []string {
	return strings.FieldsFunc(strings.Join(c.values(name), ","), func(r rune) bool { return r == ',' })
}

// require fails if a flag is absent.
func (c *command) require(name string) error {
	if c.has(name) {
		return nil
	}
	return usage("required flag(s) %q not set", name).with(c.verb.usage())
}
