package kinds

// rule is what the API server does with one of its types, beyond reading it.
type rule struct {
	defaults  fields       // for each field that is absent or empty
	derive    func(fields) // fills in the defaults that depend on other fields, whose own are in place
	immutable []immutable  // of a kind
}

const (
	fileMode  = int64(0o644)
	rbacGroup = "rbac.authorization.k8s.io"

	frozen     = "Forbidden: field is immutable when `immutable` is set"
	setOnce    = "Invalid value: VALUE: may not change once set"
	podIsFixed = "Forbidden: pod updates may not change fields other than `spec.containers[*].image`," +
		"`spec.initContainers[*].image`,`spec.activeDeadlineSeconds`,`spec.tolerations` (only additions to existing " +
		"tolerations),`spec.terminationGracePeriodSeconds` (allow it to be set to 1 if it was previously negative)"
	statefulSetIsFixed = "Forbidden: updates to statefulset spec for fields other than 'replicas', 'ordinals', " +
		"'template', 'updateStrategy', 'revisionHistoryLimit', 'persistentVolumeClaimRetentionPolicy' and " +
		"'minReadySeconds' are forbidden"
	claimIsFixed = "Forbidden: spec is immutable after creation except resources.requests and " +
		"volumeAttributesClassName for bound claims"
)

func fixed(paths ...string) (list []immutable) {
	for _, path := range paths {
		list = append(list, immutable{path: path})
	}
	return list
}

func forbidden(paths ...string) (list []immutable) {
	for _, path := range paths {
		list = append(list, immutable{path: path, complaint: "Forbidden: updates to " + path + " are forbidden."})
	}
	return list
}

var (
	volumeMode = immutable{path: "spec.volumeMode", shownAs: "volumeMode"}
	roleRef    = []immutable{{path: "roleRef", complaint: "Invalid value: VALUE: cannot change roleRef"}}
	rbd        = fields{"pool": "rbd", "user": "admin", "keyring": "/etc/ceph/keyring"}
	scaleIO    = fields{"storageMode": "ThinProvisioned", "fsType": "xfs"}
)

