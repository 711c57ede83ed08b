package validation

const (
	requiredTerms  = "requiredDuringSchedulingIgnoredDuringExecution"
	preferredTerms = "preferredDuringSchedulingIgnoredDuringExecution"
)

func (c *checker) pod() { c.podSpec(c.root.at("spec")) }

func (c *checker) podTemplate() { c.template(c.root.at("template")) }

// The API server leaves "metadata" out of a template's paths.
func (c *checker) template(template node) {
	c.labels(template.at("metadata", "labels"), template.String()+".labels")
	c.annotations(template.at("metadata", "annotations"), template.String()+".annotations")
	c.podSpec(template.at("spec"))
}

func (c *checker) podSpec(spec node) {
	nodeSelector := spec.at("nodeSelector")
	c.labels(nodeSelector, nodeSelector.String())
	c.nodeAffinity(spec.at("affinity", "nodeAffinity"))
	c.podAffinity(spec.at("affinity", "podAffinity"))
	c.podAffinity(spec.at("affinity", "podAntiAffinity"))
	for _, constraint := range spec.at("topologySpreadConstraints").items() {
		c.topologyKey(constraint.at("topologyKey"))
		c.labelSelector(constraint.at("labelSelector"))
	}
}

func (c *checker) nodeAffinity(affinity node) {
	terms := affinity.at(requiredTerms, "nodeSelectorTerms")
	if affinity.at(requiredTerms).value != nil && len(terms.items()) == 0 {
		c.report(InvalidSelector, terms, required+": must have at least one node selector term", "Add a term with matchExpressions.")
	}
	for _, term := range terms.items() {
		c.expressions(term, dialect{comparesNumbers: true})
	}
	for _, term := range affinity.at(preferredTerms).items() {
		c.expressions(term.at("preference"), dialect{comparesNumbers: true, takesAnyValue: true})
	}
}

func (c *checker) podAffinity(affinity node) {
	terms := affinity.at(requiredTerms).items()
	for _, weighted := range affinity.at(preferredTerms).items() {
		terms = append(terms, weighted.at("podAffinityTerm"))
	}
	for _, term := range terms {
		c.labelSelector(term.at("labelSelector"))
		c.labelSelector(term.at("namespaceSelector"))
		c.topologyKey(term.at("topologyKey"))
		c.labelKey(term.at("topologyKey"))
	}
}

func (c *checker) topologyKey(key node) {
	if key.text() == "" {
		c.report(InvalidField, key, required+": can not be empty", "Name a label of the nodes, such as kubernetes.io/hostname.")
	}
}
