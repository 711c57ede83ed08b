//go:build linux

package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"sigs.k8s.io/yaml"
)

const benchWorkload = `apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: REPLICAS
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
        - name: web
          image: example.com/web:1
          envFrom: [{configMapRef: {name: settings}}]
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec: {selector: {app: web}, ports: [{port: 80}]}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: web}
`

// benchRepository writes two thirds patched overlays on ten bases, and a third charts with values of their own. It
// returns the command that renders each Application.
func benchRepository(b *testing.B, size int) (folder string, commands map[string][]string) {
	folder, commands = b.TempDir(), map[string][]string{}
	files, tools := map[string]string{}, must(filepath.Abs(root+"/.build/tools"))
	for i := range 10 {
		files[fmt.Sprintf("bases/%d/web.yaml", i)] = strings.Replace(benchWorkload, "REPLICAS", "1", 1)
		files[fmt.Sprintf("bases/%d/kustomization.yaml", i)] = "resources: [web.yaml]\nconfigMapGenerator: [{name: settings, literals: [LEVEL=info]}]\n"
		files[fmt.Sprintf("charts/%d/Chart.yaml", i)] = "apiVersion: v2\nname: web\nversion: 1.0.0\n"
		files[fmt.Sprintf("charts/%d/values.yaml", i)] = "replicas: 1\n"
		files[fmt.Sprintf("charts/%d/templates/web.yaml", i)] = strings.Replace(benchWorkload, "REPLICAS", "{{ .Values.replicas }}", 1)
	}
	for i := range size {
		name, source := fmt.Sprint("app-", i), "repoURL: 'https://git.example.com/a.git', "
		if i%3 == 2 {
			files["values/"+name+".yaml"] = fmt.Sprintf("replicas: %d\n", i)
			source += fmt.Sprintf("path: charts/%d, helm: {valueFiles: [/values/%s.yaml]}", i%10, name)
			commands[name] = []string{tools + "/helm", "template", name, fmt.Sprint("charts/", i%10), "--include-crds", "-n", name, "-f", "values/" + name + ".yaml"}
		} else {
			files["overlays/"+name+"/kustomization.yaml"] = fmt.Sprintf("resources: [../../bases/%d]\nnamespace: %s\npatches: [{path: patch.yaml}]\n"+
				"configMapGenerator: [{name: settings, behavior: merge, literals: [NAME=%[2]s]}]\n", i%10, name)
			files["overlays/"+name+"/patch.yaml"] = fmt.Sprintf("apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\nspec: {replicas: %d}\n", i)
			source += "path: overlays/" + name
			commands[name] = []string{tools + "/kustomize", "build", "overlays/" + name}
		}
		files["apps/"+name+".yaml"] = applicationOf(name, source)
	}
	commit(b, folder, files)
	return folder, commands
}

// realLoop runs the real binaries once for each Application, one on each core.
func realLoop(folder string, commands map[string][]string) (outputs map[string][]byte, took time.Duration) {
	start, cores, outputs := time.Now(), make(chan bool, runtime.NumCPU()), map[string][]byte{}
	var running sync.WaitGroup
	var turn sync.Mutex
	for name, words := range commands {
		cores <- true
		running.Go(func() {
			command := exec.Command(words[0], words[1:]...)
			command.Dir = folder
			output := must(command.Output())
			turn.Lock()
			outputs[name] = output
			turn.Unlock()
			<-cores
		})
	}
	running.Wait()
	return outputs, time.Since(start)
}

// residentMegabytes adds up the peaks of a process and of those that it has started.
func residentMegabytes(pid string) (total float64) {
	status, _ := os.ReadFile("/proc/" + pid + "/status")
	_, peak, _ := strings.Cut(string(status), "VmHWM:")
	_, _ = fmt.Sscan(peak, &total)
	total /= 1024
	for _, list := range must(filepath.Glob("/proc/" + pid + "/task/*/children")) {
		children, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(children)) {
			total += residentMegabytes(child)
		}
	}
	return total
}

// measure gives the median time of five runs of the built binary, and the memory of one more, its workers' included.
func measure(b *testing.B, folder string, args ...string) (output []byte, took time.Duration, megabytes float64) {
	var times []time.Duration
	for run := range 6 {
		command, stdout := exec.Command(must(filepath.Abs(root+"/.build/genscope")), args...), &bytes.Buffer{}
		command.Dir, command.Stdout = folder, stdout
		start, ended := time.Now(), make(chan error, 1)
		must(0, command.Start())
		go func() { ended <- command.Wait() }()
		for run == 0 && len(ended) == 0 {
			megabytes = max(megabytes, residentMegabytes(strconv.Itoa(command.Process.Pid)))
			time.Sleep(5 * time.Millisecond)
		}
		if err := <-ended; err != nil {
			b.Fatal(args, err)
		}
		times, output = append(times, time.Since(start)), stdout.Bytes()
	}
	return output, slices.Sorted(slices.Values(times[1:]))[2], megabytes
}

func BenchmarkRepository(b *testing.B) {
	folder, commands := benchRepository(b, 300)
	real, loop := realLoop(folder, commands)
	output, render, memory := measure(b, folder, "render", "-o", "json", ".")
	var applications []struct {
		Application string
		Objects     []map[string]any
	}
	must(0, json.Unmarshal(output, &applications))
	for _, a := range applications {
		var want []map[string]any
		for document := range strings.SplitSeq("\n"+string(real[a.Application]), "\n---\n") {
			var object map[string]any
			if must(0, yaml.Unmarshal([]byte(document), &object)); object != nil {
				want = append(want, object)
			}
		}
		if !slices.Equal(normalized(want), normalized(a.Objects)) || len(applications) != len(real) {
			b.Fatalf("%s differs from the real tool's output", a.Application)
		}
	}
	write(b, folder+"/overlays/app-0/patch.yaml", "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\nspec: {replicas: 77}\n")
	output, diff, _ := measure(b, folder, "diff", "--base", "HEAD", ".")
	if !bytes.Contains(output, []byte("spec.replicas: 0 → 77")) {
		b.Fatalf("the diff is %s", output)
	}
	large, _ := benchRepository(b, 3000)
	_, largeRender, largeMemory := measure(b, large, "render", "-o", "json", ".")
	for unit, value := range map[string]float64{
		"ns/op": 0, "loop-ms": loop.Seconds() * 1000, "render-ms": render.Seconds() * 1000, "render-MB": memory, "diff-ms": diff.Seconds() * 1000,
		"x-faster-render": float64(loop) / float64(render), "x-faster-diff": 2 * float64(loop) / float64(diff),
		"x-time-3000": float64(largeRender) / float64(render), "x-memory-3000": largeMemory / cmp.Or(memory, 1),
	} {
		b.ReportMetric(value, unit)
	}
}
