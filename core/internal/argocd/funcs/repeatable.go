package funcs

import (
	"maps"
	"slices"
	"strings"
	"time"
)

var unstable = strings.Fields(`now ago randAlpha randAlphaNum randAscii randNumeric randBytes randInt shuffle uuidv4
	bcrypt htpasswd encryptAES genPrivateKey genCA genCAWithKey genSelfSignedCert genSelfSignedCertWithKey genSignedCert
	genSignedCertWithKey`)

// Unstable reports whether a function reads the clock or makes something random.
func Unstable(name string) bool { return slices.Contains(unstable, name) }

// makeRepeatable takes this machine's time zone and Go's map order out of the answers. The controller runs in UTC.
func makeRepeatable(table map[string]any) {
	inZone := table["dateInZone"].(func(string, any, string) string)
	table["now"] = func() time.Time { return time.Now().UTC() }
	table["date"] = func(layout string, date any) string { return inZone(layout, date, "UTC") }
	table["htmlDate"] = func(date any) string { return inZone(time.DateOnly, date, "UTC") }
	table["mustToDate"] = parseDate
	table["toDate"] = func(layout, text string) time.Time {
		date, _ := parseDate(layout, text)
		return date
	}
	table["keys"] = func(dicts ...map[string]any) []string {
		keys := []string{}
		for _, dict := range dicts {
			keys = append(keys, slices.Sorted(maps.Keys(dict))...)
		}
		return keys
	}
	table["values"] = func(dict map[string]any) []any {
		values := []any{}
		for _, key := range slices.Sorted(maps.Keys(dict)) {
			values = append(values, dict[key])
		}
		return values
	}
}

func parseDate(layout, text string) (time.Time, error) {
	return time.ParseInLocation(layout, text, time.UTC)
}
