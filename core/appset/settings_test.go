package appset

import (
	"encoding/json"
	"math/rand"
	"reflect"
	"testing"
	"testing/quick"

	"github.com/google/go-cmp/cmp"
)

func TestEverySettingReachesTheExpansion(t *testing.T) {
	var settings Settings
	for _, field := range reflect.ValueOf(&settings).Elem().Fields() {
		value, _ := quick.Value(field.Type(), rand.New(rand.NewSource(3)))
		field.Set(value)
	}
	settings.Dir, settings.Kustomize, settings.Parameters = "", nil, "" // these are no settings of Argo CD
	fields := func(value any) (decoded map[string]any) {
		encoded, _ := json.Marshal(value)
		_ = json.Unmarshal(encoded, &decoded)
		return decoded
	}
	if diff := cmp.Diff(fields(settings), fields(settings.sets().Stated)); diff != "" {
		t.Error(diff)
	}
}
