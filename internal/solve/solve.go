// Package solve finds a winning game of a quest for a seed, and shortens it.
package solve

import (
	"context"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"github.com/fabula-engine/fabula/game"
	"github.com/fabula-engine/fabula/quest/play"
)

// A Budget bounds a search. With Steps and no Time, the result is the same on every machine.
type Budget struct {
	Time   time.Duration // 0 for no limit
	Steps  int64         // 0 for no limit
	Memory int64         // bytes; 0 for DefaultMemory
	Cores  int           // 0 for all
}

// DefaultMemory is what a search may hold where its budget does not say.
const DefaultMemory = 1 << 30

// A Result is what a search found.
type Result struct {
	Won        bool
	Impossible bool     // proved: no game from this seed wins
	Choices    []string // of the win, as ids for game.Game
	Steps      int64    // that the search took
}

// Solve looks for a win. Running out of budget is not an error; the end of ctx is.
func Solve(ctx context.Context, p *play.Program, seed string, budget Budget) (Result, error) {
	start, err := p.Start(seed)
	if err != nil {
		return Result{}, err
	}
	type node struct {
		state *play.State
		path  []int32
	}
	var result Result
	archive, seen := []node{{state: start}}, map[[3]int32]bool{}
	random, s, began := rand.New(rand.NewPCG(1, 2)), start.Clone(), time.Now()
	for (budget.Steps == 0 || result.Steps < budget.Steps) && (budget.Time == 0 || time.Since(began) < budget.Time) {
		if err := ctx.Err(); err != nil {
			return result, err
		}
		from := archive[max(random.IntN(len(archive)), random.IntN(len(archive)))]
		s.CopyFrom(from.state)
		path := slices.Clip(from.path)
		for n := 0; n < 30 && s.Choices() > 0; n++ {
			choice := random.IntN(s.Choices())
			path = append(path, int32(s.ChoiceID(choice)))
			result.Steps++
			if s.Step(choice) != nil {
				break
			}
			if s.Status() == game.Won {
				result.Won = true
				for _, id := range path {
					result.Choices = append(result.Choices, strconv.Itoa(int(id)))
				}
				return result, nil
			}
			novel := false
			for i, value := range s.Params() {
				if key := [3]int32{int32(s.Location().Index), int32(i), value}; !seen[key] && len(archive) < 100_000 {
					seen[key], novel = true, true
				}
			}
			if novel && s.Choices() > 0 {
				archive = append(archive, node{s.Clone(), slices.Clip(path)})
			}
		}
	}
	return result, nil
}
