package fetch

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net"
	"net/http"
	"net/url"
	"os"
	"strings"

	ocispec "github.com/opencontainers/image-spec/specs-go/v1"
	"helm.sh/helm/v4/pkg/helmpath"
	"oras.land/oras-go/v2"
	"oras.land/oras-go/v2/content"
	"oras.land/oras-go/v2/registry"
	"oras.land/oras-go/v2/registry/remote"
	"oras.land/oras-go/v2/registry/remote/auth"
	"oras.land/oras-go/v2/registry/remote/credentials"

	"github.com/genscope/genscope/core/repo"
)

const chartLayer = "application/vnd.cncf.helm.chart.content.v1.tar+gzip"

// fromRegistry gets a chart from an OCI registry, with the login of helm registry login or else of Docker.
func (f *Fetcher) fromRegistry(ctx context.Context, address string, need repo.Need, login *helmRepository) (string, []byte, error) {
	r, err := remote.NewRepository(strings.Trim(strings.TrimPrefix(address, "oci://"), "/") + "/" + need.Name)
	if err != nil {
		return "", nil, errors.New("it is not the address of a chart repository or a registry")
	}
	host := &url.URL{Host: r.Reference.Host()}
	if err := f.allow(host); err != nil { // before a credential helper is asked
		return "", nil, err
	}
	client, unusable := f.client(login)
	helms, unreadable := credentials.NewStore(cmp.Or(os.Getenv("HELM_REGISTRY_CONFIG"), helmpath.ConfigPath("registry", "config.json")), credentials.StoreOptions{})
	if err := cmp.Or(unusable, unreadable); err != nil {
		return "", nil, err
	}
	var store credentials.Store = helms
	if dockers, err := credentials.NewStoreFromDocker(credentials.StoreOptions{}); err == nil {
		store = credentials.NewStoreWithFallbacks(helms, dockers)
	}
	r.Client = &auth.Client{Client: client, Cache: auth.NewCache(), Credential: credentials.Credential(store)}
	version, packed, err := pull(ctx, r, need)
	if isLocal := host.Hostname() == "localhost" || net.ParseIP(host.Hostname()).IsLoopback(); isLocal && errors.Is(err, http.ErrSchemeMismatch) {
		r.PlainHTTP = true // as Docker allows for a registry on this machine
		version, packed, err = pull(ctx, r, need)
	}
	return version, packed, withoutAddress(err)
}

func pull(ctx context.Context, r *remote.Repository, need repo.Need) (version string, packed []byte, err error) {
	if version = need.Version; !need.Fixed {
		tags, err := registry.Tags(ctx, r)
		if err != nil {
			return "", nil, err
		}
		for i, tag := range tags {
			tags[i] = strings.ReplaceAll(tag, "_", "+") // a tag cannot hold a plus
		}
		if version = repo.HighestVersion(tags, need.Version); version == "" {
			return "", nil, errors.New("the registry has no such version")
		}
	}
	_, text, err := oras.FetchBytes(ctx, r, strings.ReplaceAll(version, "+", "_"), oras.DefaultFetchBytesOptions)
	var manifest ocispec.Manifest
	if err := cmp.Or(err, json.Unmarshal(text, &manifest)); err != nil {
		return "", nil, err
	}
	for _, layer := range manifest.Layers {
		if layer.MediaType == chartLayer && layer.Size <= maxDownload {
			packed, err = content.FetchAll(ctx, r, layer)
			return version, packed, err
		}
	}
	return "", nil, errors.New("the artifact is no Helm chart")
}
