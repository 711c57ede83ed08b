package render

// Used says how much of the budget is spent. While it is below 1, no limit has been reached.
func (s *Session) Used() float64 { return s.meter.Used() }
