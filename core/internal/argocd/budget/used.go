package budget

// Used adds up the shares of each limit that have been spent. While it is below 1, none has been reached.
func (m *Meter) Used() float64 {
	share := func(left, limit int) float64 { return float64(limit-left) / float64(max(limit, 1)) }
	return share(m.work, m.limits.TemplateWork) + share(m.reserve, m.limits.TemplateWork/reserveShare) + share(m.output, m.limits.OutputBytes)
}
