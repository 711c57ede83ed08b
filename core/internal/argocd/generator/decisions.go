package generator

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/genscope/genscope/core/internal/argocd/cluster"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/match"
)

type decisionResource struct {
	Name      string            `json:"name"`
	Labels    map[string]string `json:"labels"`
	MatchKey  string            `json:"matchKey"`
	Decisions []map[string]any  `json:"decisions"`
}

const decisionFixture = `clusterDecisions:
  - %s
    matchKey: clusterName # as in the ConfigMap
    decisions: # the list in the resource's status
      - clusterName: %s
`

func runDecisions(c *call) {
	name, written := manifest.Text(c.spec, "name"), manifest.Map(c.spec, "labelSelector")
	if selects := written["matchLabels"] != nil || written["matchExpressions"] != nil; selects == (name != "") {
		c.abort(problem{code: CodeInvalidGenerator, err: errors.New("there is a problem with the definition of the ClusterDecisionResource generator"),
			hint: "Give either name or labelSelector."})
		return
	}
	selector, fault := match.FromLabelSelector(c.spec["labelSelector"])
	if fault != nil {
		c.abortSelector("failed to get dynamic resources: ", fault, c.node.path("labelSelector"))
		return
	}
	clusters := c.world.Fleet.All()
	if !c.spend(cost{work: 2*len(clusters) + len(c.world.Fixtures.decisions)*(1+len(selector))}) {
		return
	}
	byName := make(map[string]*cluster.Cluster, len(clusters))
	for _, member := range clusters {
		byName[member.Name] = cmp.Or(byName[member.Name], member)
	}
	answered := false
	c.run.empty = "the resource has no decisions"
	for _, item := range c.world.Fixtures.decisions {
		if !agrees(item.value.Name, name) || !selector.Matches(item.value.Labels) {
			continue
		}
		answered = true
		for _, decision := range item.value.Decisions {
			row := c.decisionRow(decision, cmp.Or(item.value.MatchKey, "clusterName"), byName)
			if row.at = item.at; !c.add(row) {
				return
			}
		}
	}
	if !answered {
		identity := "name: " + encoded(name)
		if labels, _ := selector.Example(); name == "" {
			identity = "labels: " + encoded(labels)
		}
		c.askForFixture("for the decisions of "+decisionsSummary(c.spec), fmt.Sprintf(decisionFixture, identity, encoded(clusters[0].Name)))
	}
}

func (c *call) decisionRow(decision map[string]any, matchKey string, clusters map[string]*cluster.Cluster) *Row {
	if decision[matchKey] == nil || decision[matchKey] == "" {
		row := &Row{label: "a decision"}
		row.drop("it has no " + matchKey)
		return row
	}
	row := &Row{label: decisionText(decision[matchKey])}
	if row.Cluster = clusters[row.label]; row.Cluster == nil {
		row.drop("Argo CD has no cluster of this name")
		return row
	}
	params := map[string]any{"name": row.Cluster.Name, "server": row.Cluster.Server}
	for key, value := range decision {
		params[key] = decisionText(value)
	}
	row.Params = c.withValues(params, match.Labels(c.spec["values"])) // alone among the generators, it does not render them
	return row
}

// decisionText prints a field as it comes from the API server, whose client keeps whole numbers whole.
func decisionText(value any) string {
	if number, isNumber := value.(float64); isNumber && number == math.Trunc(number) {
		value = int64(number)
	}
	return printed(value)
}

func decisionsSummary(spec map[string]any) string {
	selector, _ := match.FromLabelSelector(spec["labelSelector"]) // one that cannot be read is an error of the run
	return cmp.Or(manifest.Text(spec, "name"), selector.String())
}
