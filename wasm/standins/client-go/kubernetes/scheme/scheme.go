// Package scheme has what Helm needs to make its default list of API versions, which genscope does not use.
package scheme

import "fmt"

type empty struct{}

// Scheme knows no group.
var Scheme empty

func (empty) PrioritizedVersionsAllGroups() []fmt.Stringer { return nil }
