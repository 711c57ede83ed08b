package selectorcmd

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/genscope/genscope/cmd/genscope/internal/shell"
	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/selector"
)

type selection struct {
	sh                  *shell.Shell
	options             selector.Options
	output              string
	other               string
	graph, nodes, reach bool
	route               selector.ReachOptions
}

func selectCommand(sh *shell.Shell) *cobra.Command {
	s := &selection{sh: sh}
	command := &cobra.Command{
		Use:   "select -l SELECTOR FILE...",
		Short: "List the objects that a label selector matches, and say why",
		Long: `List the objects that a label selector matches, as kubectl get -l would, without a cluster.
A FILE may be a folder, or - for standard input. A Secret is printed without its values.`,
		Example: `  genscope select -l 'env=prod,tier notin (edge)' manifests/
  genscope select -l 'env!=prod' --explain manifests/      # a reason for every object
  genscope select -l 'env in (a,b),!canary' --explain      # plain words and the other forms
  genscope select -l env=prod --compare 'env!=dev'         # equal, disjoint, overlapping or inside
  genscope select --graph manifests/                       # who selects whom
  genscope select --reach manifests/                        # what the NetworkPolicies allow
  genscope select --reach --from web --to db --port 5432 manifests/
  kubectl get nodes -o yaml | genscope select --nodes - manifests/`,
		RunE: s.run,
	}
	flags := command.Flags()
	flags.StringVarP(&s.options.Selector, "selector", "l", "", "the label `SELECTOR`; the empty one matches everything")
	flags.StringVar(&s.options.FieldSelector, "field-selector", "", "a `SELECTOR` on metadata.name and metadata.namespace")
	flags.BoolVar(&s.options.YAML, "yaml", false, "let a selector be YAML: matchLabels and matchExpressions, a Service's map, or nodeSelectorTerms")
	flags.BoolVar(&s.options.Pods, "pods", false, "judge only Pods, and workloads by their Pod templates")
	flags.BoolVar(&s.options.Explain, "explain", false, "explain the selector, and each requirement's verdict on each object")
	flags.StringVar(&s.other, "compare", "", "compare the selector with this `SELECTOR` by meaning; takes no FILE")
	flags.BoolVar(&s.graph, "graph", false, "show what each selector in the manifests selects")
	flags.BoolVar(&s.nodes, "nodes", false, "show which Nodes of the input each workload can run on, and why")
	flags.BoolVar(&s.reach, "reach", false, "show which connections the NetworkPolicies allow, and by which rule")
	flags.StringVar(&s.route.From, "from", "", "with --reach, the `SOURCE`: [NAMESPACE/][KIND/]NAME, a selector or an address")
	flags.StringVar(&s.route.To, "to", "", "with --reach, the `DESTINATION`, written as for --from")
	flags.StringVar(&s.route.Port, "port", "", "with --reach, the Pod's `PORT`: 80, 53/UDP or a name")
	shell.Choice(command, &s.output, "output", "o", "how to print the result", "table", "json")
	for _, flag := range []string{"field-selector", "pods"} {
		command.MarkFlagsMutuallyExclusive("graph", "reach", "nodes", "compare", flag)
	}
	command.MarkFlagsMutuallyExclusive("graph", "reach", "nodes", "selector")
	command.MarkFlagsMutuallyExclusive("graph", "reach", "compare", "explain")
	return command
}

func (s *selection) run(command *cobra.Command, args []string) error {
	switch comparing := command.Flags().Changed("compare"); {
	case comparing && len(args) > 0:
		return errors.New("--compare takes no FILE: it holds for any labels")
	case comparing:
		options := selector.CompareOptions{Selector: s.options.Selector, Other: s.other, YAML: s.options.YAML}
		return answer(s, selector.Compare, s.sh.Workspace(), options, describeComparison)
	case s.route != selector.ReachOptions{} && !s.reach:
		return errors.New("--from, --to and --port go with --reach")
	case len(args) == 0 && (!s.options.Explain || s.nodes):
		return errors.New("give a FILE, a folder, or - for standard input")
	}
	files, err := s.sh.Read(args...)
	if err != nil {
		return err
	}
	switch w := s.sh.Workspace(files...); {
	case s.graph:
		return answer(s, selector.Graph, w, selector.GraphOptions{}, describeGraph)
	case s.reach:
		return answer(s, selector.Reach, w, s.route, describeReach)
	case s.nodes:
		describe := func(p *selector.Placements) string { return describePlacements(p, s.options.Explain) }
		return answer(s, selector.Nodes, w, selector.NodesOptions{}, describe)
	case s.options.Explain:
		s.options.All = true
		return answer(s, selector.Select, w, s.options, func(r *selector.Result) string { return explainResult(r, len(args) > 0) })
	case s.output == "json":
		return s.manifests(w)
	default:
		return answer(s, selector.Select, w, s.options, listMatches)
	}
}

// answer runs an operation, and prints its result as JSON or as describe words it.
func answer[O, R any](s *selection, op api.Op[O, R], w *api.Workspace, options O, describe func(*R) string) error {
	result, diagnostics := shell.Run(s.sh, op, w, options)
	var err error
	switch {
	case result == nil:
	case s.output == "json":
		err = s.sh.PrintJSON(result)
	default:
		err = s.sh.Print(describe(result))
	}
	return errors.Join(err, s.sh.Report(diagnostics))
}

func (s *selection) manifests(w *api.Workspace) error {
	s.options.Manifests = true
	result, diagnostics := shell.Run(s.sh, selector.Select, w, s.options)
	if result == nil {
		return s.sh.Report(diagnostics)
	}
	objects := make([]map[string]any, len(result.Rows))
	for i, row := range result.Rows {
		objects[i] = row.Manifest
	}
	return errors.Join(s.sh.PrintJSON(objects), s.sh.Report(diagnostics))
}
