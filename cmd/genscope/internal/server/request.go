package server

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/genscope/genscope/core/api"
)

const maxOptionBytes = 4 << 20

// decodeRequest reads a field at a time, since "{}," repeated would become gigabytes of files before they are counted.
func decodeRequest(op string, body []byte) (api.Request, error) {
	request := api.Request{Op: op}
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	if opening, _ := decoder.Token(); opening != json.Delim('{') {
		return request, errors.New("it is not a JSON object")
	}
	for decoder.More() {
		field, err := decoder.Token()
		switch {
		case err != nil:
		case field == "op":
			err = decoder.Decode(&request.Op)
		case field == "options":
			err = decoder.Decode(&request.Options)
		case field == "files":
			request.Files, err = decodeFiles(decoder)
		case field == "before":
			request.Before, err = decodeFiles(decoder)
		default:
			err = fmt.Errorf("unknown field %.40q", field)
		}
		if err != nil {
			return request, err
		}
	}
	if _, err := decoder.Token(); err != nil {
		return request, io.ErrUnexpectedEOF
	}
	switch _, err := decoder.Token(); {
	case !errors.Is(err, io.EOF):
		return request, errors.New("there is text after the JSON object")
	case request.Op != op:
		return request, fmt.Errorf("its op is %.40q, and the URL's is %q", request.Op, op)
	case len(request.Options) > maxOptionBytes:
		return request, fmt.Errorf("%w: the options have more than %d bytes", api.ErrTooMuchInput, maxOptionBytes)
	}
	return request, nil
}

func decodeFiles(decoder *json.Decoder) ([]api.File, error) {
	opening, err := decoder.Token()
	if err != nil || opening == nil {
		return nil, err
	}
	if opening != json.Delim('[') {
		return nil, errors.New("files and before must be arrays")
	}
	var files []api.File
	for limit := api.NewWorkspace(api.Limits{}).Limits().Files; decoder.More(); {
		var file api.File
		switch err := decoder.Decode(&file); {
		case err != nil:
			return nil, err
		case file.Name == "":
			return nil, fmt.Errorf("file %d has no name", len(files)+1)
		case file.Role != api.RoleInput && file.Role != api.RoleFound && file.Role != api.RoleAsset:
			return nil, fmt.Errorf("file %d has a role other than found or asset", len(files)+1)
		case len(files) == limit:
			return nil, fmt.Errorf("%w: more than %d files", api.ErrTooMuchInput, limit)
		}
		files = append(files, file)
	}
	_, err = decoder.Token()
	return files, err
}
