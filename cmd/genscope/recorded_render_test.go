package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var shellWord = regexp.MustCompile(`'[^']*'|\S+`)

func checkRender(c recorded) {
	if c.relay != nil && strings.Contains(c.Name(), "jsonnet") {
		c.Skip("no module has Jsonnet")
	}
	packCharts(c)
	args := shellWord.FindAllString(c.header("run"), -1)
	for i := range args {
		args[i] = strings.Trim(args[i], "'")
	}
	stdout, answered := c.answer(c.wantError(), args...)
	if !answered {
		return
	}
	type application struct {
		Application string
		Objects     []map[string]any
	}
	want, got := map[string][]string{}, map[string][]string{}
	for name, objects := range decode[map[string][]map[string]any](c, c.want["want.json"]) {
		want[name] = normalized(objects)
	}
	for _, a := range decode[[]application](c, stdout) {
		if got[a.Application] != nil {
			c.Errorf("%s is there twice", a.Application)
		}
		got[a.Application] = normalized(a.Objects)
	}
	c.equal(want, got)
}

// normalized leaves out Argo CD's tracking, and a Secret's values.
func normalized(objects []map[string]any) []string {
	texts := []string{}
	for _, object := range objects {
		metadata, _ := object["metadata"].(map[string]any)
		for field, tracking := range map[string]string{"annotations": "argocd.argoproj.io/tracking-id", "labels": "app.kubernetes.io/instance"} {
			pairs, _ := metadata[field].(map[string]any)
			if delete(pairs, tracking); len(pairs) == 0 {
				delete(metadata, field)
			}
		}
		for _, field := range []string{"data", "stringData"} {
			if values, isMap := object[field].(map[string]any); isMap && object["kind"] == "Secret" {
				object[field] = slices.Sorted(maps.Keys(values))
			}
		}
		texts = append(texts, string(must(json.MarshalIndent(object, "", " "))))
	}
	slices.Sort(texts)
	return texts
}

// packCharts makes an archive of each folder named *.tgz, the innermost first.
func packCharts(c recorded) {
	var folders []string
	err := filepath.WalkDir(".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && strings.HasSuffix(name, ".tgz") {
			folders = append(folders, name)
		}
		return err
	})
	for _, folder := range slices.Backward(folders) {
		var packed bytes.Buffer
		zipped := gzip.NewWriter(&packed)
		archive := tar.NewWriter(zipped)
		err = errors.Join(err, archive.AddFS(os.DirFS(folder)), archive.Close(), zipped.Close(), os.RemoveAll(folder), os.WriteFile(folder, packed.Bytes(), 0o644))
	}
	if err != nil {
		c.Fatal(err)
	}
}
