package cluster

import (
	"encoding/base64"
	"maps"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/internal/match"
	"github.com/genscope/genscope/core/lab/snapshot"
)

// Hidden stands for a value from a Secret.
const Hidden = "<hidden>"

// State returns the summary. Values from Secrets are in it only if revealed.
func (c *Cluster) State(revealed bool) *snapshot.State {
	s := &snapshot.State{
		Pods:        map[string]int{},
		Unowned:     len(c.unowned(Pod)),
		ReplicaSets: map[string][]int{},
		Endpoints:   map[string]int{},
		ConfigMaps:  names(c.List(ConfigMap)),
		Secrets:     names(c.List(Secret)),
		Env:         map[string]map[string]string{},
	}
	c.SpendText(strings.Join(slices.Concat(s.ConfigMaps, s.Secrets), ""))
	for _, pod := range c.all(Pod) {
		labels := maps.Clone(pod.Labels)
		delete(labels, hashLabel)
		text := match.FormatLabels(labels)
		c.SpendText(text)
		s.Pods[text]++
		if pod.Owner == nil || pod.Owner.Owner == nil || len(pod.env) == 0 || s.Env[pod.Owner.Owner.Name] != nil {
			continue
		}
		s.Env[pod.Owner.Owner.Name] = c.values(pod.env, revealed)
	}
	for _, deployment := range c.all(Deployment) {
		c.SpendText(deployment.Name)
		for _, set := range deployment.dependents {
			s.ReplicaSets[deployment.Name] = append(s.ReplicaSets[deployment.Name], set.Replicas())
		}
		slices.Sort(s.ReplicaSets[deployment.Name])
	}
	for _, service := range c.all(Service) {
		c.SpendText(service.Name)
		s.Endpoints[service.Name] = len(service.pods)
	}
	return s
}

func (c *Cluster) values(env []envEntry, revealed bool) map[string]string {
	values := make(map[string]string, len(env))
	for _, variable := range env {
		value := variable.Value
		if variable.Secret && revealed {
			decoded, _ := base64.StdEncoding.DecodeString(variable.encoded) // checked when the Secret was admitted
			value = string(decoded)
		} else if variable.Secret {
			value = Hidden
		}
		values[variable.Name] = value
		if !c.Spend(4 + (len(variable.Name)+len(value))/bytesPerWork) {
			break
		}
	}
	return values
}
