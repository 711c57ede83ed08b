package cluster

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/manifest"
)

// The codes of a Secret's data.
const (
	CodeBadBase64        api.Code = "bad-base64"
	CodeBadClusterConfig api.Code = "invalid-cluster-config"
	CodeOddClusterData   api.Code = "odd-cluster-data"
)

// parameterKeys are the only data keys whose values are kept.
var parameterKeys = []string{"name", "server", "project"}

func (c *Cluster) parameter(key string) *string {
	switch key {
	case "name":
		return &c.Name
	case "server":
		return &c.Server
	case "project":
		return &c.Project
	}
	return nil
}

func fromSecret(object *manifest.Object) *Cluster {
	c := &Cluster{
		Source: FromSecret, Secret: object.Name(), Namespace: object.Namespace(), Object: object,
		metadata: []any{"metadata"}, nameAt: []any{"metadata", "name"},
	}
	c.readMetadata()
	c.holdsDecoded = holdsDecodedText(object.Map("data"))
	for _, field := range []string{"data", "stringData"} { // the API server lays the second over the first
		values := object.Map(field)
		for _, key := range slices.Sorted(maps.Keys(values)) {
			value := c.readValue(field, key, values[key])
			if c.keep([]any{field, key}, value); key == "config" && (field == "stringData" || object.Get("stringData", key) == nil) {
				c.checkConfig(field, value)
			}
		}
	}
	for _, key := range parameterKeys {
		c.checkParameter(key)
	}
	return c
}

// keep takes a parameter's value, and of any other key only the name.
func (c *Cluster) keep(path []any, value string) {
	key, _ := path[len(path)-1].(string)
	parameter := c.parameter(key)
	if parameter == nil {
		c.ExtraKeys = append(c.ExtraKeys, key)
		return
	}
	if c.isHidden(value) {
		value = c.standIn(key, value, "unknown-"+c.Secret)
	}
	if *parameter = c.masked("the cluster's "+key, value); key == "name" {
		c.nameAt = path
	}
}

func (c *Cluster) readValue(field, key string, value any) string {
	text, jsonType := asText(value)
	isParameter := c.parameter(key) != nil
	severity := api.Warning // without the value the Applications are still right, and it is often cut out before pasting
	if isParameter {
		severity = api.Error
	}
	switch {
	case field == "data" && c.holdsDecoded, c.isHidden(text):
	case jsonType != "":
		c.report(severity, CodeSecretValueNotText, []any{field, key},
			fmt.Sprintf("json: cannot unmarshal %s into Go struct field Secret.%s of type string", jsonType, field),
			fmt.Sprintf("Put the value of %s in quotes or under |: YAML does not read it as text, so kubectl refuses the Secret.", key))
	case field == "data":
		decoded, err := base64.StdEncoding.DecodeString(text)
		if err == nil {
			return string(decoded)
		}
		if isParameter || !isCutOut(text) {
			c.report(api.Error, CodeBadBase64, []any{field, key}, err.Error(),
				fmt.Sprintf("data.%s must be base64. Encode it (printf %%s VALUE | base64), or move it to stringData as plain text.", key))
		}
		return ""
	}
	return text
}

// checkConfig never quotes the config, nor the parser's words about it.
func (c *Cluster) checkConfig(field, config string) {
	var decoded struct {
		BearerToken, Username, Password string
		TLSClientConfig                 struct{ Insecure bool }
	}
	isStandIn := isCutOut(config) || c.isHidden(config) || !isText(config) || standInPart.MatchString(config)
	if c.HasBadConfig = !isStandIn && json.Unmarshal([]byte(config), &decoded) != nil; c.HasBadConfig {
		c.report(api.Warning, CodeBadClusterConfig, []any{field, "config"}, "the cluster's config is not valid JSON of the right form, so Argo CD does not know this destination",
			"Look for a comma before a closing brace, a missing quote, or true or false in quotes.")
	}
}

// standInPart matches what a manual leaves out of a config, or a later step fills in.
var standInPart = regexp.MustCompile(`\.\.\.|…|\$\{|\{\{|[:{,]\s*<`)

// isCutOut knows what people leave in the place of a credential.
func isCutOut(text string) bool {
	text = strings.ToLower(strings.TrimSpace(text))
	return strings.Trim(text, "x*+.…") == "" || strings.ContainsAny(text[:1], "<[($") || strings.HasSuffix(text, "...") ||
		strings.Contains(text, "redacted") || strings.Contains(text, "removed")
}

// holdsDecodedText tells data as documentation shows it from base64 with a mistake in it. It judges the Secret as a
// whole, because many a plain name, such as edge or prod, is valid base64 too.
func holdsDecodedText(data map[string]any) bool {
	name, _ := data["name"].(string)
	if strings.HasSuffix(name, "=") && decodesToText(name) {
		return false
	}
	if server, _ := data["server"].(string); server != "" {
		const encodedHTTP = "aHR0c"
		return strings.ContainsAny(server, ":.") && !strings.HasPrefix(server, encodedHTTP) && !isEncrypted(server)
	}
	config, _ := data["config"].(string)
	return name != "" && !decodesToText(name) && !decodesToText(config) && !isEncrypted(name)
}

func decodesToText(encoded string) bool {
	decoded, err := base64.StdEncoding.DecodeString(encoded)
	return err == nil && len(decoded) > 0 && isText(string(decoded))
}

func isText(value string) bool {
	return utf8.ValidString(value) && !strings.ContainsFunc(value, func(r rune) bool { return unicode.IsControl(r) && !unicode.IsSpace(r) })
}

// checkParameter warns of values that Argo CD uses as they are, though nobody means them.
func (c *Cluster) checkParameter(key string) {
	path := []any{"data", key}
	if c.Object.Get("stringData", key) != nil {
		path[0] = "stringData"
	}
	switch value := c.parameter(key); {
	case !isText(*value):
		*value = strings.ToValidUTF8(*value, "\uFFFD")
		c.report(api.Warning, CodeOddClusterData, path, fmt.Sprintf("the cluster's %s decodes to bytes that are not text", key),
			"It is probably plain text that happens to be valid base64. Encode it, or move it to stringData.")
	case *value != strings.TrimSpace(*value):
		c.report(api.Warning, CodeOddClusterData, path, fmt.Sprintf("the cluster's %s is %q, and Argo CD does not trim it", key, *value),
			"echo adds a newline, and so does a | block. Use printf %s VALUE | base64, or a plain value in stringData.")
	}
}

// resemblesCluster says whether a Secret without the cluster label was probably meant to have it.
func (c *Cluster) resemblesCluster() bool {
	if !strings.HasPrefix(c.Server, "https://") && !slices.Contains(c.Unknown, "server") || strings.Contains(c.Server, "@") {
		return false
	}
	isForeign := func(key string) bool {
		return !slices.Contains([]string{"namespaces", "clusterResources", "shard"}, key)
	}
	return slices.Contains(c.ExtraKeys, "config") || c.Name != "" && !slices.ContainsFunc(c.ExtraKeys, isForeign)
}
