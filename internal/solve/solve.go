package solve

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/fabula-engine/fabula/quest/play"
)

// A Budget bounds a search. With Steps and no Time it runs on one core, and its result is the same
// on every machine.
type Budget struct {
	Time   time.Duration // 0 for no limit
	Steps  int64         // choices and automatic jumps, on each core; 0 for no limit
	Memory int64         // bytes; 0 for DefaultMemory
	Cores  int           // 0 for all
}

// DefaultMemory is what a search may hold where its budget does not say.
const DefaultMemory = 1 << 30

// leastMemory is what a core needs to be of use.
const leastMemory = 32 << 20

// A Result is what a search found.
type Result struct {
	Won        bool
	Impossible bool     // proved: no game from this seed wins
	Choices    []string // of the win, as ids for game.Game
	Steps      int64    // on all cores
	Searched   int64    // those of them that came before shortening
}

// Solve looks for a win. Running out of budget is not an error; the end of ctx is, and so is a
// quest that cannot start.
func Solve(ctx context.Context, p *play.Program, seed string, budget Budget) (Result, error) {
	crew, stop, err := newCrew(ctx, newChart(p), seed, budget)
	if err != nil {
		return Result{}, err
	}
	defer stop()
	result := race(crew)
	return result, ctx.Err()
}

// newCrew returns a search for each core, and the function that releases their clock.
func newCrew(ctx context.Context, c *chart, seed string, budget Budget) ([]*search, context.CancelFunc, error) {
	memory := cmp.Or(budget.Memory, DefaultMemory)
	cores := min(cmp.Or(budget.Cores, runtime.GOMAXPROCS(0)), int(max(memory/leastMemory, 1)))
	if budget.Time == 0 && budget.Steps > 0 {
		cores = 1
	}
	stop := func() {}
	if budget.Time > 0 {
		ctx, stop = context.WithTimeout(ctx, budget.Time)
	}
	crew := make([]*search, cores)
	for i := range crew {
		var err error
		if crew[i], err = newSearch(ctx, c, seed, uint64(i), budget.Steps, memory/int64(cores)); err != nil {
			stop()
			return nil, nil, err
		}
	}
	return crew, stop, nil
}

// race runs the searches until one has an answer. Then all try to shorten its win.
func race(crew []*search) Result {
	together(crew, func(s *search) {
		if s.run(); s.win != nil || s.impossible {
			for _, other := range crew {
				other.beaten.Store(true)
			}
		}
	})
	result := Result{Searched: stepsOf(crew)}
	if first := leader(crew); first.win != nil && !first.shortest {
		win := first.win
		together(crew, func(s *search) { s.shorten(win) })
	}
	result.Steps = stepsOf(crew)
	result.Impossible = slices.ContainsFunc(crew, func(s *search) bool { return s.impossible })
	if win := leader(crew).win; win != nil {
		result.Won, result.Choices = true, choiceIDs(win)
	}
	return result
}

func stepsOf(crew []*search) (steps int64) {
	for _, s := range crew {
		steps += s.steps
	}
	return steps
}

func together(crew []*search, work func(*search)) {
	var group sync.WaitGroup
	for _, s := range crew {
		group.Go(func() { work(s) })
	}
	group.Wait()
}

// leader returns the search with the shortest win, or any where there is none.
func leader(crew []*search) *search {
	return slices.MinFunc(crew, func(a, b *search) int {
		if a.win == nil || b.win == nil {
			return len(b.win) - len(a.win)
		}
		return len(a.win) - len(b.win)
	})
}

func choiceIDs(choices []int32) []string {
	ids := make([]string, len(choices))
	for i, id := range choices {
		ids[i] = strconv.Itoa(int(id))
	}
	return ids
}
