package appsetcmd

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/genscope/genscope/cmd/genscope/internal/shell"
	"github.com/genscope/genscope/core/appset"
)

// AddSettingsFlags gives a command the flags for Argo CD's own settings, and --repo.
func AddSettingsFlags(command *cobra.Command, settings *appset.Settings) {
	flags := command.Flags()
	addFleetFlags(command, settings)
	flags.Func("repo", "a checkout for git generators and paths, as `DIR` or URL=DIR; DIR may be a file that lists its paths (repeatable)", func(value string) error {
		return AddRepository(settings, value)
	})
	shell.Choice(command, &settings.Policy, "policy", "", "the controller's own policy", "", "sync", "create-only", "create-update", "create-delete")
	flags.BoolFunc("enable-policy-override", "let an ApplicationSet choose its policy (default: unless --policy is given)", func(value string) error {
		enabled, err := strconv.ParseBool(value)
		settings.PolicyOverride = &enabled
		return err
	})
	flags.BoolVar(&settings.NewGitFileGlobbing, "enable-new-git-file-globbing", false, "match git files by doublestar rules, as the controller's option does")
}

func addFleetFlags(command *cobra.Command, settings *appset.Settings) {
	flags := command.Flags()
	flags.StringVar(&settings.Namespace, "argocd-namespace", "", "Argo CD's own `namespace` (default: taken from the input)")
	flags.StringToStringVar(&settings.ClusterVersions, "cluster-version", nil, "a cluster's Kubernetes version, as `NAME=VERSION`, for the version label (repeatable)")
}

// AddRepository adds a checkout that is given as DIR or URL=DIR.
func AddRepository(settings *appset.Settings, value string) error {
	given := appset.Repository{Folder: value}
	// A folder's name may hold "=" too, but a URL has a colon, or a dot in its host, before it.
	if url, folder, found := strings.Cut(value, "="); found && isURL(url) && !exists(value) {
		given = appset.Repository{URL: url, Folder: folder}
	}
	if given.Folder == "" {
		return errors.New("the folder is missing")
	}
	for _, earlier := range settings.Repositories {
		if earlier.URL == given.URL {
			return errors.New("give each checkout its own URL, as URL=DIR; only one may go without")
		}
	}
	given.Folder = filepath.ToSlash(given.Folder)
	settings.Repositories = append(settings.Repositories, given)
	return nil
}

func isURL(text string) bool {
	host, _, _ := strings.Cut(text, "/")
	return filepath.VolumeName(text) == "" && strings.ContainsAny(strings.Trim(host, "."), ".:")
}

// exists also holds for a path within a zip.
func exists(name string) bool {
	_, err := os.Stat(name)
	return err == nil || errors.Is(err, syscall.ENOTDIR)
}
