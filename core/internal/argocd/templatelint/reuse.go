package templatelint

// ForgetText drops the lines read from the ApplicationSet's file, in which it may since have moved.
func (s *Set) ForgetText() { s.content, s.lines = "", nil }
