package api_test

import (
	"encoding/json"
	"testing"

	"github.com/genscope/genscope/core/api"
)

var (
	reads int
	_     = api.DefineApart("test.read", func(w *api.Workspace, name string) (*string, []api.Diagnostic) {
		reads++
		content, _ := w.Tree().Read(name)
		return &content, nil
	})
	asker = api.Define("test.ask", func(w *api.Workspace, call api.Call) (*string, []api.Diagnostic) {
		result, diagnostics, _ := api.Ask[string](w, call)
		return result, diagnostics
	})
)

func TestAnAnswerIsKeptUntilWhatItReadChanges(t *testing.T) {
	w := api.NewWorkspace(api.Limits{}, api.File{Name: "a", Text: "1"})
	reads = 0
	for _, step := range []struct {
		put   api.File
		want  string
		reads int
	}{{api.File{Name: "b"}, "1", 1}, {api.File{Name: "b", Text: "other"}, "1", 1}, {api.File{Name: "a", Text: "2"}, "2", 2}} {
		w.Put(step.put)
		if got, _ := asker.Run(w, api.NewCall("test.read", "a")); *got != step.want || reads != step.reads {
			t.Errorf("after %v: got %q in %d runs", step.put, *got, reads)
		}
	}
}

func TestACallChoosesItsSideAndLaysFilesOverIt(t *testing.T) {
	w := api.NewWorkspace(api.Limits{}, api.File{Name: "a", Text: "after"})
	w.Before().Put(api.File{Name: "a", Text: "before"})
	options := json.RawMessage(`"a"`)
	for want, call := range map[string]api.Call{
		"after":  {Op: "test.read", Options: options, Files: []api.File{{Name: "b"}}},
		"before": {Op: "test.read", Options: options, Before: true},
		"over":   {Op: "test.read", Options: options, Files: []api.File{{Name: "a", Text: "over"}}},
	} {
		if got, _ := asker.Run(w, call); *got != want {
			t.Errorf("got %q, want %q", *got, want)
		}
	}
}

func TestACallThatIsNotLinkedIsPendingUntilDelivered(t *testing.T) {
	w, call := api.NewWorkspace(api.Limits{}), api.NewCall("elsewhere", nil)
	for _, test := range []struct {
		reads []api.Read
		kept  bool
	}{{nil, false}, {[]api.Read{}, true}} {
		if result, diagnostics := asker.Run(w, call); result != nil || !api.HasErrors(diagnostics) || len(w.Pending()) != 1 {
			t.Fatalf("got %v, %v and pending %v", result, diagnostics, w.Pending())
		}
		w.Deliver(w.Pending()[0], api.Answer{Result: []byte(`"built"`), Reads: test.reads})
		if result, _ := asker.Run(w, call); result == nil || *result != "built" {
			t.Fatalf("got %v after the delivery", result)
		}
		if result, _ := asker.Run(w, call); (result != nil) != test.kept {
			t.Errorf("with reads %#v, the next request got %v", test.reads, result)
		}
	}
}

func TestADelegateGetsEachDistinctCallOnce(t *testing.T) {
	w, got := api.NewWorkspace(api.Limits{}), 0
	w.Delegate(func(_ *api.Workspace, calls []api.Call) (answers []api.Answer) {
		for _, call := range calls {
			got, answers = got+1, append(answers, api.Answer{Result: call.Options})
		}
		return answers
	})
	replies := api.AskAll[string](w, []api.Call{api.NewCall("test.read", "a"), api.NewCall("test.read", "b"), api.NewCall("test.read", "a")})
	if got != 2 || *replies[0].Result+*replies[1].Result+*replies[2].Result != "aba" {
		t.Errorf("%d calls gave %v", got, replies)
	}
}
