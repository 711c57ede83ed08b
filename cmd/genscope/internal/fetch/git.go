package fetch

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/repo"
)

var (
	scpAddress = regexp.MustCompile(`^[\w.][\w.-]*@([\w][\w.-]*):[^:]`)
	// What git could read otherwise than Go does, and so take to another host.
	ambiguous = regexp.MustCompile(`[\s\\#?]|://[^/]*[%\[]|://(?:[^/]*@)?-`)
)

func gitHost(address string) (*url.URL, error) {
	if found := scpAddress.FindStringSubmatch(address); found != nil && !ambiguous.MatchString(address) {
		return &url.URL{Host: found[1]}, nil
	}
	parsed, err := url.Parse(address)
	if err != nil || ambiguous.MatchString(address) || strings.Count(address, "@") > 1 || !slices.Contains([]string{"https", "http", "ssh", "git"}, parsed.Scheme) {
		return nil, errors.New("it is not an https, http, ssh or git address")
	}
	return parsed, nil
}

// revision stores a repository's files at a revision, with the user's own git and so with their credentials.
func (f *Fetcher) revision(ctx context.Context, need repo.Need, to place) error {
	host, err := gitHost(need.URL)
	if err == nil {
		err = f.allow(host)
	}
	if err != nil {
		return err
	}
	return to.fill("", func(files string) error {
		objects := filepath.Join(filepath.Dir(files), "objects")
		git := func(arguments ...string) (string, error) {
			command := exec.CommandContext(ctx, "git", append([]string{"-c", "http.followRedirects=false", "--git-dir", objects}, arguments...)...)
			command.Env = append(os.Environ(), "GIT_ALLOW_PROTOCOL=https:http:ssh:git", "GIT_TERMINAL_PROMPT=0", "GIT_LFS_SKIP_SMUDGE=1")
			output, err := command.Output()
			if failure := (*exec.ExitError)(nil); errors.As(err, &failure) {
				err = errors.New(strings.ReplaceAll(string(bytes.TrimSpace(failure.Stderr)), need.URL, Shown(need.URL)))
			}
			return string(output), err
		}
		if _, err := git("init", "--quiet", "--bare"); err != nil {
			return err
		}
		listing, err := git("ls-remote", "--tags", "--refs", "--", need.URL)
		if err != nil {
			return err
		}
		var tags []string
		for line := range strings.Lines(listing) {
			_, tag, _ := strings.Cut(strings.TrimSpace(line), "refs/tags/")
			tags = append(tags, tag)
		}
		wanted, commit := cmp.Or(repo.Pin(need.Version, tags), need.Version, "HEAD"), "FETCH_HEAD"
		if strings.ContainsAny(wanted, ":*") || strings.HasPrefix(wanted, "-") {
			return errors.New("the repository has no such revision")
		}
		if _, err := git("fetch", "--quiet", "--depth=1", "--no-recurse-submodules", "--", need.URL, wanted); err != nil {
			// A short commit cannot be asked for by name, and some servers give no depth.
			if _, again := git("fetch", "--quiet", "--no-recurse-submodules", "--", need.URL, "+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*", "+HEAD:refs/default"); again != nil {
				return err
			}
			commit = strings.Replace(wanted, "HEAD", "refs/default", 1)
		}
		if err := os.Mkdir(files, 0o700); err != nil {
			return err
		}
		_, err = git("-c", "core.autocrlf=false", "--work-tree", files, "checkout", "--quiet", "--force", "--detach", commit+"^{commit}", "--")
		return err
	})
}
