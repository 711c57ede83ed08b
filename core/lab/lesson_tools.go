package lab

// tool is something that a step can run.
type tool struct {
	run      func(*trial) observer
	wording  func(t *trial, look string) wording
	knows    func(look string) bool
	looks    string // says what it knows
	compares bool   // it is about one selector, so a task needs no goal
}

const selectedLooks = "Leave it out: the result is the names of the Pods that are selected."

var tools = map[string]tool{
	"select":        {runSelect, selectedWording, isDefault, selectedLooks, true},
	"labelSelector": {runLabelSelector, selectedWording, isDefault, selectedLooks, true},
	"selectedBy":    {runSelectedBy, selectedWording, isDefault, selectedLooks, true},
	"validate":      {runValidate, validateWording, isAny, "", false},
	"reach":         {runReach, reachWording, isAny, "", false},
	"schedule":      {runSchedule, scheduleWording, isScheduleLook, "Look at pending, or leave it out for the Nodes that fit.", false},
	"lab":           {runLab, labWording, isLabLook, labLooksHint, false},
	"appset":        {runAppSet, appSetWording, isAny, "", false},
	"kustomize":     {runKustomize, fieldWording, isAny, "", false},
}

func isDefault(look string) bool { return look == "" }
func isAny(string) bool          { return true }
