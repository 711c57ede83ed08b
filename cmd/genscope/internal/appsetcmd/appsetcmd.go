// Package appsetcmd is the command line of appset and clusters.
package appsetcmd

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/genscope/genscope/cmd/genscope/internal/shell"
	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/appset"
)

// Commands returns what this package adds to genscope.
func Commands(sh *shell.Shell) []*cobra.Command {
	return append([]*cobra.Command{appsetCommand(sh)}, clusterCommands(sh)...)
}

// request is one run of the appset command.
type request struct {
	sh        *shell.Shell
	workspace *api.Workspace
	settings  appset.Settings
	filter    appset.Filter
	output    string
	sample    bool
	explain   bool
}

func appsetCommand(sh *shell.Shell) *cobra.Command {
	r := &request{sh: sh}
	command := &cobra.Command{
		Use:   "appset [FILE...]",
		Short: "Show the Applications that ApplicationSets generate, and why",
		Long: `Show the Applications that ApplicationSets generate, and why.

A FILE is a file, a folder, or - for standard input. Together they hold the ApplicationSets, the clusters (Secrets, or the
output of "argocd cluster list -o yaml"), and a GeneratorFixture for each generator that asks a service. Nothing is fetched.

After an error, what could be generated is still printed and the exit status is 1: Argo CD would apply none of that set.`,
		Example: `  genscope appset clusters.yaml appset.yaml
  genscope appset --explain --name prod-eu-web clusters.yaml appset.yaml
  genscope appset -o clusters .
  genscope appset -o yaml -k overlays/prod clusters/
  helm template addons ./chart | genscope appset - clusters.yaml`,
		Args: func(_ *cobra.Command, arguments []string) error {
			if len(arguments)+len(r.settings.Kustomize) == 0 {
				return errors.New("give a FILE, a folder, - for standard input, or -k DIR")
			}
			return nil
		},
		RunE: func(_ *cobra.Command, arguments []string) error {
			if r.explain && (r.output == "yaml" || r.output == "clusters") {
				return errors.New("--explain goes with -o table or -o json")
			}
			files, err := sh.Read(arguments...)
			if err != nil {
				return err
			}
			if at := slices.IndexFunc(arguments, sh.IsFolder); at >= 0 {
				r.settings.Dir = filepath.ToSlash(filepath.Clean(arguments[at]))
			}
			r.workspace = sh.Workspace(files...)
			if err := r.readPipedListings(); err != nil {
				return err
			}
			if r.sample {
				r.addSampleFleet()
			}
			return r.run()
		},
	}
	flags := command.Flags()
	shell.Choice(command, &r.output, "output", "o", "what to print; clusters is a table of what each cluster gets", "table", "yaml", "json", "clusters")
	flags.BoolVar(&r.explain, "explain", false, "show each generator's verdicts and dropped rows, and where each value came from")
	flags.StringArrayVarP(&r.settings.Kustomize, "kustomize", "k", nil, "build the kustomization in `DIR`, and read its output (repeatable)")
	flags.StringVar(&r.filter.Set, "set", "", "print only what the ApplicationSet of this `name` generates")
	flags.StringVar(&r.filter.Cluster, "cluster", "", "print only what the cluster of this `name` gets")
	flags.StringVar(&r.filter.Name, "name", "", "print only the Application of this `name`")
	flags.BoolVar(&r.sample, "sample-fleet", false, "with no cluster in the input, make up a match for each generator and one miss")
	flags.StringVar(&r.settings.Parameters, "parameters", "", "render a template that has no generator with this `YAML` map, or list of maps")
	AddSettingsFlags(command, &r.settings)
	return command
}

func (r *request) run() error {
	options := appset.Options{Settings: r.settings, Filter: r.filter, YAML: r.output == "yaml", Manifests: r.output == "json" && !r.explain}
	result, diagnostics := shell.Run(r.sh, appset.Expand, r.workspace, options)
	if result == nil {
		return r.sh.Report(diagnostics)
	}
	err := r.print(result)
	return cmp.Or(r.sh.Report(diagnostics), err)
}

func (r *request) print(result *appset.Result) error {
	switch {
	case r.explain:
		return r.printExplanation(result)
	case r.output == "clusters":
		return r.printCoverage()
	case r.output == "json":
		manifests := make([]map[string]any, len(result.Applications))
		for i, a := range result.Applications {
			manifests[i] = a.Manifest
		}
		return r.sh.PrintJSON(manifests)
	case r.output == "yaml":
		documents := make([]string, len(result.Applications))
		for i, a := range result.Applications {
			documents[i] = a.YAML
		}
		return r.sh.PrintExact(strings.Join(documents, "---\n"))
	}
	fragments, err := r.fragments(result)
	if err != nil {
		return err
	}
	return r.sh.Print(fragments + applicationTable(result) + r.summary(result))
}

// detail runs an operation on the expansion that has been made, whose errors are reported with that.
func detail[O, R any](r *request, op api.Op[O, R], options O) (*R, error) {
	result, diagnostics := shell.Run(r.sh, op, r.workspace, options)
	if result == nil {
		return nil, r.sh.Report(diagnostics[len(diagnostics)-1:])
	}
	return result, nil
}
