package validation

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	names "k8s.io/apimachinery/pkg/util/validation"

	"github.com/genscope/genscope/core/internal/credential"
	"github.com/genscope/genscope/core/internal/match"
)

const (
	maxData     = 1 << 20
	tooMuchData = "Too long: may not be more than 1048576 bytes"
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

func (c *checker) configMap(object node) {
	text, binary := object.at("data"), object.at("binaryData")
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

func (c *checker) secret(object node) {
	data, kind := decoded(object.at("data")), object.at("type")
	written := func(path ...any) node {
		if plain := c.written.at("stringData").at(path...); plain.value != nil {
			return plain
		}
		return c.written.at("data").at(path...)
	}
	c.dataKeys(c.written.at("data"), "data")
	c.dataKeys(c.written.at("stringData"), "data")
	if size(data) > maxData {
		c.reportAs(InvalidField, written(), "data", tooMuchData, "Split the Secret.")
	}
	missing := slices.DeleteFunc(slices.Clone(secretKeys[kind.text()]), func(key string) bool {
		value, present := data[key]
		return present && (value != "" || key != "ssh-privatekey" || c.lenient && match.IsFilledInLater(written(key).text()))
	})
	if kind.text() == basicAuth && len(missing) == 1 {
		return
	}
	for _, key := range missing {
		hint := fmt.Sprintf("A Secret of type %s needs the key %s.", kind.text(), key)
		c.reportAs(InvalidField, kind, "data["+key+"]", required, hint)
	}
	if keys := secretKeys[kind.text()]; strings.HasPrefix(kind.text(), "kubernetes.io/docker") && len(missing) < len(keys) {
		if err := json.Unmarshal([]byte(data[keys[0]]), new(map[string]any)); err != nil {
			c.reportAs(InvalidField, written(keys[0]), "data["+keys[0]+"]", invalid("<secret contents redacted>", err.Error()),
				"The value must be a JSON object, as in Docker's config.json.")
		}
	}
	const account = "kubernetes.io/service-account.name"
	if kind.text() == "kubernetes.io/service-account-token" && object.at("metadata", "annotations", account).text() == "" {
		c.reportAs(InvalidField, kind, "metadata.annotations["+account+"]", required, "Name the token's ServiceAccount in that annotation.")
	}
}

func (c *checker) dataKeys(data node, shownAs string) {
	for _, key := range data.keys() {
		shown := key
		if data.at(key).value == nil { // only a Secret's are read as written: without its colon, the value is a part of the key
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

func decoded(data node) map[string]string {
	values := map[string]string{}
	for key, encoded := range data.labels() {
		value, _ := base64.StdEncoding.DecodeString(encoded) // text that is filled in later counts as empty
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
