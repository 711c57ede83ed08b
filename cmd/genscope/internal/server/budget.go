package server

import (
	"context"
	"sync"
)

// budget is an amount of memory that requests borrow. Whoever fits goes first, so a large one blocks no smaller one.
type budget struct {
	total int64

	mutex sync.Mutex
	used  int64
	freed chan struct{} // closed and replaced when something is given back
}

func newBudget(total int64) *budget { return &budget{total: total, freed: make(chan struct{})} }

// take waits for room, and returns the function that gives it back. What is larger than the budget takes all of it.
func (b *budget) take(ctx context.Context, size int64) (free func(), err error) {
	if size <= smallBytes {
		return func() {}, nil
	}
	size = min(size, b.total)
	for {
		b.mutex.Lock()
		fits, freed := b.used+size <= b.total, b.freed
		if fits {
			b.used += size
		}
		b.mutex.Unlock()
		if fits {
			return func() { b.give(size) }, nil
		}
		select {
		case <-freed:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

func (b *budget) give(size int64) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.used -= size
	close(b.freed)
	b.freed = make(chan struct{})
}
