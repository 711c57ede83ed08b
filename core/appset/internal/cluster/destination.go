package cluster

// Names returns the name of every cluster, in the order of [Fleet.All].
func (f *Fleet) Names() []string {
	all := f.All()
	names := make([]string, len(all))
	for i, c := range all {
		names[i] = c.Name
	}
	return names
}
