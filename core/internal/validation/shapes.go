package validation

import "strings"

type fields = map[string]*shape

func listOf(item *shape) *shape {
	return &shape{goType: "[]" + item.goType, jsonType: "array", item: item}
}

func mapOf(item *shape) *shape {
	return &shape{goType: "map[string]" + item.goType, jsonType: "object", item: item}
}

// part describes some of a struct's fields.
func part(name string, described fields) *shape {
	return &shape{goType: "v1." + name, jsonType: "object", fields: described}
}

// whole describes some of a struct's fields, and names all the others.
func whole(name string, described fields, others string) *shape {
	s := part(name, described)
	s.complete = true
	for field := range strings.FieldsSeq(others) {
		s.fields[field] = nil
	}
	return s
}

func object(name string, described fields, others string) *shape {
	described["metadata"] = metadata
	return whole(name, described, "apiVersion kind "+others)
}

func withSpec(name string, spec fields, others string) *shape {
	return object(name, fields{"spec": whole(name+"Spec", spec, others)}, "status")
}

var (
	text       = &shape{goType: "string", jsonType: "string"}
	base64Text = &shape{goType: "[]uint8", jsonType: "string"}
	boolean    = &shape{goType: "bool", jsonType: "bool"}
	count      = &shape{goType: "int32", jsonType: "number"}
	textMap    = mapOf(text)

	metadata = whole("ObjectMeta", fields{"name": text, "generateName": text, "namespace": text, "labels": textMap, "annotations": textMap},
		"selfLink uid resourceVersion generation creationTimestamp deletionTimestamp deletionGracePeriodSeconds ownerReferences finalizers managedFields")
	anyObject = part("Object", fields{"metadata": metadata})

	labelSelector = whole("LabelSelector", fields{"matchLabels": textMap, "matchExpressions": expressions("LabelSelector")}, "")
	nodeTerm      = whole("NodeSelectorTerm", fields{"matchExpressions": expressions("NodeSelector")}, "matchFields")
	affinityTerm  = whole("PodAffinityTerm", fields{"labelSelector": labelSelector, "namespaceSelector": labelSelector, "topologyKey": text},
		"namespaces matchLabelKeys mismatchLabelKeys")
	containers = listOf(part("Container", fields{"env": listOf(part("EnvVar", fields{"value": text}))}))
	podSpec    = part("PodSpec", fields{
		"containers": containers, "initContainers": containers, "nodeSelector": textMap,
		"topologySpreadConstraints": listOf(part("TopologySpreadConstraint", fields{"labelSelector": labelSelector, "topologyKey": text})),
		"affinity": whole("Affinity", fields{
			"podAffinity": podAffinity("PodAffinity"), "podAntiAffinity": podAffinity("PodAntiAffinity"),
			"nodeAffinity": whole("NodeAffinity", fields{
				requiredTerms:  whole("NodeSelector", fields{"nodeSelectorTerms": listOf(nodeTerm)}, ""),
				preferredTerms: listOf(whole("PreferredSchedulingTerm", fields{"preference": nodeTerm}, "weight")),
			}, ""),
		}, ""),
	})
	template = whole("PodTemplateSpec", fields{"metadata": metadata, "spec": podSpec}, "")
	peers    = listOf(whole("NetworkPolicyPeer", fields{"podSelector": labelSelector, "namespaceSelector": labelSelector}, "ipBlock"))
)

func expressions(name string) *shape {
	operator := &shape{goType: "v1." + name + "Operator", jsonType: "string"}
	return listOf(whole(name+"Requirement", fields{"key": text, "operator": operator, "values": listOf(text)}, ""))
}

func podAffinity(name string) *shape {
	weighted := whole("WeightedPodAffinityTerm", fields{"podAffinityTerm": affinityTerm}, "weight")
	return whole(name, fields{requiredTerms: listOf(affinityTerm), preferredTerms: listOf(weighted)}, "")
}

func replicatedSpec(selector *shape) fields {
	return fields{"replicas": count, "selector": selector, "template": template, "minReadySeconds": nil}
}

func webhooksShape(name string) *shape {
	webhook := part(name, fields{"namespaceSelector": labelSelector, "objectSelector": labelSelector})
	return object(name+"Configuration", fields{"webhooks": listOf(webhook)}, "")
}

var (
	podShape         = object("Pod", fields{"spec": podSpec}, "status")
	podTemplateShape = object("PodTemplate", fields{"template": template}, "")
	configMapShape   = object("ConfigMap", fields{"data": textMap, "binaryData": mapOf(base64Text), "immutable": boolean}, "")
	secretShape      = object("Secret", fields{"data": mapOf(base64Text), "stringData": textMap, "immutable": boolean, "type": nil}, "")
	claimShape       = object("PersistentVolumeClaim", fields{"spec": part("PersistentVolumeClaimSpec", fields{"selector": labelSelector})}, "status")
	clusterRoleShape = object("ClusterRole", fields{"aggregationRule": whole("AggregationRule", fields{"clusterRoleSelectors": listOf(labelSelector)}, "")}, "rules")
	budgetShape      = withSpec("PodDisruptionBudget", fields{"selector": labelSelector}, "minAvailable maxUnavailable unhealthyPodEvictionPolicy")
	serviceShape     = withSpec("Service", fields{"selector": textMap}, `ports clusterIP clusterIPs type externalIPs sessionAffinity
		loadBalancerIP loadBalancerSourceRanges externalName externalTrafficPolicy healthCheckNodePort publishNotReadyAddresses
		sessionAffinityConfig ipFamilies ipFamilyPolicy allocateLoadBalancerNodePorts loadBalancerClass internalTrafficPolicy trafficDistribution`)
	networkPolicyShape = withSpec("NetworkPolicy", fields{
		"podSelector": labelSelector,
		"ingress":     listOf(whole("NetworkPolicyIngressRule", fields{"from": peers}, "ports")),
		"egress":      listOf(whole("NetworkPolicyEgressRule", fields{"to": peers}, "ports")),
	}, "policyTypes")

	replicationControllerShape = withSpec("ReplicationController", replicatedSpec(textMap), "")
	replicaSetShape            = withSpec("ReplicaSet", replicatedSpec(labelSelector), "")
	deploymentShape            = withSpec("Deployment", replicatedSpec(labelSelector), "strategy revisionHistoryLimit paused progressDeadlineSeconds")
	daemonSetShape             = withSpec("DaemonSet", fields{"selector": labelSelector, "template": template}, "updateStrategy minReadySeconds revisionHistoryLimit")
	statefulSetShape           = withSpec("StatefulSet", replicatedSpec(labelSelector), `volumeClaimTemplates serviceName podManagementPolicy
		updateStrategy revisionHistoryLimit persistentVolumeClaimRetentionPolicy ordinals`)
	jobShape = withSpec("Job", fields{"selector": labelSelector, "manualSelector": boolean, "template": template}, `parallelism completions
		activeDeadlineSeconds podFailurePolicy successPolicy backoffLimit backoffLimitPerIndex maxFailedIndexes ttlSecondsAfterFinished
		completionMode suspend podReplacementPolicy managedBy`)
	cronJobShape = withSpec("CronJob", fields{"jobTemplate": whole("JobTemplateSpec", fields{"metadata": metadata, "spec": jobShape.fields["spec"]}, "")},
		"schedule timeZone startingDeadlineSeconds concurrencyPolicy suspend successfulJobsHistoryLimit failedJobsHistoryLimit")
)
