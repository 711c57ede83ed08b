package admission

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/internal/spelling"
)

// The codes of Applications that compete for one name.
const (
	CodeDuplicateName     api.Code = "duplicate-application"
	CodeSharedApplication api.Code = "shared-application"
)

// duplicateName stops every copy, the first too: the controller keeps its errors by name.
func duplicateName(set Set, copies []int) *finding {
	if len(copies) < 2 {
		return nil
	}
	name := set.Applications[copies[0]].name()
	return &finding{
		Fault{CodeDuplicateName, fmt.Sprintf("ApplicationSet %s contains applications with duplicate name: %s", set.Name, name)},
		[]any{"metadata", "name"},
		func() string {
			origins := make([]string, len(copies))
			for i, at := range copies {
				origins[i] = set.Applications[at].Origin
			}
			skipped := fmt.Sprintf("Argo CD skips all %d. ", len(copies))
			switch origins = slices.Compact(origins); {
			case len(origins) == 1 && origins[0] == "":
				return skipped + "Put a parameter in the name that tells them apart."
			case len(origins) == 1:
				return skipped + fmt.Sprintf("Each is for %s: let only one generator give it, or put a parameter in the name that tells them apart.", origins[0])
			case normalized(origins[0]) == normalized(origins[1]):
				return skipped + fmt.Sprintf("The names of %s are the same once normalized: rename one.", spelling.List(origins))
			}
			return skipped + fmt.Sprintf("They are for %s: put a parameter in the name that tells them apart.", spelling.List(origins))
		},
	}
}

// normalized keeps what normalizing never changes.
func normalized(text string) string {
	return strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, text)
}

func (c *Checker) sharedName(set Set, application Application) *finding {
	key := [2]string{set.Namespace, application.name()}
	owner, taken := c.owners[key]
	if !taken {
		c.owners[key] = set.Name
	}
	if !taken || owner == set.Name {
		return nil
	}
	return &finding{
		AlreadyOwned(set.Namespace, application.name(), owner),
		[]any{"metadata", "name"},
		func() string {
			return fmt.Sprintf("%s and %s both generate it, and whichever comes second fails and deletes nothing. Give each its own prefix.", owner, set.Name)
		},
	}
}

// AlreadyOwned is the fault of an Application that another ApplicationSet controls.
func AlreadyOwned(namespace, name, owner string) Fault {
	return Fault{CodeSharedApplication, fmt.Sprintf("Object %s/%s is already owned by another ApplicationSet controller %s", namespace, name, owner)}
}
