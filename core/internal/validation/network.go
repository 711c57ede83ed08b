package validation

import (
	"net/netip"

	names "k8s.io/apimachinery/pkg/util/validation"
)

// port checks a port's number or name, if there is one.
func (c *checker) port(port node) {
	switch value := port.value.(type) {
	case string:
		c.reasons(InvalidField, port, names.IsValidPortName(value),
			"A port is a number without quotes, or a name of at most 15 lowercase letters, digits and '-'.")
	case int64:
		c.reasons(InvalidField, port, names.IsValidPortNum(int(value)), "Write a port from 1 to 65535.")
	}
}

func (c *checker) service(spec node) {
	kind, address, ports := spec.at("type"), spec.at("clusterIP"), spec.at("ports")
	if ports.value == nil && address.text() != "None" && kind.text() != "ExternalName" && !c.isLeftOut(ports) {
		c.report(InvalidField, ports, required, "List the Service's ports, as in ports: [{port: 80}].")
	}
	if address.text() == "None" && (kind.text() == "NodePort" || kind.text() == "LoadBalancer") {
		complaint := invalid("None", "may not be set to 'None' for "+kind.text()+" services")
		c.reportAs(InvalidField, address, "spec.clusterIPs[0]", complaint, "Only a Service of type ClusterIP can be headless.")
	}
	items := ports.items()
	for _, port := range items {
		if name := port.at("name"); name.value == nil && len(items) > 1 {
			c.report(InvalidField, name, required, "When a Service has several ports, each needs a name.")
		}
	}
	c.unique(items)
	c.labels(spec.at("selector"), "spec.selector")
	c.oneOf(kind, "ClusterIP", "ExternalName", "LoadBalancer", "NodePort")
}

func (c *checker) servicePort(port node) {
	if name := port.at("name"); name.value != nil {
		c.name(name, names.IsDNS1123Label)
	}
	number := port.at("port")
	c.port(node{number.number(), number.path})
	c.oneOf(port.at("protocol"), "SCTP", "TCP", "UDP")
	if target := port.at("targetPort"); !c.isLeftOut(target) {
		c.port(target)
	}
}

func (c *checker) policyTypes(spec node) {
	for _, kind := range spec.at("policyTypes").items() {
		c.oneOf(kind, "Ingress", "Egress")
	}
}

func (c *checker) peer(peer node) {
	selects := peer.at("podSelector").value != nil || peer.at("namespaceSelector").value != nil
	switch hasBlock := peer.at("ipBlock").value != nil; {
	case !selects && !hasBlock:
		c.report(InvalidSelector, peer, required+": must specify a peer",
			"Give a podSelector, a namespaceSelector or an ipBlock. For every Pod write podSelector: {}, with the braces.")
	case selects && hasBlock:
		c.report(InvalidSelector, peer, "Forbidden: may not specify both ipBlock and another peer",
			"Make the ipBlock an item of its own, with a dash.")
	}
}

func (c *checker) policyPort(port node) {
	c.oneOf(port.at("protocol"), "TCP", "UDP", "SCTP")
	first, last := port.at("port"), port.at("endPort")
	c.port(first)
	c.port(last)
	const hint = "A range goes from the number in port to the number in endPort."
	switch _, isNamed := first.value.(string); {
	case last.value == nil:
	case first.value == nil:
		c.report(InvalidField, last, invalid(last.value, "may not be specified when `port` is not specified"), hint)
	case isNamed:
		c.reportAs(InvalidField, first, last.String(), invalid(last.value, "may not be specified when `port` is non-numeric"), hint)
	case last.number() < first.number():
		c.report(InvalidField, last, invalid(first.value, "must be greater than or equal to `port`"), hint)
	}
}

func (c *checker) ipBlock(block node) {
	if cidr := block.at("cidr"); cidr.value == nil {
		c.report(InvalidField, cidr, required, "Give a range of addresses, such as 10.0.0.0/8.")
		return
	}
	whole := c.cidr(block.at("cidr"))
	for _, except := range block.at("except").items() {
		part := c.cidr(except)
		if whole.IsValid() && part.IsValid() && (!whole.Contains(part.Masked().Addr()) || part.Bits() <= whole.Bits()) {
			c.report(InvalidField, except, invalid(except.value, "must be a strict subset of `cidr`"), "An exception must lie inside the range.")
		}
	}
}

func (c *checker) cidr(cidr node) netip.Prefix {
	prefix, err := netip.ParsePrefix(cidr.text())
	if err != nil {
		c.report(InvalidField, cidr, invalid(cidr.text(), "must be a valid CIDR value, (e.g. 10.9.8.0/24 or 2001:db8::/64)"),
			"For one IPv4 address, add /32.")
	}
	return prefix
}
