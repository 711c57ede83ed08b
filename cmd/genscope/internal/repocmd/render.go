package repocmd

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/genscope/genscope/cmd/genscope/internal/shell"
	"github.com/genscope/genscope/core/repo"
	"github.com/genscope/genscope/internal/spelling"
)

// Commands returns what this package adds to genscope.
func Commands(sh *shell.Shell) []*cobra.Command {
	return []*cobra.Command{renderCommand(sh), fetchCommand(sh)}
}

type renderRequest struct {
	sh                *shell.Shell
	options           repo.RenderOptions
	output, outputDir string
	explain           bool
}

func renderCommand(sh *shell.Shell) *cobra.Command {
	r := &renderRequest{sh: sh}
	command := &cobra.Command{
		Use:   "render [DIR]",
		Short: "Show the objects that Argo CD would apply from a repository",
		Long: `Find what is applied by hand in DIR, follow every Application and ApplicationSet, and render their sources
as Argo CD does: directories, Kustomize, Helm and Jsonnet.

Nothing is fetched and no plugin is run. An Application that needs either is not rendered, and says what to supply.`,
		Example: `  genscope render .
  genscope render --explain --app shop-prod .
  genscope render -o yaml --cluster prod-eu --kind Deployment .
  genscope render --output-dir rendered .`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
	}
	shared, flags := AddFlags(command, true), command.Flags()
	shell.Choice(command, &r.output, "output", "o", "what to print", "table", "yaml", "json")
	flags.BoolVar(&r.explain, "explain", false, "list each object with its source, file and line")
	flags.StringSliceVar(&r.options.Applications, "app", nil, "render only the Application of this `name` (repeatable)")
	flags.StringSliceVar(&r.options.Clusters, "cluster", nil, "render only what goes to the cluster of this `name` (repeatable)")
	flags.StringSliceVar(&r.options.Kinds, "kind", nil, "print only the objects of this `kind` (repeatable)")
	flags.StringVar(&r.outputDir, "output-dir", "", "write one file for each object into this `DIR`, which must be empty or new")
	flags.BoolVar(&r.options.ShowSecrets, "show-secrets", false, "do not mask the values of Secrets")
	command.RunE = func(_ *cobra.Command, arguments []string) error {
		dir := append(arguments, ".")[0]
		r.options.Options = shared.Options(dir)
		return r.run(dir)
	}
	return command
}

func (r *renderRequest) run(dir string) error {
	if taken, _ := os.ReadDir(r.outputDir); len(taken) > 0 { // one that is missing is made
		return errors.New("--output-dir must be empty or new, so that it holds no object that is no longer rendered")
	}
	files, err := r.sh.Read(dir)
	if err != nil {
		return err
	}
	if !r.sh.IsFolder(dir) {
		r.options.Dir = "." // a file of Applications, whose sources may be here
	}
	r.options.Brief, r.options.YAML = r.output != "json", r.output == "yaml" || r.outputDir != ""
	r.sh.ShowProgress()
	result, diagnostics := shell.Run(r.sh, repo.Render, r.sh.Workspace(files...), r.options)
	if result != nil {
		err = r.print(result)
	}
	return cmp.Or(r.sh.Report(diagnostics), err)
}

func (r *renderRequest) print(result *repo.Rendering) error {
	if r.outputDir != "" {
		if err := writeObjects(r.outputDir, result); err != nil {
			return r.sh.Fail(shell.CodeUnwritableOutput, err.Error(), "")
		}
	}
	switch r.output {
	case "json":
		return r.sh.PrintJSON(append([]repo.Application{}, result.Applications...))
	case "yaml":
		var documents []string
		for _, a := range result.Applications {
			for _, o := range a.Origins {
				documents = append(documents, document(a, o))
			}
		}
		return r.sh.PrintExact(strings.Join(documents, "---\n"))
	}
	var p shell.Page
	if o := r.options; r.explain || len(o.Applications)+len(o.Kinds) > 0 {
		listObjects(&p, result)
	} else {
		listApplications(&p, result)
	}
	summarize(&p, result)
	return r.sh.Print(p.String())
}

func document(a repo.Application, o repo.Origin) string {
	return "# " + shell.Printable(fmt.Sprintf("Application %s, from %s", Title(a.Instance, a.Name), shell.Place(o.Position))) + "\n" + o.YAML
}

// Title names an Application, with its Argo CD if there are several.
func Title(instance, name string) string {
	if instance == "" {
		return name
	}
	return "[" + instance + "] " + name
}

