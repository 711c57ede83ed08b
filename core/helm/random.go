package helm

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"text/template"
	"time"

	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/source"
)

// chance stands in for the template functions that give another value each time. A value depends only on the seed and
// the arguments, so an edit elsewhere in a chart does not move it.
type chance struct {
	seed   uint64
	isReal bool // Sprig's own functions are left in place
	isUsed bool
}

const (
	letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	digits  = "0123456789"
)

type certificate struct{ Cert, Key string }

func (c *chance) functions() template.FuncMap {
	// Sprig gives these in a map's order, which is any. In order of key is one of them.
	functions := template.FuncMap{"keys": sortedKeys, "values": sortedValues}
	if c.isReal {
		return functions
	}
	for name, alphabet := range map[string]string{
		"randAlphaNum": letters + digits, "randAlpha": letters, "randNumeric": digits, "randAscii": letters + digits,
	} {
		functions[name] = func(count int) string { return c.text(alphabet, count) }
	}
	for _, name := range []string{"genCA", "genCAWithKey", "genSelfSignedCert", "genSelfSignedCertWithKey", "genSignedCert", "genSignedCertWithKey"} {
		functions[name] = func(arguments ...any) certificate {
			return certificate{c.digest("certificate", arguments), c.digest("key", arguments)}
		}
	}
	for _, name := range []string{"genPrivateKey", "bcrypt", "encryptAES", "shuffle", "ago"} {
		functions[name] = func(arguments ...any) string { return c.digest(name, arguments) }
	}
	maps.Copy(functions, template.FuncMap{
		"htpasswd":  func(user, password string) string { return user + ":" + c.digest("htpasswd", password) },
		"randBytes": func(count int) string { return base64.StdEncoding.EncodeToString([]byte(c.text(letters, count))) },
		"randInt":   func(low, high int) int { return low + c.source().IntN(high-low) },
		"uuidv4":    func() string { return c.text("abcdef", 8) + "-0000-4000-8000-" + c.text("abcdef", 12) },
		"now":       func() time.Time { return time.Unix(1_600_000_000+c.source().Int64N(100_000_000), 0) },
	})
	return functions
}

func (c *chance) source() *rand.Rand {
	c.isUsed = true
	return rand.New(rand.NewPCG(c.seed, 0))
}

func (c *chance) text(alphabet string, count int) string {
	source, text := c.source(), make([]byte, max(count, 0))
	for i := range text {
		text[i] = alphabet[source.IntN(len(alphabet))]
	}
	return string(text)
}

func (c *chance) digest(name string, arguments any) string {
	return fmt.Sprintf("random-%.8x", sha256.Sum256(fmt.Append(nil, c.source().Uint64(), name, arguments)))
}

func sortedKeys(dictionaries ...map[string]any) []string {
	keys := []string{}
	for _, dictionary := range dictionaries {
		keys = append(keys, slices.Sorted(maps.Keys(dictionary))...)
	}
	return keys
}

func sortedValues(dictionary map[string]any) []any {
	values := []any{}
	for _, key := range sortedKeys(dictionary) {
		values = append(values, dictionary[key])
	}
	return values
}

// markRandom notes where the objects differ from those of another render.
func markRandom(objects, others []source.Object) {
	for i := range min(len(objects), len(others)) {
		for path, value := range manifest.Leaves(map[string]any(objects[i].Fields)) {
			if !reflect.DeepEqual(value, manifest.Get(map[string]any(others[i].Fields), path...)) {
				objects[i].Random = append(objects[i].Random, path.String())
			}
		}
	}
}
