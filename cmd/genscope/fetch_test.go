package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"
)

func packedChart(name, version string) []byte {
	var packed bytes.Buffer
	zipped := gzip.NewWriter(&packed)
	archive := tar.NewWriter(zipped)
	err := archive.AddFS(fstest.MapFS{
		name + "/Chart.yaml":       {Data: fmt.Appendf(nil, "{apiVersion: v2, name: %s, version: %s}", name, version)},
		name + "/templates/a.yaml": {Data: []byte("{apiVersion: v1, kind: ConfigMap, metadata: {name: '{{ .Chart.Name }}-{{ .Chart.Version }}'}}")},
	})
	must(0, errors.Join(err, archive.Close(), zipped.Close()))
	return packed.Bytes()
}

func git(t testing.TB, folder string, arguments ...string) string {
	t.Helper()
	output, err := exec.Command("git", append([]string{"-C", folder, "-c", "gc.auto=0", "-c", "user.name=test", "-c", "user.email=test@example.com"}, arguments...)...).CombinedOutput()
	if err != nil {
		t.Fatalf("git %q: %v\n%s", arguments, err, output)
	}
	return strings.TrimSpace(string(output))
}

func commit(t testing.TB, folder string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		write(t, filepath.Join(folder, name), text)
	}
	git(t, folder, "init", "-q", "-b", "main")
	git(t, folder, "add", "-A")
	git(t, folder, "commit", "-qm", "change")
}

func applicationOf(name, source string) string {
	return fmt.Sprintf("---\napiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {name: %s, namespace: argocd}\n"+
		"spec: {project: default, destination: {name: in-cluster, namespace: %[1]s}, source: {%s}}\n", name, source)
}

// startSources serves a chart repository and a registry that want a login, a file, and a git repository.
func startSources(t *testing.T, elsewhere string) (host string, requests *atomic.Int64) {
	bases := t.TempDir()
	commit(t, bases+"/bases.git", map[string]string{
		"web/kustomization.yaml": "resources: [a.yaml]", "web/a.yaml": "{apiVersion: v1, kind: ConfigMap, metadata: {name: base}}",
	})
	git(t, bases+"/bases.git", "tag", "v1.2.0")
	cache, queue := packedChart("cache", "1.4.0"), packedChart("queue", "2.0.0")
	layer := fmt.Sprintf("sha256:%x", sha256.Sum256(queue))
	manifest := fmt.Sprintf(`{"layers": [{"mediaType": "application/vnd.cncf.helm.chart.content.v1.tar+gzip", "digest": %q, "size": %d}]}`, layer, len(queue))
	routes, requests := http.NewServeMux(), &atomic.Int64{}
	for at, content := range map[string]string{
		"/charts/index.yaml": "entries:\n  cache: [{version: 2.0.0, urls: [no.tgz]}, {version: 1.4.0, urls: [cache.tgz]}]\n  moved: [{version: 1.0.0, urls: [/moved]}]",
		"/charts/cache.tgz":  string(cache), "/v2/team/queue/tags/list": `{"tags": ["1.0.0", "2.0.0"]}`,
		"/v2/team/queue/manifests/2.0.0": manifest, "/v2/team/queue/blobs/" + layer: string(queue),
	} {
		routes.HandleFunc(at, func(w http.ResponseWriter, r *http.Request) {
			if user, password, _ := r.BasicAuth(); user+":"+password != "me:hunter2" {
				w.Header().Set("WWW-Authenticate", "Basic")
				w.WriteHeader(http.StatusUnauthorized)
				return
			}
			w.Header().Set("Content-Type", "application/vnd.oci.image.manifest.v1+json")
			w.Header().Set("Docker-Content-Digest", fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(content))))
			must(w.Write([]byte(content)))
		})
	}
	routes.Handle("/moved", http.RedirectHandler(elsewhere, http.StatusFound))
	routes.HandleFunc("/file.yaml", func(w http.ResponseWriter, _ *http.Request) {
		must(w.Write([]byte("{apiVersion: v1, kind: ConfigMap, metadata: {name: file}}")))
	})
	routes.Handle("/bases.git/", &cgi.Handler{
		Path: must(exec.LookPath("git")), Args: []string{"http-backend"}, Env: []string{"GIT_PROJECT_ROOT=" + bases, "GIT_HTTP_EXPORT_ALL=1"},
	})
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		routes.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	return server.Listener.Addr().String(), requests
}

