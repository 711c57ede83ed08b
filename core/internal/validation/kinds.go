package validation

import (
	"strings"

	names "k8s.io/apimachinery/pkg/util/validation"
)

// kind is what is known of one of Kubernetes' own kinds. Any other kind has only its metadata checked.
type kind struct {
	apiVersion string
	name       func(string) []string // what is wrong with a name; nil lets any pass
	shape      *shape
	check      func(*checker)
}

var kinds = map[string]kind{
	"ConfigMap":                      {"v1", subdomain, configMapShape, (*checker).configMap},
	"Namespace":                      {"v1", names.IsDNS1123Label, anyObject, nil},
	"PersistentVolumeClaim":          {"v1", subdomain, claimShape, (*checker).specSelector},
	"Pod":                            {"v1", subdomain, podShape, (*checker).pod},
	"PodTemplate":                    {"v1", subdomain, podTemplateShape, (*checker).podTemplate},
	"ReplicationController":          {"v1", subdomain, replicationControllerShape, (*checker).replicationController},
	"Secret":                         {"v1", subdomain, secretShape, (*checker).secret},
	"Service":                        {"v1", names.IsDNS1035Label, serviceShape, (*checker).service},
	"ServiceAccount":                 {"v1", subdomain, anyObject, nil},
	"DaemonSet":                      {"apps/v1", subdomain, daemonSetShape, (*checker).daemonSet},
	"Deployment":                     {"apps/v1", subdomain, deploymentShape, (*checker).deployment},
	"ReplicaSet":                     {"apps/v1", subdomain, replicaSetShape, (*checker).deployment},
	"StatefulSet":                    {"apps/v1", names.IsDNS1123Label, statefulSetShape, (*checker).statefulSet},
	"CronJob":                        {"batch/v1", cronJobName, cronJobShape, (*checker).cronJob},
	"Job":                            {"batch/v1", subdomain, jobShape, (*checker).job},
	"Ingress":                        {"networking.k8s.io/v1", subdomain, anyObject, nil},
	"NetworkPolicy":                  {"networking.k8s.io/v1", subdomain, networkPolicyShape, (*checker).networkPolicy},
	"PodDisruptionBudget":            {"policy/v1", nil, budgetShape, (*checker).specSelector},
	"ClusterRole":                    {"rbac.authorization.k8s.io/v1", nil, clusterRoleShape, (*checker).clusterRole},
	"MutatingWebhookConfiguration":   {"admissionregistration.k8s.io/v1", subdomain, webhooksShape("MutatingWebhook"), (*checker).webhooks},
	"ValidatingWebhookConfiguration": {"admissionregistration.k8s.io/v1", subdomain, webhooksShape("ValidatingWebhook"), (*checker).webhooks},
}

// BuiltInKind returns an object's kind if this package knows it, and "" for others, such as Knative's Service.
func BuiltInKind(object map[string]any) string {
	name, _ := object["kind"].(string)
	version, _ := object["apiVersion"].(string)
	k, known := kinds[name]
	// A custom resource's group must have a dot.
	if !known || strings.Contains(group(version), ".") && group(version) != group(k.apiVersion) {
		return ""
	}
	return name
}

func group(apiVersion string) string {
	return apiVersion[:max(0, strings.IndexByte(apiVersion, '/'))]
}
