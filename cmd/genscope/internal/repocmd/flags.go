// Package repocmd is the command line of render and fetch, and the flags of every command that reads a repository.
package repocmd

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/genscope/genscope/cmd/genscope/internal/appsetcmd"
	"github.com/genscope/genscope/cmd/genscope/internal/shell"
	"github.com/genscope/genscope/core/appset"
	"github.com/genscope/genscope/core/repo"
	"github.com/genscope/genscope/core/settings"
)

// Flags are those that render, diff, check and fetch share.
type Flags struct {
	options repo.Options
	argo    appset.Settings
}

// AddFlags gives a command the flags. It adds --fleet only if asked, since diff reads its own.
func AddFlags(command *cobra.Command, withFleet bool) *Flags {
	f := &Flags{}
	o, flags := &f.options, command.Flags()
	appsetcmd.AddSettingsFlags(command, &f.argo)
	flags.StringArrayVar(&o.Roots, "root", nil, "a `FILE` or folder that was applied by hand; a folder is built (repeatable; default: found)")
	if withFleet {
		flags.StringArrayVar(&o.Fleet, "fleet", nil, "a `FILE` or folder of clusters that Argo CD has too (repeatable)")
	}
	flags.StringVar(&o.Config, "config", "", "the settings `FILE` (default: .genscope.yaml in DIR)")
	flags.StringVar(&o.Cache, "cache", "", "the `DIR` in which fetch stores (default: genscope in the user's cache folder)")
	flags.StringArrayVar(&o.Charts, "charts", nil, "a `DIR` of remote charts, as NAME-VERSION/ or NAME-VERSION.tgz (repeatable)")
	flags.StringVar(&o.KubeVersion, "kube-version", "", "the Kubernetes `version` that a chart is told")
	flags.StringSliceVar(&o.APIVersions, "api-versions", nil, "more API `versions` that a chart is told, such as monitoring.coreos.com/v1 (repeatable)")
	flags.Func("kustomize-options", "Argo CD's kustomize.buildOptions, as `FLAGS` (default: those in the files)", func(value string) error {
		o.KustomizeOptions = &value
		return nil
	})
	flags.Func("rendered", "a plugin's output, as `APPLICATION=FILE` (repeatable)", func(value string) error {
		name, file, found := strings.Cut(value, "=")
		if !found || name == "" || file == "" {
			return fmt.Errorf("write it as APPLICATION=FILE")
		}
		if o.Rendered == nil {
			o.Rendered = map[string]string{}
		}
		o.Rendered[name] = filepath.ToSlash(file)
		return nil
	})
	return f
}

// Options returns what the flags say, for the repository in a folder.
func (f *Flags) Options(dir string) repo.Options {
	o := f.options
	o.Dir, o.Config, o.Cache, o.DefaultCache = filepath.ToSlash(dir), filepath.ToSlash(o.Config), filepath.ToSlash(o.Cache), DefaultCache()
	for _, names := range [][]string{o.Roots, o.Fleet, o.Charts} {
		for i := range names {
			names[i] = filepath.ToSlash(names[i])
		}
	}
	o.Namespace, o.Policy, o.PolicyOverride = f.argo.Namespace, f.argo.Policy, f.argo.PolicyOverride
	o.NewGitFileGlobbing, o.ClusterVersions, o.Repositories = f.argo.NewGitFileGlobbing, f.argo.ClusterVersions, Repositories(f.argo)
	return o
}

// Repositories returns the checkouts that --repo has collected.
func Repositories(flags appset.Settings) (repositories []settings.Repository) {
	for _, r := range flags.Repositories {
		repositories = append(repositories, settings.Repository(r))
	}
	return repositories
}

// DefaultCache returns the folder in which fetch stores, or "" for a user who has no cache folder.
func DefaultCache() string {
	folder, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.ToSlash(filepath.Join(folder, "genscope"))
}

// UseBase makes the earlier side a git revision of the checkout that a file or folder lies in. What the flags name stays
// on both sides, even if it is not committed.
func UseBase(sh *shell.Shell, revision, name string, o repo.Options, more ...string) error {
	if !sh.IsFolder(name) {
		name = filepath.Dir(name)
	}
	keep := slices.Concat(more, o.Fleet, o.Charts, []string{o.Cache, o.Config}, slices.Collect(maps.Values(o.Rendered)))
	for _, r := range o.Repositories {
		if _, err := os.Stat(filepath.Join(r.Folder, ".git")); err == nil && r.URL != "" && filepath.Clean(r.Folder) != filepath.Clean(name) {
			keep = append(keep, r.Folder) // another checkout, within this one
		}
	}
	return sh.Base(name, revision, keep...)
}
