package lesson

// tool is something that a step can run.
type tool struct {
	run   func(*trial) observer
	knows func(look string) bool
	looks string // says what it knows
}

var tools = map[string]tool{
	"select":     {runSelect, isDefault, "Leave it out: the result is the names of the objects that match."},
	"selectedBy": {runSelectedBy, isDefault, "Leave it out: the result is the names of the Pods that are selected."},
	"validate":   {runValidate, isAny, ""},
	"lab":        {runLab, isLabLook, labLooks},
	"appset":     {runAppSet, isAny, ""},
	"kustomize":  {runKustomize, isAny, ""},
}

func isDefault(look string) bool { return look == "" }
func isAny(string) bool          { return true }
