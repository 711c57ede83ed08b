package kustomize

import (
	"errors"
	"net/http"
)

// RefuseNetwork makes every request through [http.DefaultTransport] fail. A build refuses remote entries by itself;
// this is a second fence, for a program that has no other use for the network to call from main.
func RefuseNetwork() { http.DefaultTransport = refusingTransport{} }

type refusingTransport struct{}

func (refusingTransport) RoundTrip(*http.Request) (*http.Response, error) {
	return nil, errors.New("genscope never uses the network")
}
