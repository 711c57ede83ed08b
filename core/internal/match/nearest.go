package match

import "github.com/genscope/genscope/internal/spelling"

// Miss is a set of labels that a selector does not match.
type Miss struct {
	Index  int       // of the set, among those given
	Failed []Verdict // the requirements that it does not meet
}

// NearestMiss finds the set that the selector comes closest to matching: the one that fails the fewest requirements,
// then by the smallest slips, then the first. Sets that match are passed over.
func (s Selector) NearestMiss(sets []map[string]string) (Miss, bool) {
	nearest, fewest, least := -1, len(s)+1, 0
	for index, labels := range sets {
		failed := 0
		for i := range s {
			if !s[i].Matches(labels) {
				failed++
			}
		}
		if failed == 0 || failed > fewest {
			continue
		}
		if distance := s.distance(labels); failed < fewest || distance < least {
			nearest, fewest, least = index, failed, distance
		}
	}
	if nearest < 0 {
		return Miss{}, false
	}
	miss := Miss{Index: nearest}
	for _, verdict := range s.Explain(sets[nearest]) {
		if !verdict.Matched {
			miss.Failed = append(miss.Failed, verdict)
		}
	}
	return miss, true
}

// distance is roughly how many characters must change for labels to match.
func (s Selector) distance(labels map[string]string) (total int) {
	const unrelated, valuesTried, longest = 100, 4, 63
	for i := range s {
		r := &s[i]
		if r.Matches(labels) {
			continue
		}
		value, present := labels[r.Key]
		if !present {
			total++
			value, present = labels[SimilarKey(r.Key, labels)]
		}
		least := unrelated
		if present && r.Operator == Exists {
			least = 0
		}
		if present && (r.Operator == Equals || r.Operator == In) {
			for _, wanted := range r.Values[:min(len(r.Values), valuesTried)] {
				least = min(least, spelling.Distance(wanted, value[:min(len(value), longest)]))
			}
		}
		total += least
	}
	return total
}
