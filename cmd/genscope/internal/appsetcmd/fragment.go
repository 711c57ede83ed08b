package appsetcmd

import (
	"os"
	"strings"

	"github.com/genscope/genscope/cmd/genscope/internal/shell"
	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/appset"
	"github.com/genscope/genscope/internal/spelling"
)

// readPipedListings reads each --repo that is - or a pipe, which only a listing can be.
func (r *request) readPipedListings() error {
	for i, given := range r.settings.Repositories {
		if info, err := os.Stat(given.Folder); given.Folder != "-" && (err != nil || info.Mode()&os.ModeNamedPipe == 0) {
			continue
		}
		files, err := r.sh.Read(given.Folder)
		if err != nil {
			return err
		}
		files[0].Role, r.settings.Repositories[i].Folder = api.RoleAsset, files[0].Name
		r.workspace.Put(files...)
	}
	return nil
}

// addSampleFleet adds the fleet that the engine offers, if it offers one.
func (r *request) addSampleFleet() {
	options := appset.Options{Settings: r.settings, Range: appset.Range{Limit: 1}}
	if result, _ := shell.Run(r.sh, appset.Expand, r.workspace, options); result != nil && result.Needs != nil {
		r.workspace.Put(result.Needs.Fleet)
	}
}

// fragments shows the clusters and parameters of the sets that have no template.
func (r *request) fragments(result *appset.Result) (string, error) {
	var out shell.Page
	for _, s := range result.Sets {
		if s.Fragment == nil || !s.Fragment.NoTemplate || r.filter.Set != "" && r.filter.Set != s.ID {
			continue
		}
		if err := r.explainSet(&out, s); err != nil {
			return "", err
		}
		table, err := detail(r, appset.Parameters, appset.ParametersOptions{Settings: r.settings, Set: s.ID, YAML: true})
		if table == nil {
			return "", err
		}
		for _, row := range table.Rows {
			if row.Dropped != "" {
				continue
			}
			out.WriteString("\n")
			out.Line("Parameters from %s of generator %s", row.Label, row.Generator)
			for line := range strings.Lines(row.YAML) {
				out.Line("  %s", strings.TrimSuffix(line, "\n"))
			}
		}
		out.WriteString("\n")
	}
	return strings.TrimPrefix(out.String(), "\n"), nil
}

// parameterSummary sums up an input in which no set has a template, and returns "" for any other.
func parameterSummary(result *appset.Result) string {
	rows := 0
	for _, s := range result.Sets {
		if s.Fragment == nil || !s.Fragment.NoTemplate {
			return ""
		}
		for _, g := range s.Generators {
			if g.Parent == "" {
				rows += g.Rows
			}
		}
	}
	return when(len(result.Sets) > 0, spelling.Count(rows, "parameter set"))
}
