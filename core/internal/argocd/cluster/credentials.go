package cluster

import (
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/credential"
)

// CodeCredentialLeftOut says that a parameter differs from Argo CD's, since it holds a credential.
const CodeCredentialLeftOut api.Code = "credential-left-out"

// leftOutAnnotation stands, in a written fleet, for annotations that were all left out.
const leftOutAnnotation = "genscope/annotations-left-out"

// drops says whether an annotation, or one that has slipped among the labels, holds a Secret, a cluster's config or a
// key, and notes that.
func (c *Cluster) drops(what, key, value string) bool {
	if key == leftOutAnnotation || credential.IsCopy(key, "") {
		return true
	}
	holds := !isPlainWord(value) && credential.HoldsSecret(value) // a label such as auth: bearerToken is plain
	if holds {
		c.noteCredential(what + " holds a credential, and is left out")
	}
	return holds
}

// masked returns a value without the password or token of a URL in it.
func (c *Cluster) masked(what, value string) string {
	if !strings.Contains(value, "://") || !strings.ContainsAny(value, "@=") {
		return value
	}
	masked := credential.MaskShapes(value)
	if masked == value {
		return value
	}
	c.noteCredential(what + " holds a credential, which is replaced with " + credential.Placeholder)
	return strings.ReplaceAll(masked, credential.Mask, credential.Placeholder)
}

// noteCredential points at the Secret and not at the value, which an excerpt would show.
func (c *Cluster) noteCredential(message string) {
	c.report(api.Note, CodeCredentialLeftOut, c.nameAt, message, "Argo CD gives it to templates as it is, and so to anyone who can read the Applications.")
}
