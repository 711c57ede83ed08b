package generator

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/internal/argocd/funcs"
	"github.com/genscope/genscope/core/internal/manifest"
)

type scmRepository struct {
	Organization string      `json:"organization"`
	Repository   string      `json:"repository"`
	ID           any         `json:"id"`
	URL          string      `json:"url"`
	Labels       []string    `json:"labels"`
	Branches     []scmBranch `json:"branches"`
}

type scmBranch struct {
	Name  string   `json:"name"`
	SHA   string   `json:"sha"`
	Paths []string `json:"paths"`
}

const scmFixture = `repositories:
  - organization: %[1]s
    repository: %[4]s
    url: git@git.example.com:example/web.git
    labels: [%[2]s]
    branches: # the first is the default
      - name: %[5]s
        sha: 4f2a9c1e7b3d5a6f8e0c2b4d6f8a0c2e4b6d8f0a
        paths: %[3]s # those that the filters ask about
`

func runSCMProvider(c *call) {
	name, settings := provider(c.spec)
	if name == "" {
		c.abort(problem{code: CodeInvalidGenerator, err: errors.New("no SCM provider implementation configured"),
			hint: "Name the service, such as github: or gitlab:."})
		return
	}
	filters, ok := c.filters("repositoryMatch", "labelMatch", "branchMatch")
	if !ok {
		return
	}
	if protocol := manifest.Text(c.spec, "cloneProtocol"); !knowsProtocol(name, protocol) {
		c.abort(problem{code: CodeInvalidGenerator, path: []any{"cloneProtocol"}, hint: "Write ssh or https.",
			err: fmt.Errorf("error listing repos: unknown clone protocol for %s %s", providerTitles[name], protocol)})
		return
	}
	owner, topic, known := ownerOf(settings), manifest.Text(settings, "topic"), c.world.Fixtures.repositories
	if known == nil {
		paths := append([]string{}, textsAt(c.spec, "filters", 0, "pathsExist")...)
		c.askForFixture(name+" for repositories", fmt.Sprintf(scmFixture, encoded(cmp.Or(owner, "example")),
			encoded(cmp.Or(topic, passing(filters, "labelMatch", "example"))), encoded(paths),
			manifest.Scalar(passing(filters, "repositoryMatch", "web")), manifest.Scalar(passing(filters, "branchMatch", "main"))))
		return
	}
	c.run.empty = "the fixture has no repository of " + cmp.Or(owner, name)
	c.spend(cost{work: len(known)})
	for _, item := range known {
		repo := item.value
		inSubgroup := settings["includeSubgroups"] == true && strings.HasPrefix(repo.Organization, owner+"/")
		if !agrees(repo.Organization, owner) && !inSubgroup {
			continue
		}
		repo.Organization = cmp.Or(repo.Organization, owner)
		if len(repo.Branches) == 0 {
			repo.Branches = []scmBranch{{Name: "main"}}
		}
		for i, branch := range repo.Branches {
			var reason string
			switch {
			case topic != "" && !slices.Contains(repo.Labels, topic):
				reason = "it lacks the topic " + topic
			case i > 0 && settings["allBranches"] != true:
				reason = "it is not the default branch, and allBranches is not set"
			default:
				reason = c.scmRefusal(filters, repo, branch)
			}
			if !c.addAnswer(&Row{Params: scmParameters(repo, branch), label: repo.Repository + "@" + branch.Name, at: item.at}, reason) {
				return
			}
		}
	}
}

// scmRefusal filters in two rounds, as Argo CD does: first by the filters about repositories alone, then by the rest.
func (c *call) scmRefusal(filters []filter, repo scmRepository, branch scmBranch) string {
	var aboutRepositories, aboutBranches []filter
	for _, f := range filters {
		if f.patterns["branchMatch"] != nil || f.spec["pathsExist"] != nil || f.spec["pathsDoNotExist"] != nil {
			aboutBranches = append(aboutBranches, f)
		} else if len(f.patterns) > 0 {
			aboutRepositories = append(aboutRepositories, f)
		}
	}
	has := func(wanted string) bool {
		wanted = strings.TrimRight(wanted, "/")
		c.spend(cost{work: 1 + len(branch.Paths)})
		return slices.ContainsFunc(branch.Paths, func(path string) bool { return strings.HasPrefix(path+"/", wanted+"/") })
	}
	mismatch := func(f filter) string {
		reason := cmp.Or(c.mismatch(f, "repositoryMatch", repo.Repository), c.mismatch(f, "branchMatch", branch.Name), c.mismatch(f, "labelMatch", repo.Labels...))
		for _, path := range textsAt(f.spec, "pathsExist") {
			if reason == "" && !c.world.Exhausted() && !has(path) {
				reason = "it has no " + path
			}
		}
		for _, path := range textsAt(f.spec, "pathsDoNotExist") {
			if reason == "" && !c.world.Exhausted() && has(path) {
				reason = "it has " + path
			}
		}
		return reason
	}
	return cmp.Or(c.refusal(aboutRepositories, mismatch), c.refusal(aboutBranches, mismatch))
}

func scmParameters(repo scmRepository, branch scmBranch) map[string]any {
	id := repo.ID
	if number, isNumber := id.(float64); isNumber {
		id = int64(number) // as the providers' clients give it, so that a large one prints in full
	}
	if id == nil {
		id = ""
	}
	return map[string]any{
		"organization":     repo.Organization,
		"repository":       repo.Repository,
		"repository_id":    id,
		"url":              repo.URL,
		"branch":           branch.Name,
		"branchNormalized": funcs.Normalize(branch.Name),
		"sha":              branch.SHA,
		"short_sha":        short(branch.SHA, 8),
		"short_sha_7":      short(branch.SHA, 7),
		"labels":           strings.Join(repo.Labels, ","),
	}
}

// providerTitles holds the providers that read cloneProtocol, as their errors call them.
var providerTitles = map[string]string{
	"github": "GitHub", "gitea": "GitHub", "gitlab": "Gitlab", "bitbucketServer": "Bitbucket Server", "bitbucket": "Bitbucket cloud",
	"awsCodeCommit": "codecommit",
}

func knowsProtocol(provider, protocol string) bool {
	return providerTitles[provider] == "" || slices.Contains([]string{"", "ssh", "https"}, protocol) ||
		provider == "awsCodeCommit" && protocol == "https-fips"
}
