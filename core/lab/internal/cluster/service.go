package cluster

func (c *Cluster) syncServices() {
	for _, service := range c.objects[Service] {
		// Without a selector the endpoints are the user's to manage, and any that there were stay as they are.
		if service.Selector() != "" && service.Text("spec", "type") != "ExternalName" && c.refusal == nil {
			c.syncEndpoints(service)
		}
	}
}

func (c *Cluster) syncEndpoints(service *Object) {
	had := make(map[*Object]bool, len(service.pods))
	var endpoints []*Object
	for _, pod := range service.pods {
		switch {
		case !c.exists(pod):
			c.journal.note(service.String(), "dropped", "a deleted Pod is no endpoint", pod)
		case !c.selects(service, pod):
			c.journal.note(service.String(), "dropped", "the selector no longer matches: "+service.selector.whyNot(pod.Labels), pod)
		default:
			had[pod], endpoints = true, append(endpoints, pod)
		}
	}
	service.extendTrail(len(endpoints))
	c.Spend(len(c.objects[Pod]))
	for _, pod := range c.objects[Pod] {
		if pod.started && !had[pod] && c.selects(service, pod) {
			endpoints = append(endpoints, pod)
			c.Spend(keptWork + len(pod.Name)/bytesPerWork)
			c.journal.note(service.String(), "added", "every ready Pod that matches "+service.Selector()+" is an endpoint, whoever owns it", pod)
		}
	}
	service.pods = endpoints
	service.extendTrail(len(endpoints))
}

func (o *Object) extendTrail(endpoints int) {
	if o.trail[len(o.trail)-1] != endpoints {
		o.trail = append(o.trail, endpoints)
	}
}
