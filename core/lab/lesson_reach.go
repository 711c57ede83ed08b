package lab

import (
	"cmp"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/network"
	"github.com/genscope/genscope/core/selector"
)

// outside is the name of every address that is not a Pod's, and that no ipBlock tells apart.
const outside = "outside"

// destination reads NAME:PORT, where the step's own input is the default.
func (t *trial) destination(look string) (name, port string) {
	name, port, _ = strings.Cut(cmp.Or(look, t.Input), ":")
	return name, port
}

func reachWording(t *trial, look string) wording {
	name, port := t.destination(look)
	to := "`" + name + "`"
	if port != "" {
		to += " on port " + port
	}
	return wording{
		is: to + " is open to %s", absent: "Nothing can reach " + to + ".",
		extra: "%s can reach " + to + ", and should not.", missing: "%s cannot reach " + to + ", and should.",
	}
}

// runReach shows who can open a connection to a destination. The findings are about the last one that is looked at.
func runReach(t *trial) observer {
	if !t.isAccepted() {
		return nil
	}
	w := t.workspace()
	ask := func(look string) bool {
		name, port := t.destination(look)
		if name == outside {
			name = network.Anywhere.String()
		}
		result, diagnostics := selector.Reach.Run(w, selector.ReachOptions{To: name, Port: port})
		if t.Findings = nil; api.HasErrors(diagnostics) {
			return t.report(diagnostics)
		}
		for row, source := range result.Sources {
			if len(result.Destinations) == 0 || source == result.Destinations[0] || result.Grid[row][0] < 0 {
				continue
			}
			connection := result.Connections[result.Grid[row][0]]
			t.Findings = append(t.Findings, Finding{endpointName(result.Endpoints[source]), connection.Allowed, connection.Reason})
		}
		return true
	}
	if !ask("") {
		return nil
	}
	return func(look string) []string {
		if !ask(look) {
			return []string{failed}
		}
		return t.yeses("")
	}
}

// endpointName is as the lesson writes it.
func endpointName(endpoint selector.Endpoint) string {
	switch {
	case endpoint.ID == network.Anywhere.String():
		return outside
	case endpoint.Pods == nil:
		return endpoint.ID
	}
	return strings.TrimPrefix(endpoint.Namespace+"/", "default/") + endpoint.Pods.Name
}
