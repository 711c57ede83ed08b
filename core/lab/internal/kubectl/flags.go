package kubectl

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/genscope/genscope/core/lab/internal/cluster"
	"github.com/genscope/genscope/internal/spelling"
)

var (
	shorthands = map[string]string{
		"f": "filename", "k": "kustomize", "l": "selector", "L": "label-columns", "o": "output",
		"n": "namespace", "R": "recursive", "A": "all-namespaces",
	}
	// These take the next word as their value; the others are switches.
	valued = []string{
		"filename", "kustomize", "selector", "label-columns", "output", "namespace", "replicas", "to-revision", "grace-period",
	}
)

// flag is one flag as it was written.
type flag struct {
	written, name, value string
	lacksValue           bool
}

// sortWords tells flags from arguments, which may come in any order.
func sortWords(words []string) (arguments []string, flags []flag) {
	for i := 0; i < len(words); i++ {
		word := words[i]
		if word == "--" {
			return append(arguments, words[i+1:]...), flags
		}
		if len(word) < 2 || word[0] != '-' {
			arguments = append(arguments, word)
			continue
		}
		var f flag
		var hasValue bool
		if word[1] == '-' {
			f.written, f.value, hasValue = strings.Cut(word, "=")
			f.name = f.written[2:]
		} else {
			f.written, f.value, hasValue = word[:2], strings.TrimPrefix(word[2:], "="), len(word) > 2
			f.name = shorthands[word[1:2]]
		}
		switch {
		case hasValue:
		case !slices.Contains(valued, f.name):
			f.value = "true"
		case i+1 == len(words):
			f.lacksValue = true
		default:
			i++
			f.value = words[i]
		}
		flags = append(flags, f)
	}
	return arguments, flags
}

func isKubectl(word string) bool { return word == "kubectl" || word == "k" }

// findVerb returns the verb that arguments start with, or nil, and the rest of them.
func findVerb(arguments []string) (*verb, []string) {
	for _, v := range verbs {
		if name := strings.Fields(v.name); len(arguments) >= len(name) && slices.Equal(arguments[:len(name)], name) {
			return v, arguments[len(name):]
		}
	}
	return nil, arguments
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
	arguments, flags := sortWords(words)
	if len(arguments) == 0 || arguments[0] == "help" || slices.Contains(words, "--help") || slices.Contains(words, "-h") {
		c.verb = &verb{run: help}
		return nil
	}
	if c.verb, c.arguments = findVerb(arguments); c.verb == nil {
		name := arguments[0]
		if name == "rollout" && len(arguments) > 1 {
			name += " " + arguments[1]
		}
		return unsupported(fmt.Sprintf("%q", "kubectl "+name), didYouMean(name, verbNames())+"It has "+spelling.List(verbNames())+".")
	}
	c.flags = map[string][]string{}
	for _, f := range flags {
		if err := c.accept(f); err != nil {
			return err
		}
	}
	if namespace := c.value("namespace"); namespace != "" && namespace != cluster.Namespace {
		return unsupported(fmt.Sprintf("the namespace %q", namespace), oneNamespace)
	}
	return nil
}

const oneNamespace = "It has one namespace, " + cluster.Namespace + "."

func (c *command) accept(f flag) error {
	switch known := c.verb.flagNames(); {
	case !slices.Contains(known, f.name):
		hint := "Its form here is: " + c.verb.usage()
		if nearest, found := spelling.Nearest(f.name, known); found {
			hint = fmt.Sprintf("Did you mean --%s?", nearest)
		}
		return unsupported(fmt.Sprintf("the flag %s of kubectl %s", f.written, c.verb.name), hint)
	case f.lacksValue && len(f.written) == 2:
		return usage("flag needs an argument: '%s' in %s", f.written[1:], f.written)
	case f.lacksValue:
		return usage("flag needs an argument: %s", f.written)
	case !slices.Contains(valued, f.name) && f.name != "cascade":
		if _, err := strconv.ParseBool(f.value); err != nil {
			return usage("invalid argument %q for %q flag: %v", f.value, "--"+f.name, err)
		}
	}
	c.flags[f.name] = append(c.flags[f.name], f.value)
	return nil
}

func (c *command) has(name string) bool { return len(c.flags[name]) > 0 }

// value returns the last one given, or "".
func (c *command) value(name string) string {
	if values := c.flags[name]; len(values) > 0 {
		return values[len(values)-1]
	}
	return ""
}

// list returns the values of a flag that may be repeated, or hold several with commas between.
func (c *command) list(name string) []string {
	return strings.FieldsFunc(strings.Join(c.flags[name], ","), func(r rune) bool { return r == ',' })
}

func (c *command) isOn(name string) bool {
	on, _ := strconv.ParseBool(c.value(name)) // absent is off
	return on
}

// number returns 0 for a flag that is absent.
func (c *command) number(name string) (int64, error) {
	if !c.has(name) {
		return 0, nil
	}
	number, err := strconv.ParseInt(c.value(name), 0, 64)
	if err != nil {
		return 0, usage("invalid argument %q for %q flag: %v", c.value(name), "--"+name, err)
	}
	return number, nil
}
