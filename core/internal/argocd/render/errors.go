package render

import (
	"errors"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/gotemplate"
	"github.com/genscope/genscope/core/internal/argocd/templatelint"
)

// Error is a failure to render, in Argo CD's words, with its place in the ApplicationSet.
type Error struct {
	templatelint.Site
	gotemplate.Span // within the text; of no length if the whole is to blame

	cause    error
	set      *templatelint.Set
	params   map[string]any
	rendered string // a templatePatch that could not be applied
}

func (e *Error) Error() string { return e.cause.Error() }

func (e *Error) Unwrap() error { return e.cause }

// failure places an error. If the budget is spent, that is the error.
func (r *Renderer) failure(site templatelint.Site, params map[string]any, cause error) *Error {
	failure := &Error{Site: site, cause: cause, set: r.set, params: params}
	if placed := (*gotemplate.Error)(nil); errors.As(cause, &placed) {
		failure.Span = placed.Span
	}
	if refusal := r.session.meter.Err(); refusal != nil {
		failure.cause = refusal
	}
	return failure
}

// Diagnose describes an error that wraps an [*Error], with all of its text as the message.
func Diagnose(err error) (api.Diagnostic, bool) {
	var failure *Error
	if !errors.As(err, &failure) {
		return api.Diagnostic{}, false
	}
	diagnostic := failure.set.Diagnose(templatelint.Failure{
		Site: failure.Site, Span: failure.Span, Cause: failure.cause, Params: failure.params, Rendered: failure.rendered,
	})
	if diagnostic.Code != api.CodeLimitExceeded {
		diagnostic.Message = err.Error()
	}
	return diagnostic, true
}
