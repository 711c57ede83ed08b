package server

import (
	"net/http"
	"time"

	"github.com/genscope/genscope/core/api"
)

// CodeServerBusy is given when a request cannot be answered in time, or at all for now.
const CodeServerBusy api.Code = "server-busy"

// reply is an HTTP status with an encoded [api.Response]. A refusal has the same shape as an answer.
type reply struct {
	status int
	body   []byte
}

// statusOf is 200 whenever the files were judged: errors in them are the answer, not a failure of the request.
func statusOf(response api.Response) int {
	if response.Result == nil && len(response.Diagnostics) > 0 {
		switch response.Diagnostics[0].Code {
		case api.CodeBadRequest:
			return http.StatusBadRequest
		case api.CodeInternalError:
			return http.StatusInternalServerError
		}
	}
	return http.StatusOK
}

func refuse(status int, code api.Code, message, hint string) reply {
	return reply{status, api.Response{Diagnostics: []api.Diagnostic{{Severity: api.Error, Code: code, Message: message, Hint: hint}}}.JSON()}
}

const usage = `POST {"files": [{"name": "a.yaml", "text": "…"}], "options": {}} to /api/v1/OP.`

func noRoute() reply {
	return refuse(http.StatusNotFound, api.CodeBadRequest, "there is no such route", usage)
}

func wrongMethod() reply {
	return refuse(http.StatusMethodNotAllowed, api.CodeBadRequest, "the method must be POST", usage)
}

func otherOrigin() reply {
	return refuse(http.StatusForbidden, api.CodeBadRequest, "a page from another origin may not use this server",
		"In a browser, use the npm package, which needs no server.")
}

func malformed(err error) reply {
	return refuse(http.StatusBadRequest, api.CodeBadRequest, "the request cannot be read: "+err.Error(), usage)
}

func pastLimit(message string) reply {
	return refuse(http.StatusRequestEntityTooLarge, api.CodeLimitExceeded, message, "Send only the files that the operation needs.")
}

func busy() reply {
	return refuse(http.StatusServiceUnavailable, CodeServerBusy, "the server has too much to do", "Try again in a moment.")
}

func (e *endpoint) send(w http.ResponseWriter, r *http.Request, answer reply) {
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(e.Transfer)) // not every writer has deadlines
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	if answer.status == http.StatusServiceUnavailable {
		w.Header().Set("Retry-After", "1")
	}
	w.WriteHeader(answer.status)
	_, _ = w.Write(answer.body) // the client has gone, and there is nobody left to tell
}
