package lesson

import (
	"slices"
	"strconv"
	"strings"

	"github.com/genscope/genscope/core/lab/internal/cluster"
	"github.com/genscope/genscope/core/lab/internal/script"
)

const labLooks = "Look at pods, unowned, configMaps, secrets, endpoints.SERVICE, replicaSets.DEPLOYMENT or env.DEPLOYMENT.VARIABLE."

func isLabLook(look string) bool {
	what, name, _ := strings.Cut(look, ".")
	if name == "" {
		return slices.Contains([]string{"pods", "unowned", "configMaps", "secrets"}, look)
	}
	return what == "endpoints" || what == "replicaSets" || what == "env" && strings.Contains(name, ".")
}

func runLab(t *trial) observer {
	result, session, diagnostics := script.Play(t.inputs, script.Options{Script: t.Input})
	if t.Lab = result; !t.report(diagnostics) {
		return nil
	}
	state := session.Cluster.State(false)
	return func(look string) []string { return seeInState(state, look) }
}

func seeInState(state *cluster.State, look string) (values []string) {
	var numbers []int
	switch what, name, _ := strings.Cut(look, "."); what {
	case "pods":
		numbers = []int{0}
		for _, count := range state.Pods {
			numbers[0] += count
		}
	case "unowned":
		numbers = []int{state.Unowned}
	case "endpoints":
		if count, exists := state.Endpoints[name]; exists {
			numbers = []int{count}
		}
	case "replicaSets":
		numbers = state.ReplicaSets[name]
	case "configMaps":
		return state.ConfigMaps
	case "secrets":
		return state.Secrets
	case "env":
		deployment, variable, _ := strings.Cut(name, ".")
		if value, exists := state.Env[deployment][variable]; exists {
			return []string{value}
		}
	}
	for _, number := range numbers {
		values = append(values, strconv.Itoa(number))
	}
	return values
}
