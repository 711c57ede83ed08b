package helm

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"helm.sh/helm/v4/pkg/chart/common"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/kinds"
)

// ownVersions are those that the released helm binary always reports. The library would give those of whichever
// client-go is linked, and a browser has none.
const ownVersions = `
	admissionregistration.k8s.io v1 v1alpha1 v1beta1
	internal.apiserver.k8s.io v1alpha1
	apps v1 v1beta1 v1beta2
	authentication.k8s.io v1 v1alpha1 v1beta1
	authorization.k8s.io v1 v1beta1
	autoscaling v1 v2
	batch v1 v1beta1
	certificates.k8s.io v1 v1beta1 v1alpha1
	coordination.k8s.io v1alpha2 v1beta1 v1
	discovery.k8s.io v1 v1beta1
	events.k8s.io v1 v1beta1
	extensions v1beta1
	flowcontrol.apiserver.k8s.io v1 v1beta1 v1beta2 v1beta3
	networking.k8s.io v1 v1beta1
	node.k8s.io v1 v1alpha1 v1beta1
	policy v1 v1beta1
	rbac.authorization.k8s.io v1 v1beta1 v1alpha1
	resource.k8s.io v1 v1beta2 v1beta1 v1alpha3
	scheduling.k8s.io v1alpha2 v1beta1 v1
	storage.k8s.io v1beta1 v1 v1alpha1
	storagemigration.k8s.io v1beta1
	apiextensions.k8s.io v1beta1 v1`

func (r *run) capabilities() (*common.Capabilities, error) {
	written := cmp.Or(r.KubeVersion, api.KubernetesVersion+".0")
	version, err := common.ParseKubeVersion(written)
	if err != nil {
		return nil, fmt.Errorf("could not parse kubernetes version %s: %w", written, err)
	}
	versions := common.VersionSet{"v1"}
	for line := range strings.Lines(strings.TrimSpace(ownVersions)) {
		words := strings.Fields(line)
		for _, version := range words[1:] {
			versions = append(versions, words[0]+"/"+version)
		}
	}
	capabilities := &common.Capabilities{KubeVersion: *version, APIVersions: slices.Concat(versions, r.APIVersions)}
	if r.HasCluster {
		capabilities.APIVersions = append(capabilities.APIVersions, kinds.APIVersions()...)
	}
	capabilities.HelmVersion.Version = "v" + api.HelmVersion
	return capabilities, nil
}
