package appset

import (
	"encoding/json"
	"math/rand"
	"reflect"
	"testing"
	"testing/quick"
)

func TestEverySettingReachesTheExpansion(t *testing.T) {
	var settings Settings
	for _, field := range reflect.ValueOf(&settings).Elem().Fields() {
		value, _ := quick.Value(field.Type(), rand.New(rand.NewSource(3)))
		field.Set(value)
	}
	settings.Dir, settings.Kustomize = "", nil // these are for following the files, which comes first
	given, _ := json.Marshal(settings)
	if passed, _ := json.Marshal(settings.internal()); string(given) != string(passed) {
		t.Errorf("%s became %s", given, passed)
	}
}
