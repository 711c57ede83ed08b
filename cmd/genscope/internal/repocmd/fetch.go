package repocmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/genscope/genscope/cmd/genscope/internal/fetch"
	"github.com/genscope/genscope/cmd/genscope/internal/shell"
	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/repo"
	"github.com/genscope/genscope/core/settings"
	"github.com/genscope/genscope/internal/spelling"
)

// CodeFetchFailed is given for something that an allowed host does not give.
const CodeFetchFailed api.Code = "fetch-failed"

// maxFetchRounds bounds how deep what is fetched may need more.
const maxFetchRounds = 20

type fetchRequest struct {
	sh        *shell.Shell
	options   repo.RenderOptions
	dir, base string
	fetcher   fetch.Fetcher

	tried       map[repo.Need]bool
	stored      int
	blocked     map[string][]string // what each host that is not allowed has
	diagnostics []api.Diagnostic
}

func fetchCommand(sh *shell.Shell) *cobra.Command {
	r := &fetchRequest{sh: sh, tried: map[repo.Need]bool{}, blocked: map[string][]string{}}
	command := &cobra.Command{
		Use:   "fetch [DIR]",
		Short: "Get the remote charts, bases and revisions that a repository needs",
		Long: `Get the remote charts, dependencies, bases, files and git revisions that rendering DIR lacks, into a cache that the
other commands read. It uses your own Helm and git credentials.

It is the only command that uses the network, and contacts only the hosts that --allow-host or allowHosts in
.genscope.yaml name. With none, it prints those that it would need.`,
		Example: `  genscope fetch .
  genscope fetch --allow-host charts.example.com --allow-host '*.github.io' .
  genscope fetch --base origin/main .`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
	}
	shared, flags := AddFlags(command, true), command.Flags()
	flags.StringSliceVar(&r.fetcher.Hosts, "allow-host", nil, "a `host` to contact, or a pattern such as *.example.com (repeatable)")
	flags.StringVar(&r.base, "base", "", "fetch for this git `revision` of DIR too, and take allowHosts from it alone")
	command.RunE = func(command *cobra.Command, arguments []string) error {
		r.dir = append(arguments, ".")[0]
		r.options = repo.RenderOptions{Options: shared.Options(r.dir), Brief: true, ShowSecrets: true} // an address may hold its login
		if r.options.Cache+r.options.DefaultCache == "" {
			return errors.New("you have no cache folder, so name one with --cache")
		}
		return r.run(command.Context())
	}
	return command
}

func (r *fetchRequest) run(ctx context.Context) error {
	if r.base != "" {
		if err := UseBase(r.sh, r.base, r.dir, r.options.Options); err != nil {
			return err
		}
	}
	for round, more := 0, true; more && round < maxFetchRounds; round++ {
		needs, err := r.needs(round == 0)
		if err != nil {
			return err
		}
		needs = slices.DeleteFunc(needs, func(need repo.Need) bool {
			isDone := need.AtHand && need.Fixed
			need.AtHand = false
			isDone, r.tried[need] = isDone || r.tried[need], true
			return isDone
		})
		more = false
		for i, need := range needs {
			r.sh.Status(fmt.Sprintf("Fetching %d of %d: %s", i+1, len(needs), describeNeed(need)))
			isStored, err := r.get(ctx, need)
			if more = more || isStored; err != nil {
				return err
			}
		}
		r.sh.Forget()
	}
	return cmp.Or(r.sh.Print(r.summary()), r.sh.Report(r.diagnostics))
}

// needs renders each side with what is available by now.
func (r *fetchRequest) needs(isFirst bool) (needs []repo.Need, err error) {
	files, err := r.sh.Read(r.dir)
	if err != nil {
		return nil, err
	}
	sides := []*api.Workspace{r.sh.Workspace(files...)}
	if r.base != "" {
		if files, err = r.sh.ReadBase(r.dir); err != nil {
			return nil, err
		}
		sides[0].Before().SetFiles(files)
		sides = append(sides, sides[0].Before())
	}
	// A pull request must not choose the hosts that its own check contacts.
	if file, _ := settings.Read(sides[len(sides)-1], r.options.Dir, r.options.Config); file != nil && isFirst {
		r.fetcher.Hosts = append(r.fetcher.Hosts, file.AllowHosts...)
	}
	r.sh.ShowProgress()
	for i, w := range sides {
		result, diagnostics := repo.Render.Run(w, r.options)
		if result != nil {
			needs = append(needs, result.Needs...)
		} else if i == 0 && r.base == "" {
			return nil, r.sh.Report(diagnostics)
		}
	}
	return needs, nil
}

func describeNeed(need repo.Need) string {
	if need.Kind == "chart" {
		return fmt.Sprintf("chart %s from %s", strings.TrimSpace(need.Name+" "+need.Version), fetch.Shown(need.URL))
	}
	return strings.TrimSuffix(fetch.Shown(need.URL)+" at "+need.Version, " at ")
}

func (r *fetchRequest) get(ctx context.Context, need repo.Need) (isStored bool, _ error) {
	err := r.fetcher.Get(ctx, need)
	r.sh.Status("")
	var refused fetch.HostError
	switch {
	case err == nil:
		r.stored++
		return true, r.sh.Print(shell.Printable("stored "+describeNeed(need)) + "\n")
	case errors.As(err, &refused) && need.AtHand: // what is there may just be old
	case errors.As(err, &refused):
		r.blocked[refused.Host] = append(r.blocked[refused.Host], describeNeed(need))
	default:
		r.diagnostics = append(r.diagnostics, api.Diagnostic{
			Severity: api.Error, Code: CodeFetchFailed, Message: fmt.Sprintf("%s cannot be fetched: %v", describeNeed(need), err),
			Hint: "For a private source, log in with helm repo add, helm registry login or git's own credentials.",
		})
	}
	return false, nil
}

func (r *fetchRequest) summary() string {
	var p shell.Page
	hosts := slices.Sorted(maps.Keys(r.blocked))
	for _, host := range hosts {
		p.Line("needs %s, for %s", host, spelling.List(r.blocked[host]))
	}
	switch {
	case len(hosts) > 0:
		p.Line("To contact them, name them with --allow-host, or in .genscope.yaml:")
		p.Line("allowHosts: [%s]", strings.Join(hosts, ", "))
	case r.stored+len(r.diagnostics) == 0:
		p.Line("Nothing is missing.")
	}
	return p.String()
}
