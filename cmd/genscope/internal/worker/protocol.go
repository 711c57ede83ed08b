package worker

import (
	"errors"
	"io/fs"

	"github.com/genscope/genscope/core/api"
)

const (
	// variable makes the program a worker, and holds its cap in megabytes.
	variable     = "GENSCOPE_WORKER"
	warmVariable = "GENSCOPE_WORKER_WARM"
	outOfMemory  = 77 // a worker's exit status
)

// toWorker is a call, or the reply to a question.
type toWorker struct {
	Session int64
	Limits  api.Limits
	Call    *api.Call
	Reply   reply
}

// toParent is the answer to a call, or a question. The first is empty, and says that the worker is ready.
type toParent struct {
	Answer   *api.Answer
	Question question
}

// question is one method of a tree.
type question struct {
	Method, Name string
	Before       bool
}

type reply struct {
	Text    string
	Entries []api.Entry
	Failure string
	Cause   int // an index into causes, from 1
}

var causes = []error{fs.ErrNotExist, fs.ErrPermission, api.ErrTooMuchInput}

func (q question) askOf(w *api.Workspace) (r reply) {
	if q.Before {
		w = w.Before()
	}
	var err error
	switch tree := w.Tree(); q.Method {
	case "read":
		r.Text, err = tree.Read(q.Name)
	case "list":
		r.Entries, err = tree.List(q.Name)
	case "name":
		r.Text = tree.Name(q.Name)
	default:
		r.Entries = make([]api.Entry, 1)
		r.Entries[0], err = tree.Locate(q.Name)
	}
	for i, cause := range causes {
		if errors.Is(err, cause) {
			r.Cause = i + 1
		}
	}
	if err != nil {
		r.Failure = err.Error()
	}
	return r
}

func (r reply) err() error {
	if r.Failure == "" {
		return nil
	}
	return relayed{r.Failure, r.Cause}
}

type relayed struct {
	message string
	cause   int
}

func (e relayed) Error() string        { return e.message }
func (e relayed) Is(target error) bool { return e.cause > 0 && target == causes[e.cause-1] }