func TestFetch(t *testing.T) {
	forbidden := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("a host that is not allowed was contacted") }))
	defer forbidden.Close()
	host, requests := startSources(t, forbidden.URL)
	home := t.TempDir()
	t.Chdir(home)
	write(t, "repositories.yaml", "repositories: [{name: ours, url: 'http://"+host+"/charts', username: me, password: hunter2}]")
	write(t, "registry.json", `{"auths": {"`+host+`": {"auth": "bWU6aHVudGVyMg=="}}}`)
	for name, value := range map[string]string{"HELM_REPOSITORY_CONFIG": "repositories.yaml", "HELM_REGISTRY_CONFIG": "registry.json", "DOCKER_CONFIG": "none"} {
		t.Setenv(name, filepath.Join(home, value))
	}
	commit(t, "repo", map[string]string{
		"apps.yaml": applicationOf("http", "repoURL: 'http://"+host+"/charts', chart: cache, targetRevision: '1.*'") +
			applicationOf("oci", "repoURL: '"+host+"/team', chart: queue, targetRevision: '>1.0'") +
			applicationOf("pin", "repoURL: 'http://"+host+"/bases.git', path: web, targetRevision: '1.x'") +
			applicationOf("wrapper", "repoURL: 'https://git.example.com/a.git', path: wrapper") + applicationOf("overlay", "repoURL: 'https://git.example.com/a.git', path: overlay"),
		"wrapper/Chart.yaml":         "{apiVersion: v2, name: wrapper, version: 1.0.0, dependencies: [{name: cache, version: 1.4.0, repository: '@ours'}]}",
		"overlay/kustomization.yaml": "resources: ['http://" + host + "/bases.git//web?ref=v1.2.0', 'http://" + host + "/file.yaml']",
	})
	expect := func(want string, args ...string) {
		t.Helper()
		got := run(nil, append(args, "--cache", "cache", "repo")...)
		for part := range strings.SplitSeq(want, "…") {
			if all := fmt.Sprintf("status %d\n%s%s", got.status, got.stdout, got.stderr); !strings.Contains(all, part) || strings.Contains(all, "hunter2") {
				t.Errorf("%q does not give %q:\n%s", args, part, all)
			}
		}
	}

	expect("status 0…5 not rendered", "render")
	expect("status 0…allowHosts: ["+host+"]", "fetch")
	write(t, "repo/.genscope.yaml", "allowHosts: ['"+host+"']")
	expect("status 0…needs "+host, "fetch", "--base", "HEAD")
	if requests.Load() > 0 {
		t.Fatal("a host was contacted before it was allowed")
	}
	expect("status 0…stored chart cache 1.*…stored chart queue", "fetch")
	fetched := requests.Load()
	expect("status 0…5 Applications rendered…cache-1.4.0…queue-2.0.0…ConfigMap/base…ConfigMap/file", "render", "--explain")
	if requests.Load() != fetched {
		t.Error("render used the network")
	}

	write(t, "repo/more.yaml", applicationOf("moved", "repoURL: 'http://"+host+"/charts', chart: moved, targetRevision: 1.0.0")+
		applicationOf("local", "repoURL: 'file://"+home+"/repo', path: none, targetRevision: v1.0.0")+
		applicationOf("absent", "repoURL: 'http://"+host+"/charts', chart: cache, targetRevision: 9.0.0"))
	expect("status 1…needs "+forbidden.Listener.Addr().String()+"…no such chart or version…not an https, http, ssh or git address", "fetch")
	if leftovers := must(filepath.Glob("cache/part-*")); len(leftovers) > 0 || len(must(os.ReadDir("cache"))) == 0 {
		t.Errorf("the cache holds %q", leftovers)
	}
}
