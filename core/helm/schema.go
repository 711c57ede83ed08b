package helm

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	chart "helm.sh/helm/v4/pkg/chart/v2"

	"github.com/genscope/genscope/core/internal/source"
)

const schemaAddress = "file:///values.schema.json"

// checkSchemas stands in for Helm's own check, whose loader follows a $ref to the network and the disk.
func checkSchemas(c *chart.Chart, values map[string]any) error {
	if faults := schemaFaults(c, values); faults != "" {
		return errors.New("values don't meet the specifications of the schema(s) in the following chart(s):\n" + faults)
	}
	return nil
}

func schemaFaults(c *chart.Chart, values map[string]any) (faults string) {
	if c.Schema != nil {
		if err := validate(c.Schema, values); err != nil {
			faults = c.Name() + ":\n" + strings.TrimPrefix(err.Error(), "jsonschema validation failed with '"+schemaAddress+"#'\n") + "\n"
		}
	}
	for _, sub := range c.Dependencies() {
		switch own := values[sub.Name()].(type) {
		case nil:
		case map[string]any:
			faults += schemaFaults(sub, own)
		default:
			faults += fmt.Sprintf("%s:\ninvalid type for values: expected object (map), got %T\n", sub.Name(), own)
		}
	}
	return faults
}

func validate(text []byte, values map[string]any) error {
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
	if err != nil {
		return err
	}
	compiler := jsonschema.NewCompiler()
	compiler.UseLoader(offline{})
	if err := compiler.AddResource(schemaAddress, document); err != nil {
		return err
	}
	schema, err := compiler.Compile(schemaAddress)
	if missing := (*jsonschema.JSONPointerNotFoundError)(nil); errors.As(err, &missing) && !strings.HasPrefix(missing.URL, "file:") {
		return nil // it points into a remote schema
	}
	if err != nil {
		return err
	}
	return schema.Validate(values)
}

// offline loads nothing. Argo CD would download a remote schema, so the values under one are left unchecked; a file
// would be looked for on the repo-server's own disk, where it is not.
type offline struct{}

func (offline) Load(address string) (any, error) {
	if strings.HasPrefix(address, "file:") {
		return nil, source.ErrOutside
	}
	return true, nil
}
