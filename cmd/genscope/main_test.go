package main

import (
	"archive/zip"
	"bytes"
	"errors"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/genscope/genscope/cmd/genscope/internal/cli"
	"github.com/genscope/genscope/cmd/genscope/internal/shell"
)

const root = "../.."

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"genscope": main}) }

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:           "testdata/script",
		UpdateScripts: *update,
		Cmds:          map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "zip": zipFolder},
	})
}

// exits STATUS COMMAND... runs a command and checks its exit status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	if failure := (*exec.ExitError)(nil); errors.As(ts.Exec(args[1], args[2:]...), &failure) {
		status = failure.ExitCode()
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

// zip ARCHIVE FOLDER packs what a folder holds.
func zipFolder(ts *testscript.TestScript, _ bool, args []string) {
	var packed bytes.Buffer
	writer := zip.NewWriter(&packed)
	ts.Check(writer.AddFS(os.DirFS(ts.MkAbs(args[1]))))
	ts.Check(writer.Close())
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), packed.Bytes(), 0o644))
}

type outcome struct {
	status         int
	stdout, stderr string
}

// run runs a command line in this process, in the current folder.
func run(relay relay, args ...string) outcome {
	var stdout, stderr strings.Builder
	status := cli.Run(&shell.Shell{Stdin: strings.NewReader(""), Stdout: &stdout, Stderr: &stderr, Relay: relay}, args)
	return outcome{status, stdout.String(), stderr.String()}
}

func unpack(t *testing.T, files []txtar.File) {
	t.Helper()
	if err := txtar.Write(&txtar.Archive{Files: files}, "."); err != nil {
		t.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
