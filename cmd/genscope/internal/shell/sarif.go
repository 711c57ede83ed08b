package shell

import (
	"net/url"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
)

// object is a part of a SARIF 2.1.0 log, of whose several hundred fields genscope writes twenty.
type object = map[string]any

func sarifLog(diagnostics []api.Diagnostic) object {
	var codes []api.Code
	rules, results := []object{}, []object{}
	for _, d := range diagnostics {
		if !slices.Contains(codes, d.Code) {
			codes, rules = append(codes, d.Code), append(rules, object{"id": d.Code})
		}
		result := object{
			"ruleId": d.Code, "ruleIndex": slices.Index(codes, d.Code), "level": d.Severity,
			"message": object{"text": strings.TrimSpace(d.Message + "\n" + advice(d))},
		}
		if isInTree(d.Position) {
			result["locations"] = []object{sarifLocation(d.Position)}
		}
		var related []object
		for _, r := range d.Related {
			if location := sarifLocation(r.Position); isInTree(r.Position) {
				location["id"], location["message"] = len(related), object{"text": r.Message}
				related = append(related, location)
			}
		}
		if related != nil {
			result["relatedLocations"] = related
		}
		results = append(results, result)
	}
	return object{
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0",
		"runs": []object{{
			"tool":       object{"driver": object{"name": "genscope", "version": api.Version, "rules": rules}},
			"columnKind": "unicodeCodePoints", "results": results,
		}},
	}
}

func isInTree(at api.Position) bool { return at.File != "" && at.File[0] != '<' && !at.Before }

func sarifLocation(at api.Position) object {
	region := object{"startLine": max(at.Line, 1)}
	if at.Column > 0 {
		region["startColumn"], region["endColumn"] = at.Column, max(at.EndColumn, at.Column+1)
	}
	return object{"physicalLocation": object{"artifactLocation": object{"uri": (&url.URL{Path: at.File}).String()}, "region": region}}
}
