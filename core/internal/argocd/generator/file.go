package generator

import (
	"errors"
	"fmt"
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
		parsed.value = credential.HideSecrets(asJSON(value, &parsed.size), hideSwept)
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

// hideSwept hides a value of a Secret that a pattern has swept up, but for the parameters of a cluster.
func hideSwept(key string, value any) any {
	switch {
	case key == "name" || key == "server" || key == "project":
		return value
	case credential.IsCopy(key, ""):
		return nil
	}
	return "(hidden)"
}
