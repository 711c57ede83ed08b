package fetch

import (
	"cmp"
	"context"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path"
	"strings"

	"go.yaml.in/yaml/v3"
	"helm.sh/helm/v4/pkg/helmpath"

	"github.com/genscope/genscope/core/repo"
)

// helmRepository is one that the user has added with helm repo add.
type helmRepository struct {
	Name, URL, Username, Password string

	CAFile   string `yaml:"caFile"`
	CertFile string `yaml:"certFile"`
	KeyFile  string `yaml:"keyFile"`
	Insecure bool   `yaml:"insecure_skip_tls_verify"`
	PassAll  bool   `yaml:"pass_credentials_all"`
}

// usersRepository returns the user's entry for a URL or an alias, or nil.
func usersRepository(address string) *helmRepository {
	var file struct{ Repositories []*helmRepository }
	text, _ := os.ReadFile(cmp.Or(os.Getenv("HELM_REPOSITORY_CONFIG"), helmpath.ConfigPath("repositories.yaml"))) // most have none
	_ = yaml.Unmarshal(text, &file)                                                                               // nor has Helm, if it is broken
	for _, r := range file.Repositories {
		if r != nil && (strings.TrimRight(r.URL, "/") == strings.TrimRight(address, "/") || address == "@"+r.Name || address == "alias:"+r.Name) {
			return r
		}
	}
	return nil
}

// sign gives the login only to the repository's own host, unless the user has said otherwise.
func (r *helmRepository) sign(request *http.Request) {
	if r == nil || r.Username == "" {
		return
	}
	if own, err := url.Parse(r.URL); r.PassAll || err == nil && own.Host == request.URL.Host && own.Scheme == request.URL.Scheme {
		request.SetBasicAuth(r.Username, r.Password)
	}
}

func (r *helmRepository) tls() (*tls.Config, error) {
	config := &tls.Config{}
	if r == nil {
		return config, nil
	}
	if config.InsecureSkipVerify = r.Insecure; r.CAFile != "" {
		authority, err := os.ReadFile(r.CAFile)
		if config.RootCAs = x509.NewCertPool(); err != nil || !config.RootCAs.AppendCertsFromPEM(authority) {
			return nil, cmp.Or(err, errors.New(r.CAFile+" holds no certificate"))
		}
	}
	if r.CertFile == "" {
		return config, nil
	}
	own, err := tls.LoadX509KeyPair(r.CertFile, r.KeyFile)
	config.Certificates = []tls.Certificate{own}
	return config, err
}

type index struct {
	Entries map[string][]struct {
		Version, Digest string
		URLs            []string
	}
}

func (f *Fetcher) chart(ctx context.Context, need repo.Need, to place) error {
	address, login := need.URL, usersRepository(need.URL)
	if login != nil {
		address = login.URL
	}
	get := f.fromIndex
	switch {
	case strings.HasPrefix(address, "@"), strings.HasPrefix(address, "alias:"):
		return fmt.Errorf("Helm knows no repository %s here: add it with helm repo add", address) //nolint:staticcheck // a name
	case !strings.HasPrefix(address, "http://") && !strings.HasPrefix(address, "https://"):
		get = f.fromRegistry
	}
	version, packed, err := get(ctx, address, need, login)
	if err != nil {
		return err
	}
	return to.write(path.Base(need.Name)+"-"+version+".tgz", packed)
}

func (f *Fetcher) fromIndex(ctx context.Context, address string, need repo.Need, login *helmRepository) (version string, packed []byte, err error) {
	base, err := url.Parse(address)
	if err != nil {
		return "", nil, withoutAddress(err)
	}
	base = base.JoinPath("index.yaml")
	if f.indexes[address] == nil {
		text, err := f.download(ctx, base.String(), login)
		if err != nil {
			return "", nil, err
		}
		var read index
		if yaml.Unmarshal(text, &read) != nil || read.Entries == nil {
			return "", nil, fmt.Errorf("%s is not the index of a chart repository", Shown(base.String()))
		}
		if f.indexes == nil {
			f.indexes = map[string]*index{}
		}
		f.indexes[address] = &read
	}
	entries := f.indexes[address].Entries[need.Name]
	versions := make([]string, len(entries))
	for i, entry := range entries {
		versions[i] = entry.Version
	}
	version = repo.HighestVersion(versions, need.Version)
	for _, entry := range entries {
		if entry.Version != version || len(entry.URLs) == 0 {
			continue
		}
		at, err := base.Parse(entry.URLs[0])
		if err != nil {
			return "", nil, withoutAddress(err)
		}
		if at.Scheme == "oci" {
			need.Version = version
			return f.fromRegistry(ctx, at.Host+path.Dir(at.Path), need, nil)
		}
		if packed, err = f.download(ctx, at.String(), login); err == nil && len(entry.Digest) == 2*sha256.Size && entry.Digest != fmt.Sprintf("%x", sha256.Sum256(packed)) {
			err = errors.New("the archive does not have the digest that the index gives")
		}
		return version, packed, err
	}
	return "", nil, errors.New("the repository has no such chart or version")
}
