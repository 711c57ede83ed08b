package generator

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/genscope/genscope/core/internal/argocd/funcs"
	"github.com/genscope/genscope/core/internal/manifest"
)

type pullRequest struct {
	Repository   string   `json:"repository"`
	Number       int64    `json:"number"`
	Title        string   `json:"title"`
	Author       string   `json:"author"`
	Branch       string   `json:"branch"`
	TargetBranch string   `json:"targetBranch"`
	SHA          string   `json:"sha"`
	Labels       []string `json:"labels"`
}

const pullRequestFixture = `pullRequests:
  - repository: %s
    number: 42
    title: %s
    author: developer
    branch: %s
    targetBranch: %s
    sha: 4f2a9c1e7b3d5a6f8e0c2b4d6f8a0c2e4b6d8f0a
    labels: %s
`

func runPullRequests(c *call) {
	name, settings := provider(c.spec)
	if name == "" {
		c.abort(problem{code: CodeInvalidGenerator, hint: "Name the service, such as github: or gitlab:.",
			err: errors.New("failed to select pull request service provider: no Pull Request provider implementation configured")})
		return
	}
	filters, ok := c.filters("branchMatch", "targetBranchMatch", "titleMatch")
	if !ok {
		return
	}
	repository := cmp.Or(manifest.Text(settings, "repo"), manifest.Text(settings, "project"))
	labels, known := append([]string{}, textsAt(settings, "labels")...), c.world.Fixtures.pullRequests
	if known == nil {
		c.askForFixture(name+" for pull requests", fmt.Sprintf(pullRequestFixture, encoded(repository),
			manifest.Scalar(passing(filters, "titleMatch", "Add a search page")), manifest.Scalar(passing(filters, "branchMatch", "search-page")),
			manifest.Scalar(passing(filters, "targetBranchMatch", "main")), encoded(labels)))
		return
	}
	c.run.empty = "the fixture has no pull request of " + repository
	c.spend(cost{work: len(known)})
	for _, item := range known {
		pull := item.value
		if !agrees(pull.Repository, repository) && !agrees(pull.Repository, path.Join(ownerOf(settings), repository)) {
			continue
		}
		reason := c.refusal(filters, func(f filter) string {
			return cmp.Or(c.mismatch(f, "branchMatch", pull.Branch), c.mismatch(f, "targetBranchMatch", pull.TargetBranch), c.mismatch(f, "titleMatch", pull.Title))
		})
		if !c.spend(cost{work: len(labels) * len(pull.Labels)}) {
			return
		}
		if at := slices.IndexFunc(labels, func(label string) bool { return !slices.Contains(pull.Labels, label) }); at >= 0 {
			reason = "it lacks the label " + labels[at]
		}
		row := &Row{Params: pullParameters(pull), label: "#" + strconv.FormatInt(pull.Number, 10), at: item.at}
		if c.goTemplate {
			row.Params["labels"] = pull.Labels
		}
		if !c.addAnswer(row, reason) {
			return
		}
	}
}

func pullParameters(pull pullRequest) map[string]any {
	slug := func(branch string) string { return funcs.Slug(strings.ReplaceAll(branch, "_", "-"), 50) }
	return map[string]any{
		"number":             strconv.FormatInt(pull.Number, 10),
		"title":              pull.Title,
		"author":             pull.Author,
		"branch":             pull.Branch,
		"branch_slug":        slug(pull.Branch),
		"target_branch":      pull.TargetBranch,
		"target_branch_slug": slug(pull.TargetBranch),
		"head_sha":           pull.SHA,
		"head_short_sha":     short(pull.SHA, 8),
		"head_short_sha_7":   short(pull.SHA, 7),
	}
}
