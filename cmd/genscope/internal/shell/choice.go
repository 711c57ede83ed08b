package shell

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// Choice adds a flag that takes one of some words, the first by default, and completes them.
func Choice(command *cobra.Command, value *string, name, shorthand, usage string, words ...string) {
	addChoice(command, command.Flags(), value, name, shorthand, usage, words)
}

func addChoice(command *cobra.Command, flags *pflag.FlagSet, value *string, name, shorthand, usage string, words []string) {
	*value = words[0]
	flags.VarP(choice{value, slices.DeleteFunc(slices.Clone(words), func(word string) bool { return word == "" })}, name, shorthand, usage)
	// This fails only for a flag that does not exist.
	_ = command.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp))
}

type choice struct {
	value *string
	words []string
}

func (c choice) String() string { return *c.value }
func (c choice) Type() string   { return strings.Join(c.words, "|") }

func (c choice) Set(word string) error {
	if !slices.Contains(c.words, word) {
		return fmt.Errorf("use one of %s", strings.Join(c.words, ", "))
	}
	*c.value = word
	return nil
}
