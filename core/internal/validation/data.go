package validation

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"maps"
	"slices"

	names "k8s.io/apimachinery/pkg/util/validation"

	"github.com/genscope/genscope/core/internal/credential"
)

const (
	maxData     = 1 << 20
	tooMuchData = "Too long: may not be more than 1048576 bytes"
	frozen      = "Forbidden: field is immutable when `immutable` is set"
	frozenHint  = "Give the new content a new name, as a Kustomize generator's suffix does, or delete the object and create it again."
)

// secretKeys are the keys that a Secret of each type must have.
var secretKeys = map[string][]string{
	"kubernetes.io/tls":              {"tls.crt", "tls.key"},
	"kubernetes.io/dockercfg":        {".dockercfg"},
	"kubernetes.io/dockerconfigjson": {".dockerconfigjson"},
	"kubernetes.io/ssh-auth":         {"ssh-privatekey"},
	basicAuth:                        {"username", "password"},
}

// basicAuth needs only one of its keys.
const basicAuth = "kubernetes.io/basic-auth"

func (c *checker) configMap() {
	text, binary := c.root.at("data"), c.root.at("binaryData")
	if c.wasFrozen() {
		c.stillFrozen("data", text, text.labels(), c.before(text).labels())
		c.stillFrozen("binaryData", binary, decoded(binary), decoded(c.before(binary)))
	}
	c.dataKeys(text, "data")
	c.dataKeys(binary, "binaryData")
	for _, key := range text.keys() {
		if binary.at(key).value != nil {
			message := fmt.Sprintf("data[%s]: %s", key, invalid(key, "duplicate of key present in binaryData"))
			c.add(Problem{Cause: InvalidField, Message: message, Hint: "Keep one of the two.", Field: text.at(key).path, InKey: true})
		}
	}
	if size(text.labels())+size(decoded(binary)) > maxData {
		c.add(Problem{Cause: InvalidField, Message: "[]: " + tooMuchData, Hint: "Split the ConfigMap.", Field: text.path})
	}
}

func (c *checker) secret() {
	data, written := secretData(c.root), c.root.at("data")
	if written.value == nil {
		written = c.root.at("stringData")
	}
	kind := c.root.at("type")
	if now := cmp.Or(kind.text(), "Opaque"); c.isUpdate && now != cmp.Or(c.before(kind).text(), "Opaque") {
		c.report(Immutable, kind, invalid(now, "field is immutable"), putBack)
	}
	if c.wasFrozen() {
		c.stillFrozen("data", written, data, secretData(c.previous))
	}
	c.dataKeys(c.root.at("data"), "data")
	c.dataKeys(c.root.at("stringData"), "data")
	if size(data) > maxData {
		c.add(Problem{Cause: InvalidField, Message: "data: " + tooMuchData, Hint: "Split the Secret.", Field: written.path})
	}
	missing := slices.DeleteFunc(slices.Clone(secretKeys[kind.text()]), func(key string) bool {
		_, present := data[key]
		return present
	})
	if kind.text() == basicAuth && len(missing) == 1 {
		return
	}
	for _, key := range missing {
		hint := fmt.Sprintf("A Secret of type %s needs the key %s.", kind.text(), key)
		c.add(Problem{Cause: InvalidField, Message: fmt.Sprintf("data[%s]: %s", key, required), Hint: hint, Field: kind.path})
	}
}

func (c *checker) dataKeys(data node, shownAs string) {
	for _, key := range data.keys() {
		shown := key
		if data.at(key).value == nil && c.root.at("kind").text() == "Secret" { // without its colon, the value is a part of the key
			shown = credential.Placeholder
		}
		for _, reason := range names.IsConfigMapKey(key) {
			c.add(Problem{
				Cause:   InvalidField,
				Message: fmt.Sprintf("%s[%s]: %s", shownAs, shown, invalid(shown, reason)),
				Hint:    "A key may become a file's name: keep to letters, digits, '-', '_' and '.'.",
				Field:   data.at(key).path,
				InKey:   true,
			})
		}
	}
}

// wasFrozen reports whether the previous version was immutable, and checks that this one still is.
func (c *checker) wasFrozen() bool {
	flag := c.root.at("immutable")
	if c.before(flag).value != true {
		return false
	}
	if flag.value != true {
		c.report(Immutable, flag, frozen, "Once set, immutable stays. "+putBack)
	}
	return true
}

func (c *checker) stillFrozen(shownAs string, at node, now, before map[string]string) {
	if !maps.Equal(now, before) {
		c.add(Problem{Cause: Immutable, Message: shownAs + ": " + frozen, Hint: frozenHint, Field: at.path})
	}
}

func secretData(secret node) map[string]string {
	return overlay(decoded(secret.at("data")), secret.at("stringData").labels())
}

func decoded(data node) map[string]string {
	values := map[string]string{}
	for key, encoded := range data.labels() {
		value, _ := base64.StdEncoding.DecodeString(encoded) // the types have been checked
		values[key] = string(value)
	}
	return values
}

func size(data map[string]string) (bytes int) {
	for _, value := range data {
		bytes += len(value)
	}
	return bytes
}
