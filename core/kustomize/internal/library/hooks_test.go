package library

import (
	"runtime/debug"
	"testing"
)

func TestAnotherReleaseOfTheLibraryIsAnError(t *testing.T) {
	for version, fails := range map[string]bool{libraryVersion: false, "v0.21.2": true} {
		if err := checkLinked(&debug.BuildInfo{Deps: []*debug.Module{{Path: libraryPath, Version: version}}}); (err != nil) != fails {
			t.Errorf("%s: %v", version, err)
		}
	}
}
