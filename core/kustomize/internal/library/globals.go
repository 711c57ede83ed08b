package library

import (
	"fmt"
	"io"
	"log"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"sync"

	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	"sigs.k8s.io/kustomize/kyaml/openapi"

	"github.com/genscope/genscope/core/kustomize/internal/survey"
)

// The library keeps its OpenAPI schema in a global, so builds take turns.
var (
	turn    sync.Mutex
	running *Build
)

// maxPatchCopy bounds what the copy operations of one JSON patch may add; each can double an object.
const maxPatchCopy = 1 << 20

// fenced runs the library alone, and undoes what it does to the process.
func (b *Build) fenced(work func() error) {
	turn.Lock()
	defer turn.Unlock()
	running = b
	defer func() { running = nil }()

	defer swap(&jsonpatch.AccumulatedCopySizeLimit, maxPatchCopy)()
	defer log.SetOutput(log.Writer())
	log.SetOutput(logFilter{b, log.Writer()})
	if slices.ContainsFunc(b.Plan.Layers, usesDeprecatedFields) {
		defer swap(&os.Stderr, nil)() // the library prints these warnings itself, and ignores a failure to
	}
	if slices.ContainsFunc(b.Plan.Layers, func(layer *survey.Layer) bool { return len(layer.Spec.OpenAPI) > 0 }) {
		openapi.ResetOpenAPI()
		defer openapi.ResetOpenAPI()
	}
	defer func() {
		if cause := recover(); cause != nil {
			openapi.ResetOpenAPI()
			b.Err, b.Failed = fmt.Errorf("panic: %v", cause), b.last
		}
	}()
	b.Err = work()
}

// ParseSchema fills the global schema.
func ParseSchema() {
	turn.Lock()
	defer turn.Unlock()
	openapi.Schema()
}

func swap[T any](variable *T, value T) (restore func()) {
	previous := *variable
	*variable = value
	return func() { *variable = previous }
}

func usesDeprecatedFields(layer *survey.Layer) bool {
	return len(*layer.Spec.CheckDeprecatedFields()) > 0
}

// logFilter keeps what the library logs, and lets the rest of the program's lines through.
type logFilter struct {
	build  *Build
	others io.Writer
}

func (f logFilter) Write(line []byte) (int, error) {
	stack := string(debug.Stack())
	if !strings.Contains(stack, "sigs.k8s.io/kustomize/") {
		return f.others.Write(line)
	}
	remark := strings.TrimSpace(strings.TrimLeft(string(line), "0123456789/: ")) // without the time
	if strings.Contains(stack, "\nlog.Fatal") {
		panic(remark) // some input makes the library end the process, which a panic here forestalls
	}
	f.build.Remarks = append(f.build.Remarks, remark)
	return len(line), nil
}
