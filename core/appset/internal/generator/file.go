package generator

import (
	"errors"
	"fmt"
	"maps"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/charset"
	"github.com/genscope/genscope/core/internal/credential"
	"github.com/genscope/genscope/core/internal/manifest"
)

// parsedFile is the first document of a file or of elementsYaml.
type parsedFile struct {
	value any
	size  int
	err   error
	line  int // of the error, if it is known
}

func (c *call) parse(text string) parsedFile {
	if !c.spend(cost{work: len(text) / 2}) {
		return parsedFile{}
	}
	parsed := c.world.memory.files.get(text, func() (parsed parsedFile) {
		value, err := manifest.Decode(charset.Decode(text), c.world.workspace.Limits())
		if err != nil {
			return unreadable(err)
		}
		parsed.value = withoutCredentials(asJSON(value, &parsed.size))
		return parsed
	})
	c.spend(cost{values: parsed.size})
	return parsed
}

func unreadable(err error) (parsed parsedFile) {
	if limit := (*manifest.LimitError)(nil); errors.As(err, &limit) {
		return parsedFile{err: err, line: limit.Line}
	}
	words := err.Error()
	if _, err := fmt.Sscanf(words, "yaml: line %d:", &parsed.line); err != nil {
		// The errors that have no line may quote a value, and that may be a credential.
		if quote := strings.IndexAny(words, "'`\""); quote >= 0 {
			words = strings.TrimSpace(words[:quote])
		}
	}
	parsed.err = errors.New("error converting YAML to JSON: " + words)
	return parsed
}

func (p parsedFile) list() ([]map[string]any, error) {
	if p.err != nil {
		return nil, p.err
	}
	sets, err := parameterMaps(p.value)
	if err != nil {
		return nil, fmt.Errorf("error unmarshaling JSON: while decoding JSON: %w", err)
	}
	return sets, nil
}

// codeOf tells an error that is genscope's own limit from one that Argo CD gives too.
func codeOf(err error, otherwise api.Code) api.Code {
	if limit := (*manifest.LimitError)(nil); errors.As(err, &limit) || errors.Is(err, api.ErrTooMuchInput) {
		return api.CodeLimitExceeded
	}
	return otherwise
}

const hidden = "(hidden)"

// withoutCredentials hides what a pattern may sweep up: a Secret's data, or the config of a listed cluster.
func withoutCredentials(value any) any {
	for _, item := range manifest.List(value) {
		withoutCredentials(item)
	}
	fields := manifest.Map(value)
	kind := manifest.Text(fields, "kind")
	switch {
	case kind == "Secret":
		hideSecret(fields)
	case strings.HasSuffix(kind, "List"):
		for _, item := range manifest.List(fields, "items") {
			if withoutCredentials(item); kind == "SecretList" {
				hideSecret(manifest.Map(item))
			}
		}
	case kind == "ExternalSecret":
		hideData(manifest.Map(fields, "spec", "target", "template", "data"))
	case kind == "SealedSecret":
		hideData(manifest.Map(fields, "spec", "template", "data"))
	case fields["server"] != nil:
		config := manifest.Map(fields, "config")
		for _, key := range []string{"bearerToken", "password", "tlsClientConfig", "execProviderConfig"} {
			if config[key] != nil {
				config[key] = hidden
			}
		}
	}
	return value
}

func hideSecret(fields map[string]any) {
	hideData(manifest.Map(fields, "data"))
	hideData(manifest.Map(fields, "stringData"))
	maps.DeleteFunc(manifest.Map(fields, "metadata", "annotations"), func(key string, _ any) bool {
		return credential.IsAppliedCopy(key) || strings.HasSuffix(key, "/last-applied-configuration") || strings.HasSuffix(key, "/original")
	})
}

func hideData(data map[string]any) {
	for key := range data {
		if key != "name" && key != "server" && key != "project" {
			data[key] = hidden
		}
	}
}
