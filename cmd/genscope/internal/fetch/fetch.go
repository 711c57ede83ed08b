// Package fetch gets what a repository's sources need from the network: charts, files and git revisions. It is the only
// part of genscope that does. A pull request can name any address, so every request is held to a list of hosts.
package fetch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/genscope/genscope/core/repo"
)

const (
	maxDownload = 128 << 20
	maxTime     = 10 * time.Minute // for one need
)

// HostError is the error for a host that is not allowed.
type HostError struct{ Host string }

func (e HostError) Error() string { return "the host " + e.Host + " is not allowed" }

// Fetcher stores needs in the cache.
type Fetcher struct {
	// Hosts are patterns such as charts.example.com, *.example.com or localhost:8080. One with no port takes any.
	Hosts []string

	indexes map[string]*index
}

// Get stores one need at its place.
func (f *Fetcher) Get(ctx context.Context, need repo.Need) (err error) {
	ctx, cancel := context.WithTimeout(ctx, maxTime)
	defer cancel()
	to := place{filepath.FromSlash(path.Dir(path.Dir(need.Place))), filepath.Join(need.Kind, path.Base(need.Place))}
	switch need.Kind {
	case "chart":
		return f.chart(ctx, need, to)
	case "git":
		return f.revision(ctx, need, to)
	}
	content, err := f.download(ctx, need.URL, nil)
	if err != nil {
		return err
	}
	return to.write("", content)
}

func (f *Fetcher) allow(address *url.URL) error {
	isListed := slices.ContainsFunc(f.Hosts, func(pattern string) bool {
		host := address.Hostname()
		if _, _, err := net.SplitHostPort(pattern); err == nil {
			host = address.Host
		}
		matches, _ := path.Match(strings.ToLower(pattern), strings.ToLower(host)) // a bad pattern allows nothing
		return matches || strings.EqualFold(pattern, host)
	})
	if address.Hostname() == "" {
		return errors.New("it is no address on a host")
	}
	if !isListed {
		return HostError{address.Host}
	}
	return nil
}

// guarded checks each request, so that a redirect or a registry's login service is held to the list too.
type guarded struct {
	*Fetcher
	http.RoundTripper
}

func (g guarded) RoundTrip(request *http.Request) (*http.Response, error) {
	if err := g.allow(request.URL); err != nil {
		return nil, err
	}
	return g.RoundTripper.RoundTrip(request)
}

// client does not use the default transport, which the rest of the program has closed.
func (f *Fetcher) client(login *helmRepository) (*http.Client, error) {
	tls, err := login.tls()
	transport := &http.Transport{Proxy: http.ProxyFromEnvironment, TLSClientConfig: tls, ResponseHeaderTimeout: time.Minute, DisableKeepAlives: true}
	return &http.Client{Transport: guarded{f, transport}}, err
}

func (f *Fetcher) download(ctx context.Context, address string, login *helmRepository) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, withoutAddress(err)
	}
	login.sign(request)
	request.Header.Set("Accept-Encoding", "identity") // or an archive that is served as gzip would be unpacked
	client, err := f.client(login)
	if err != nil {
		return nil, err
	}
	response, err := client.Do(request)
	if err != nil {
		return nil, withoutAddress(err)
	}
	defer func() { _ = response.Body.Close() }() // it has been read
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s answers %s", Shown(address), response.Status)
	}
	return readLimited(response.Body)
}

func readLimited(source io.Reader) ([]byte, error) {
	content, err := io.ReadAll(io.LimitReader(source, maxDownload+1))
	if len(content) > maxDownload {
		return nil, fmt.Errorf("it has more than %d bytes", maxDownload)
	}
	return content, err
}

// withoutAddress drops the URL from an error, since it may hold a token.
func withoutAddress(err error) error {
	if failure := (*url.Error)(nil); errors.As(err, &failure) {
		return failure.Err
	}
	return err
}

// Shown returns an address without its login and its query.
func Shown(address string) string {
	address, _, _ = strings.Cut(address, "?")
	if scheme, rest, hasScheme := strings.Cut(address, "://"); hasScheme {
		return scheme + "://" + rest[strings.LastIndexByte(rest[:strings.IndexByte(rest+"/", '/')], '@')+1:]
	}
	return address
}

// place is where a need is stored. The cache may lie in the repository, so no link in it is followed out of it.
type place struct{ cache, name string }

// fill has a function make a file or folder beside the cache's own, and then moves that into place in one step.
func (p place) fill(below string, create func(name string) error) (err error) {
	if err := os.MkdirAll(p.cache, 0o700); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp(p.cache, "part-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	if err := create(filepath.Join(scratch, "new")); err != nil {
		return err
	}
	root, err := os.OpenRoot(p.cache)
	if err != nil {
		return err
	}
	name := filepath.Join(p.name, below)
	return errors.Join(root.MkdirAll(filepath.Dir(name), 0o700), root.RemoveAll(name),
		root.Rename(filepath.Join(filepath.Base(scratch), "new"), name), root.Close())
}

func (p place) write(below string, content []byte) error {
	if strings.ContainsAny(below, `/\`) {
		return fmt.Errorf("%q cannot be the name of a file", below)
	}
	return p.fill(below, func(name string) error { return os.WriteFile(name, content, 0o600) })
}
