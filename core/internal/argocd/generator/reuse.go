package generator

import "github.com/genscope/genscope/core/internal/argocd/repository"

// reading is what an evaluation has read from one repository.
type reading struct {
	checkout *repository.Repository
	files    map[string]string
}

func (c *call) checkout(url string) *reading {
	if c.readings[url] == nil {
		c.readings[url] = &reading{c.world.Repositories.Find(url), map[string]string{}}
	}
	return c.readings[url]
}

// Holds says whether the generators would give the same in a later world, provided that it has the same fleet.
func (e *Evaluation) Holds(later *World) bool {
	if e.Failed() || e.world.FileSyntax != later.FileSyntax || len(e.readings) > 0 && e.lacksProject(later) {
		return false
	}
	for n := range Walk(e.Generators) {
		if n.kind.asksService {
			return false
		}
	}
	for url, read := range e.readings {
		checkout := later.Repositories.Find(url)
		if checkout == nil || !checkout.ListsAs(read.checkout) {
			return false
		}
		for file, content := range read.files {
			if now, err := checkout.Read(file); err != nil || now != content {
				return false
			}
		}
	}
	return true
}

// Used adds up the shares of each limit that the request has spent. While it is below 1, none has been reached.
func (w *World) Used() float64 {
	spent, limit := w.budget.spent, w.budget.limit
	return w.session.Used() + float64(spent.rows)/float64(limit.rows) + float64(spent.values)/float64(limit.values) + float64(spent.work)/float64(limit.work)
}
