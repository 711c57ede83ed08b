package api

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"runtime"
	"slices"
	"sync"
)

// Call is one operation that another needs, such as the build of a folder.
type Call struct {
	Op      string          `json:"op"`
	Options json.RawMessage `json:"options,omitempty"`
	Before  bool            `json:"before,omitempty"` // it reads the earlier side's tree
	Files   []File          `json:"files,omitempty"`  // its only inputs, laid over that tree
}

// NewCall returns a call with options, which must be something that JSON can hold.
func NewCall(op string, options any) Call {
	encoded, err := json.Marshal(options)
	if err != nil {
		panic(err)
	}
	return Call{Op: op, Options: encoded}
}

// Answer is what a call gave, as it crosses between modules or processes. It may hold credentials.
type Answer struct {
	Result      json.RawMessage `json:"result"`
	Diagnostics []Diagnostic    `json:"diagnostics"`
	// Reads is what the answer depends on. It is nil if the engine failed, and the answer is then not kept.
	Reads []Read `json:"reads"`
}

// Pending is a call that this program cannot run. Its answer is handed back under Key, with [Workspace.Deliver].
type Pending struct {
	Key  string `json:"key"`
	Call Call   `json:"call"`
}

// Reply is an [Answer] with its result decoded. The result is shared between requests, so do not change it.
type Reply[R any] struct {
	Result      *R
	Diagnostics []Diagnostic
	Ready       bool
	Reads       []Read // what it depends on
}

// linked holds every operation of this program, by name.
var linked sync.Map

// Ask runs the call if this program links its operation. Otherwise it returns a delivered answer, or notes the call
// as pending: the asking operation's own result is then dropped, and it is run again once there is an answer.
func Ask[R any](w *Workspace, call Call) (result *R, diagnostics []Diagnostic, ready bool) {
	reply := AskAll[R](w, []Call{call})[0]
	return reply.Result, reply.Diagnostics, reply.Ready
}

// AskAll is [Ask] for calls that may run side by side. Equal calls run once.
func AskAll[R any](w *Workspace, calls []Call) []Reply[R] {
	replies := make([]Reply[R], len(calls))
	for i, kept := range w.answers(calls) {
		if kept == nil {
			continue
		}
		reply, isDecoded := kept.decoded.(Reply[R])
		if !isDecoded {
			reply = decodeAnswer[R](kept.value.(Answer))
			kept.decoded = reply
		}
		reply.Reads = kept.reads
		replies[i] = reply
	}
	return replies
}

func decodeAnswer[R any](answer Answer) Reply[R] {
	reply := Reply[R]{Diagnostics: slices.Clip(answer.Diagnostics), Ready: true}
	if len(answer.Result) == 0 {
		return reply
	}
	if err := json.Unmarshal(answer.Result, &reply.Result); err != nil {
		return Reply[R]{Diagnostics: []Diagnostic{bug("reading an answer", err)}, Ready: true}
	}
	return reply
}

// answers returns the kept answer of each call, or nil for one that is pending.
func (w *Workspace) answers(calls []Call) []*memo {
	s := w.session
	asked, missing := make([]Pending, len(calls)), map[string]bool{}
	var delegated []Pending
	for i, call := range calls {
		asked[i] = w.prepare(call)
		if p := asked[i]; !missing[p.Key] && s.side(p.Call.Before).recall(p.Key) == nil {
			missing[p.Key] = true
			switch op, isLinked := linked.Load(call.Op); {
			case !isLinked:
				s.wait(p)
			case s.delegate != nil && op.(Operation).runsApart():
				delegated = append(delegated, p)
			default:
				s.answerHere(op.(Operation), p)
			}
		}
	}
	s.answerApart(delegated)
	kept := make([]*memo, len(calls))
	for i, p := range asked {
		kept[i] = s.side(p.Call.Before).recall(p.Key)
	}
	return kept
}

// prepare makes a call stand alone, whichever workspace it comes from.
func (w *Workspace) prepare(call Call) Pending {
	call.Before = call.Before || w.isBefore
	if w.side != w {
		call.Files = slices.Concat(w.files, call.Files)
	}
	call.Files = slices.Clone(call.Files)
	for i, file := range call.Files {
		call.Files[i] = NewFile(file.Name, []byte(file.Content()))
		call.Files[i].Role = file.Role
	}
	hash := sha256.New()
	_ = json.NewEncoder(hash).Encode(call) // NewCall has encoded the options
	return Pending{hex.EncodeToString(hash.Sum(nil)[:16]), call}
}

func (s *session) answerHere(op Operation, p Pending) {
	side := s.side(p.Call.Before)
	side.remember(p.Key, func() (any, int) {
		response := op.respond(side.Over(p.Call.Files...), p.Call.Options)
		result, err := json.Marshal(response.Result)
		if err != nil {
			response.Diagnostics = []Diagnostic{bug(p.Call.Op, err)}
		}
		return Answer{Result: result, Diagnostics: response.Diagnostics}, len(result)
	})
}

func (s *session) answerApart(asked []Pending) {
	if len(asked) == 0 {
		return
	}
	calls := make([]Call, len(asked))
	for i, p := range asked {
		calls[i] = p.Call
	}
	for i, answer := range s.delegate(s.after, calls) {
		s.after.Deliver(asked[i], answer)
	}
}

func (s *session) wait(p Pending) {
	s.waits++
	if !s.isPending[p.Key] {
		s.pending, s.isPending[p.Key] = append(s.pending, p), true
	}
}

// Waiting reports whether the running operation has asked for something that is pending, so its work is not final.
func (w *Workspace) Waiting() bool { return len(w.session.pending) > 0 }

// Pending returns the calls that the last operation needs answers to.
func (w *Workspace) Pending() []Pending { return w.session.pending }

// Deliver hands over the answer to a pending call. It is kept for as long as what it read is unchanged.
func (w *Workspace) Deliver(p Pending, answer Answer) {
	kept := &memo{value: answer, reads: answer.Reads, size: len(answer.Result), isPassing: answer.Reads == nil}
	if w.session.depth > 0 {
		kept.checked = w.session.run // it has just been made from this tree
	}
	w.session.side(p.Call.Before).keep(p.Key, kept)
}

// Answer runs a call of another module or process here. Without ok, it has asked for something that is pending.
func (w *Workspace) Answer(call Call) (answer Answer, ok bool) {
	if _, isLinked := linked.Load(call.Op); !isLinked {
		return Answer{Diagnostics: []Diagnostic{notLinked(call.Op)}}, true
	}
	defer w.session.enter()()
	kept := w.answers([]Call{call})[0]
	if kept == nil {
		return Answer{}, false
	}
	answer = kept.value.(Answer)
	answer.Reads = append([]Read{}, kept.reads...)
	return answer, true
}

// A Delegate answers calls elsewhere, such as in worker processes, on the trees of w and of its earlier side.
type Delegate func(w *Workspace, calls []Call) []Answer

// Delegate hands over the operations that cannot be interrupted: those of Kustomize, Helm and Jsonnet.
func (w *Workspace) Delegate(to Delegate) { w.session.delegate = to }

func notLinked(op string) Diagnostic {
	return Diagnostic{
		Severity: Error, Code: CodeBadRequest, Message: fmt.Sprintf("this program does not link the operation %q", op),
		Hint: "Import the package that defines it.",
	}
}

// Offers says whether [Ask] can be answered for an operation: it is linked or, in a browser, a module may have it.
func Offers(op string) bool {
	_, isLinked := linked.Load(op)
	return isLinked || runtime.GOOS == "js"
}
