package render

// Used says how much of the budget is spent. While it is below 1, no limit has been reached.
func (s *Session) Used() float64 { return s.meter.Used() }

// Resume readies a renderer for a later request in which its ApplicationSet is unchanged, though its file may not be.
func (r *Renderer) Resume() { r.set.ForgetText() }