func sourceText(s repo.Source) string {
	if s.Chart != "" {
		return "chart " + s.Chart + " " + s.Revision
	}
	return strings.TrimSpace(s.Tool + " " + s.Path)
}

func listApplications(p *shell.Page, result *repo.Rendering) {
	rows := [][]string{{"APPLICATION", "CLUSTER", "SOURCE", "OBJECTS", "FROM"}}
	for _, a := range result.Applications {
		var sources []string
		for _, s := range a.Sources {
			if text := sourceText(s); text != "" {
				sources = append(sources, text)
			}
		}
		objects := strings.ReplaceAll(string(a.Status), "-", " ")
		if a.Status == repo.StatusRendered {
			objects = fmt.Sprint(len(a.Origins))
		}
		from := cmp.Or(a.Parent, a.Position.File)
		if a.Set != "" {
			from = "ApplicationSet " + a.Set
		}
		rows = append(rows, []string{Title(a.Instance, a.Name), a.Cluster, strings.Join(sources, ", "), objects, from})
	}
	if len(rows) > 1 {
		p.WriteString(shell.Table("", rows) + "\n")
	}
}

func listObjects(p *shell.Page, result *repo.Rendering) {
	for _, a := range result.Applications {
		p.Line("%s → %s", Title(a.Instance, a.Name), strings.TrimSuffix(a.Cluster+"/"+a.Namespace, "/"))
		switch {
		case a.Set != "":
			p.Line("  generated by %s for %s (%s)", a.Set, a.Row, shell.Place(a.Position))
		case a.Parent != "":
			p.Line("  rendered by %s (%s)", a.Parent, shell.Place(a.Position))
		}
		if a.Status != repo.StatusRendered {
			p.Block("  ", strings.ReplaceAll(string(a.Status), "-", " ")+": "+a.Reason)
		}
		for i, s := range a.Sources {
			var rows [][]string
			for _, o := range a.Origins {
				if o.Source == i {
					rows = append(rows, []string{o.Kind + "/" + o.Name, o.Namespace, shell.Place(o.Position), remarks(o)})
				}
			}
			if rows != nil {
				p.Line("  %s", sourceText(s))
				p.WriteString(shell.Table("    ", rows))
			}
		}
		p.Line("")
	}
}

func remarks(o repo.Origin) string {
	var all []string
	if o.Hook != "" {
		all = append(all, "hook "+o.Hook)
	}
	if len(o.Random) > 0 {
		all = append(all, "random: "+spelling.List(o.Random))
	}
	if len(o.Selects) > 0 {
		all = append(all, "selects "+spelling.List(o.Selects))
	}
	return strings.Join(all, "; ")
}

func summarize(p *shell.Page, result *repo.Rendering) {
	var roots []string
	for _, root := range result.Roots {
		roots = append(roots, Title(root.Instance, root.Name))
	}
	counts, objects := map[repo.Status]int{}, 0
	for _, a := range result.Applications {
		counts[a.Status]++
		objects += len(a.Origins)
	}
	text := spelling.Count(counts[repo.StatusRendered], "Application") + " rendered, with " + spelling.Count(objects, "object")
	for _, status := range []repo.Status{repo.StatusNotRendered, repo.StatusFailed} {
		if counts[status] > 0 {
			text += fmt.Sprintf("; %d %s", counts[status], strings.ReplaceAll(string(status), "-", " "))
		}
	}
	p.Line("Roots: %s", strings.Join(roots, ", "))
	p.Line("%s", text)
}

var unsafeInName = regexp.MustCompile(`^\.|[^\w.-]`)

// writeObjects writes [INSTANCE/]APPLICATION/Kind_namespace_name.yaml.
func writeObjects(dir string, result *repo.Rendering) error {
	safe := func(name string) string { return unsafeInName.ReplaceAllString(name[:min(len(name), 200)], "_") }
	taken := map[string]int{}
	for _, a := range result.Applications {
		folder := filepath.Join(dir, safe(a.Instance), safe(a.Name))
		for _, o := range a.Origins {
			name := filepath.Join(folder, safe(strings.ReplaceAll(o.Kind+"_"+o.Namespace+"_"+o.Name, "__", "_")))
			if taken[strings.ToLower(name)]++; taken[strings.ToLower(name)] > 1 {
				name += fmt.Sprint("~", taken[strings.ToLower(name)])
			}
			if err := cmp.Or(os.MkdirAll(folder, 0o700), os.WriteFile(name+".yaml", []byte(document(a, o)), 0o600)); err != nil {
				return err
			}
		}
	}
	return nil
}
