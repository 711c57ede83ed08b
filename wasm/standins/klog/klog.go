// Package klog takes the place of k8s.io/klog in the WebAssembly modules. apimachinery logs nothing there that would be
// shown, and the real package brings log/slog, flag and os/user into the download.
package klog

// Verbose is a level of logging, which is never on.
type Verbose struct{}

// V returns a level.
func V(int) Verbose { return Verbose{} }

// InfoS drops a message.
func (Verbose) InfoS(string, ...any) {}

// ErrorS drops a message.
func ErrorS(error, string, ...any) {}
