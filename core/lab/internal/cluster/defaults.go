package cluster

import (
	"encoding/base64"
	"maps"
	"path"
	"strings"

	"github.com/genscope/genscope/core/internal/manifest"
)

// withDefaults fills in what the API server does, as far as it decides whether two manifests are the same: spelling out
// a default must not start a rollout.
func withDefaults(kind *Kind, fields map[string]any) map[string]any {
	spec := manifest.Map(fields, "spec")
	switch kind {
	case Secret:
		if plain := manifest.Map(fields, "stringData"); len(plain) > 0 {
			data := over(map[string]any{}, manifest.Map(fields, "data"))
			for name, value := range plain {
				data[name] = base64.StdEncoding.EncodeToString([]byte(as[string](value)))
			}
			fields = With(fields, data, "data")
		}
		return over(map[string]any{"type": "Opaque"}, With(fields, nil, "stringData"))
	case Pod:
		spec = podDefaults(spec)
	case Service:
		spec = eachIn(over(map[string]any{"type": "ClusterIP"}, spec), "ports", func(port map[string]any) map[string]any {
			return over(map[string]any{"protocol": "TCP", "targetPort": port["port"]}, port)
		})
	case Deployment:
		strategy := over(map[string]any{"type": "RollingUpdate"}, manifest.Map(spec, "strategy"))
		if strategy["type"] == "RollingUpdate" {
			strategy["rollingUpdate"] = over(map[string]any{"maxSurge": "25%", "maxUnavailable": "25%"}, manifest.Map(strategy, "rollingUpdate"))
		}
		spec = over(map[string]any{"revisionHistoryLimit": int64(10)}, With(spec, strategy, "strategy"))
		fallthrough
	case ReplicaSet:
		spec = over(map[string]any{"replicas": int64(1)}, With(spec, podDefaults(manifest.Map(spec, "template", "spec")), "template", "spec"))
	default:
		return fields
	}
	return With(fields, spec, "spec")
}

func podDefaults(spec map[string]any) map[string]any {
	spec = over(map[string]any{
		"dnsPolicy": "ClusterFirst", "restartPolicy": "Always", "schedulerName": "default-scheduler",
		"terminationGracePeriodSeconds": int64(30),
	}, spec)
	spec = eachIn(eachIn(spec, "containers", containerDefaults), "initContainers", containerDefaults)
	return eachIn(spec, "volumes", func(volume map[string]any) map[string]any {
		for _, source := range []string{"configMap", "secret", "projected"} {
			if given := manifest.Map(volume, source); given != nil {
				volume = With(volume, over(map[string]any{"defaultMode": int64(0o644)}, given), source)
			}
		}
		return volume
	})
}

func containerDefaults(container map[string]any) map[string]any {
	policy := "IfNotPresent"
	if image := path.Base(manifest.Text(container, "image")); !strings.Contains(image, ":") || strings.HasSuffix(image, ":latest") {
		policy = "Always"
	}
	container = over(map[string]any{
		"imagePullPolicy": policy, "terminationMessagePath": "/dev/termination-log", "terminationMessagePolicy": "File",
	}, container)
	return eachIn(container, "ports", func(port map[string]any) map[string]any {
		return over(map[string]any{"protocol": "TCP"}, port)
	})
}

func over(defaults, given map[string]any) map[string]any {
	maps.Copy(defaults, given)
	return defaults
}

// eachIn returns fields with change made to each map in one of its lists.
func eachIn(fields map[string]any, list string, change func(map[string]any) map[string]any) map[string]any {
	items := manifest.List(fields, list)
	if len(items) == 0 {
		return fields
	}
	changed := make([]any, len(items))
	for i, item := range items {
		changed[i] = change(manifest.Map(item))
	}
	return With(fields, changed, list)
}