// rules has each type's name in table.txt, or the kind's where that has no type. It has every default of a Pod, a
// workload and a Service, and of other kinds those that lie in an immutable field.
var rules = map[string]rule{
	"core.Pod": {derive: podDefaults, immutable: []immutable{{path: "spec", complaint: podIsFixed, free: freeInPod}}},
	"core.PodSpec": {derive: serviceAccountAlias, defaults: fields{
		"dnsPolicy": "ClusterFirst", "restartPolicy": "Always", "schedulerName": "default-scheduler",
		"securityContext": fields{}, "terminationGracePeriodSeconds": int64(30),
	}},
	"core.Container": {derive: pullPolicy, defaults: fields{
		"terminationMessagePath": "/dev/termination-log", "terminationMessagePolicy": "File",
	}},
	"core.Probe": {defaults: fields{
		"timeoutSeconds": int64(1), "periodSeconds": int64(10), "successThreshold": int64(1), "failureThreshold": int64(3),
	}},
	"core.ContainerPort":       {defaults: fields{"protocol": "TCP"}},
	"core.HTTPGetAction":       {defaults: fields{"path": "/", "scheme": "HTTP"}},
	"core.GRPCAction":          {defaults: fields{"service": ""}},
	"core.ObjectFieldSelector": {defaults: fields{"apiVersion": "v1"}},
	"core.FileKeySelector":     {defaults: fields{"optional": false}},
	"core.ResourceList":        {derive: roundToMilli},

	"core.Volume":                        {derive: emptyDir},
	"core.ConfigMapVolumeSource":         {defaults: fields{"defaultMode": fileMode}},
	"core.SecretVolumeSource":            {defaults: fields{"defaultMode": fileMode}},
	"core.DownwardAPIVolumeSource":       {defaults: fields{"defaultMode": fileMode}},
	"core.ProjectedVolumeSource":         {defaults: fields{"defaultMode": fileMode}},
	"core.ServiceAccountTokenProjection": {defaults: fields{"expirationSeconds": int64(3600)}},
	"core.HostPathVolumeSource":          {defaults: fields{"type": ""}},
	"core.ISCSIVolumeSource":             {defaults: fields{"iscsiInterface": "default"}},
	"core.ISCSIPersistentVolumeSource":   {defaults: fields{"iscsiInterface": "default"}},
	"core.RBDVolumeSource":               {defaults: rbd},
	"core.RBDPersistentVolumeSource":     {defaults: rbd},
	"core.ScaleIOVolumeSource":           {defaults: scaleIO},
	"core.ScaleIOPersistentVolumeSource": {defaults: scaleIO},
	"core.AzureDiskVolumeSource": {defaults: fields{
		"cachingMode": "ReadWrite", "kind": "Shared", "fsType": "ext4", "readOnly": false,
	}},

	"core.Service": {immutable: []immutable{
		{path: "spec.clusterIP", shownAs: "spec.clusterIPs[0]", free: freeAddress,
			complaint: "Invalid value: [VALUE]: may not change once set"},
		{path: "spec.loadBalancerClass", complaint: setOnce, free: freeBalancerClass},
		{path: "spec.healthCheckNodePort", complaint: "Forbidden: field is immutable", free: freeHealthCheck},
	}},
	"core.ServiceSpec": {derive: serviceDefaults, defaults: fields{"type": "ClusterIP", "sessionAffinity": "None"}},
	"core.ServicePort": {derive: targetPort, defaults: fields{"protocol": "TCP"}},
	"core.ConfigMap": {immutable: []immutable{
		{path: "immutable", complaint: frozen, free: untilFrozen},
		{path: "data", complaint: frozen, free: untilFrozen},
		{path: "binaryData", complaint: frozen, free: untilFrozen},
	}},
	"core.Secret": {derive: foldStringData, defaults: fields{"type": "Opaque"}, immutable: []immutable{
		{path: "type"},
		{path: "immutable", complaint: frozen, free: untilFrozen},
		{path: "data", complaint: frozen, free: untilFrozen},
	}},
	"core.PersistentVolumeClaim": {derive: claimDefaults, immutable: []immutable{
		{path: "spec", complaint: claimIsFixed, free: freeInClaim}, volumeMode,
	}},
	"core.PersistentVolumeClaimSpec": {defaults: fields{"volumeMode": "Filesystem"}},
	"core.PersistentVolumeSpec":      {defaults: fields{"volumeMode": "Filesystem", "persistentVolumeReclaimPolicy": "Retain"}},
	"core.PersistentVolume": {immutable: []immutable{
		{path: "spec", shownAs: "spec.persistentvolumesource", free: freeInVolume,
			complaint: "Forbidden: spec.persistentvolumesource is immutable after creation"},
		volumeMode,
		{path: "spec.nodeAffinity", shownAs: "nodeAffinity", free: untilSet,
			complaint: "Invalid value: VALUE: field is immutable, except for updating from beta label to GA"},
	}},
	"core.Node": {immutable: []immutable{
		{path: "spec.podCIDR", shownAs: "spec.podCIDRs", free: untilSet,
			complaint: `Forbidden: node updates may not change podCIDR except from "" to valid`},
		{path: "spec.providerID", free: untilSet,
			complaint: `Forbidden: node updates may not change providerID except from "" to valid`},
	}},
	"core.ResourceQuota":             {immutable: []immutable{{path: "spec.scopes", free: freeInOrder}}},
	"core.ReplicationControllerSpec": {derive: selectTemplateLabels, defaults: fields{"replicas": int64(1)}},

	"apps.Deployment": {immutable: fixed("spec.selector")},
	"apps.DeploymentSpec": {defaults: fields{
		"replicas": int64(1), "revisionHistoryLimit": int64(10), "progressDeadlineSeconds": int64(600),
	}},
	"apps.DeploymentStrategy":      rollingUpdate(fields{"maxSurge": "25%", "maxUnavailable": "25%"}),
	"apps.ReplicaSet":              {immutable: fixed("spec.selector")},
	"apps.ReplicaSetSpec":          {defaults: fields{"replicas": int64(1)}},
	"apps.DaemonSet":               {immutable: fixed("spec.selector")},
	"apps.DaemonSetSpec":           {defaults: fields{"revisionHistoryLimit": int64(10)}},
	"apps.DaemonSetUpdateStrategy": rollingUpdate(fields{"maxSurge": int64(0), "maxUnavailable": int64(1)}),
	"apps.StatefulSet": {immutable: []immutable{{path: "spec", complaint: statefulSetIsFixed, free: always(
		`replicas ordinals template updateStrategy revisionHistoryLimit persistentVolumeClaimRetentionPolicy
		minReadySeconds volumeClaimTemplates.*.apiVersion volumeClaimTemplates.*.kind volumeClaimTemplates.*.status`,
	)}}},
	"apps.StatefulSetSpec": {defaults: fields{
		"replicas": int64(1), "revisionHistoryLimit": int64(10), "podManagementPolicy": "OrderedReady",
		"persistentVolumeClaimRetentionPolicy": fields{},
	}},
	"apps.StatefulSetUpdateStrategy":                       rollingUpdate(fields{"partition": int64(0)}),
	"apps.StatefulSetPersistentVolumeClaimRetentionPolicy": {defaults: fields{"whenDeleted": "Retain", "whenScaled": "Retain"}},
	"apps.ControllerRevision":                              {immutable: fixed("data")},

	"batch.Job": {derive: jobDefaults, immutable: append(
		fixed("spec.selector", "spec.completionMode", "spec.podFailurePolicy", "spec.backoffLimitPerIndex",
			"spec.managedBy", "spec.successPolicy"),
		immutable{path: "spec.template", free: freeInJobTemplate},
		immutable{path: "spec.completions", free: freeIfIndexed},
		immutable{path: "spec.completions", free: freeInTandem,
			complaint: "Invalid value: VALUE: can only be modified in tandem with spec.parallelism"},
	)},
	"batch.PodFailurePolicyOnPodConditionsPattern": {defaults: fields{"status": "True"}},
	"batch.CronJobSpec": {defaults: fields{
		"concurrencyPolicy": "Allow", "suspend": false,
		"successfulJobsHistoryLimit": int64(3), "failedJobsHistoryLimit": int64(1),
	}},

	"networking.NetworkPolicyPort": {defaults: fields{"protocol": "TCP"}},
	"networking.NetworkPolicySpec": {derive: policyTypes},
	"networking.IngressClass":      {immutable: fixed("spec.controller")},
	"networking.IPAddress":         {immutable: fixed("spec.parentRef")},
	"networking.ServiceCIDR": {immutable: []immutable{
		{path: "spec.cidrs.0", shownAs: "spec.cidrs[0]"}, {path: "spec.cidrs.1", shownAs: "spec.cidrs[1]", free: untilSet},
	}},
	"discovery.EndpointSlice": {immutable: fixed("addressType")},

	"rbac.RoleBinding":        {immutable: roleRef},
	"rbac.ClusterRoleBinding": {immutable: roleRef},
	"rbac.RoleRef":            {defaults: fields{"apiGroup": rbacGroup}},

	"storage.StorageClass": {
		defaults:  fields{"reclaimPolicy": "Delete", "volumeBindingMode": "Immediate"},
		immutable: append(forbidden("parameters", "provisioner", "reclaimPolicy"), fixed("volumeBindingMode")...),
	},
	"storage.CSIDriver": {immutable: []immutable{
		{path: "spec.attachRequired", shownAs: "spec.attachedRequired"}, {path: "spec.volumeLifecycleModes"},
	}},
	"storage.CSIDriverSpec":         {defaults: fields{"attachRequired": true, "volumeLifecycleModes": []any{"Persistent"}}},
	"storage.CSIStorageCapacity":    {immutable: fixed("nodeTopology", "storageClassName")},
	"storage.VolumeAttachment":      {immutable: fixed("spec")},
	"storage.VolumeAttributesClass": {immutable: forbidden("driverName", "parameters")},

	"scheduling.PriorityClass": {defaults: fields{"preemptionPolicy": "PreemptLowerPriority"}, immutable: []immutable{
		{path: "value", complaint: "Forbidden: may not be changed in an update."}, {path: "preemptionPolicy"},
	}},
	"node.RuntimeClass": {immutable: fixed("handler")},

	"resource.ResourceClaim":         {immutable: fixed("spec")},
	"resource.ResourceClaimTemplate": {immutable: fixed("spec")},
	"resource.ResourceSlice":         {immutable: fixed("spec.pool.name", "spec.driver", "spec.nodeName")},
	"resource.ExactDeviceRequest":    {derive: deviceCount, defaults: fields{"allocationMode": "ExactCount"}},
	"resource.DeviceSubRequest":      {derive: deviceCount, defaults: fields{"allocationMode": "ExactCount"}},
	"resource.DeviceToleration":      {defaults: fields{"operator": "Equal"}},

	"CustomResourceDefinition": {immutable: fixed("spec.scope", "spec.names.kind", "spec.group", "spec.names.plural")},
}
