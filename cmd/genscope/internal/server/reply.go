package server

import (
	"compress/gzip"
	"net/http"
	"strconv"
	"strings"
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
	// A failed write means that the client has gone, and there is nobody left to tell.
	if len(answer.body) <= smallBytes || !acceptsGzip(r) {
		w.Header().Set("Content-Length", strconv.Itoa(len(answer.body)))
		w.WriteHeader(answer.status)
		_, _ = w.Write(answer.body)
		return
	}
	w.Header().Set("Content-Encoding", "gzip")
	w.WriteHeader(answer.status)
	compressor, _ := gzip.NewWriterLevel(w, gzip.BestSpeed)
	_, _ = compressor.Write(answer.body)
	_ = compressor.Close()
}

func acceptsGzip(r *http.Request) bool {
	for offer := range strings.SplitSeq(r.Header.Get("Accept-Encoding"), ",") {
		if name, weight, _ := strings.Cut(offer, ";"); strings.EqualFold(strings.TrimSpace(name), "gzip") {
			quality, err := strconv.ParseFloat(strings.TrimPrefix(strings.TrimSpace(weight), "q="), 64)
			return err != nil || quality > 0
		}
	}
	return false
}
