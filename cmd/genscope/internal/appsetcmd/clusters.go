package appsetcmd

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/genscope/genscope/cmd/genscope/internal/shell"
	"github.com/genscope/genscope/core/appset"
)

func clusterCommands(sh *shell.Shell) []*cobra.Command {
	var options appset.ClustersOptions
	var output string
	command := &cobra.Command{
		Use:   "clusters FILE...",
		Short: "List the clusters that Argo CD would know, without their credentials",
		Long: `List the clusters that Argo CD would know, without their credentials.

A FILE is a file, a folder, or - for standard input. It may hold cluster Secrets, ExternalSecrets, SealedSecrets, or
the output of "argocd cluster list -o json|yaml". With -o yaml the clusters are written as Secrets that hold only their
name, server, project, labels and annotations: a fleet to commit, and to give to "appset" and "diff".`,
		Example: `  genscope clusters clusters/
  argocd cluster list -o json | genscope clusters -o yaml - > fleet.yaml`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, arguments []string) error {
			files, err := sh.Read(arguments...)
			if err != nil {
				return err
			}
			options.YAML = output == "yaml"
			fleet, diagnostics := shell.Run(sh, appset.Clusters, sh.Workspace(files...), options)
			if fleet != nil {
				err = printFleet(sh, fleet, output)
			}
			return cmp.Or(sh.Report(diagnostics), err)
		},
	}
	shell.Choice(command, &output, "output", "o", "what to print", "table", "yaml", "json")
	addFleetFlags(command, &options.Settings)
	return []*cobra.Command{command}
}

func printFleet(sh *shell.Shell, fleet *appset.Fleet, output string) error {
	switch output {
	case "yaml":
		return sh.PrintExact(fleet.YAML)
	case "json":
		return sh.PrintJSON(fleet)
	}
	rows := [][]string{{"NAME", "SERVER", "SOURCE", "LABELS"}}
	for _, c := range fleet.Clusters {
		rows = append(rows, []string{cmp.Or(c.Name, "<none>"), c.Server, c.Source, ownLabels(c.Labels)})
	}
	text := shell.Table("", rows)
	if len(fleet.Ignored) > 0 {
		rows = [][]string{{"IGNORED", "REASON"}}
		for _, c := range fleet.Ignored {
			rows = append(rows, []string{cmp.Or(c.Secret, c.Name), c.Reason})
		}
		text += "\n" + shell.Table("", rows)
	}
	return sh.Print(text)
}

// ownLabels leaves out the label that every cluster has.
func ownLabels(labels map[string]string) string {
	var pairs []string
	for _, key := range slices.Sorted(maps.Keys(labels)) {
		if key != "argocd.argoproj.io/secret-type" {
			pairs = append(pairs, key+"="+labels[key])
		}
	}
	return cmp.Or(strings.Join(pairs, ","), "<none>")
}
