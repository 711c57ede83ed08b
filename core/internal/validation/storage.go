package validation

import "github.com/genscope/genscope/core/internal/kinds"

func (c *checker) claim(spec node) {
	if c.isLeftOut(spec) {
		return
	}
	modes := spec.at("accessModes")
	if modes.value == nil {
		c.report(InvalidField, modes, required+": at least 1 access mode is required", "Add accessModes: [ReadWriteOnce], or another mode.")
	}
	for _, mode := range modes.items() {
		c.oneOfAs(mode, modes.String(), "ReadOnlyMany", "ReadWriteMany", "ReadWriteOnce", "ReadWriteOncePod")
	}
	const hint = "Ask for a size under resources.requests.storage."
	storage, shownAs := spec.at("resources", "requests", "storage"), spec.String()+".resources[storage]"
	if size, err := kinds.ParseQuantity(storage.value); storage.value == nil {
		c.reportAs(InvalidField, storage, shownAs, required, hint)
	} else if err == nil && size.Sign() <= 0 {
		c.reportAs(InvalidField, storage, shownAs, invalid(storage.value, "must be greater than zero"), hint)
	}
}

func (c *checker) claimTemplate(template node) {
	labels := template.at("metadata", "labels")
	c.labels(labels, labels.String())
}

func (c *checker) volume(spec node) {
	const hint = "Under nodeAffinity.required.nodeSelectorTerms, say which Nodes can reach the volume."
	switch affinity := spec.at("nodeAffinity"); {
	case affinity.value == nil && spec.at("local").value != nil:
		c.report(InvalidSelector, affinity, required+": Local volume requires node affinity", hint)
	case affinity.value != nil && affinity.at("required").value == nil:
		c.report(InvalidSelector, affinity.at("required"), required+": must specify required node constraints", hint)
	}
}
