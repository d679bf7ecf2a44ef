package progress

import (
	"cmp"
	"context"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/fabula-engine/fabula/internal/flow"
	"github.com/fabula-engine/fabula/internal/solve"
	"github.com/fabula-engine/fabula/quest"
	"github.com/fabula-engine/fabula/quest/play"
)

const (
	leastOverdue  = 100 // steps
	overdueWins   = 3   // times the longest win
	randomGames   = 200
	randomChoices = 200 // in one game
	longestStride = 8   // steps; a milestone after a longer stretch without any weighs no more
)

// A history is the positions of one game, from the task on.
type history []*play.State

// Derive returns a quest's milestones, the same on every machine, or nil where it finds no win.
func Derive(ctx context.Context, p *play.Program) (*Milestones, error) {
	games, err := solve.VariedWins(ctx, p)
	if err != nil || len(games) == 0 {
		return nil, err
	}
	m, err := deriveFrom(p, games)
	return m, cmp.Or(err, ctx.Err())
}

func deriveFrom(p *play.Program, games []solve.Game) (*Milestones, error) {
	d := deriver{Graph: flow.NewGraph(p.Quest()), Milestones: &Milestones{Method: Method}, random: rand.New(rand.NewPCG(1, 1))}
	for _, g := range games {
		start, err := p.Start(g.Seed)
		if err != nil {
			return nil, err
		}
		win := history{start}
		if err := g.Replay(p, func(s *play.State) { win = append(win, s.Clone()) }); err != nil {
			return nil, err
		}
		d.wins = append(d.wins, win)
	}
	circles, params := d.findCircles(), d.tellingParams()
	d.findEnding(params, circles)
	d.propose(params)
	d.dropFree(circles)
	d.weigh()
	return d.Milestones, nil
}

type deriver struct {
	*flow.Graph
	*Milestones
	wins   []history
	random *rand.Rand
}

// tellingParams returns the parameters that matter for half of the way in some win. That leaves out
// those that only pick a text or hold a roll of the dice. Nor is being alive an achievement.
func (d *deriver) tellingParams() (params []int) {
	live := d.Live()
	for i, p := range d.Quest.Params {
		matters := func(win history) bool {
			return 2*count(win, func(s *play.State) bool { return slices.Contains(live[s.Location().Index], i) }) >= len(win)
		}
		if p.Kind != quest.FailureParam && p.Kind != quest.DeathParam && slices.ContainsFunc(d.wins, matters) {
			params = append(params, i)
		}
	}
	return params
}

// findEnding notes the values that most wins end with, but for those of clocks.
func (d *deriver) findEnding(params []int, circles []circle) {
	packed := d.Packed()
	for _, i := range params {
		for _, win := range d.wins {
			value := win[len(win)-1].Params()[i]
			traits := []Trait{{Param: i + 1, Value: value}}
			if packed[i] && value >= 100 {
				traits = nil
				for place := int64(1); place <= int64(value); place *= 10 {
					traits = append(traits, Trait{i + 1, int32(place), value / int32(place) % 10})
				}
			}
			for _, trait := range traits {
				endsSo := func(win history) bool { return trait.holds(win[len(win)-1].Params()) }
				if 3*count(d.wins, endsSo) > 2*len(d.wins) && !slices.Contains(d.Ending, trait) &&
					!slices.ContainsFunc(circles, func(c circle) bool { return c.drifts[i] }) {
					d.Ending = append(d.Ending, trait)
				}
			}
		}
	}
}

// propose lists the locations of every win, and the levels that half of the wins reach.
func (d *deriver) propose(params []int) {
	packed, listed := d.Packed(), map[Milestone]bool{}
	add := func(m Milestone) {
		if !listed[m] {
			listed[m], d.List = true, append(d.List, m)
		}
	}
	for _, win := range d.wins {
		for _, s := range win {
			add(Milestone{Kind: AtLocation, Value: int32(s.Location().ID)})
			add(Milestone{Kind: Alike, Value: d.likeness(s.Params())})
			for _, i := range params {
				if low, high := levelsAround(s.Params()[i]); !packed[i] {
					add(Milestone{Kind: AtLeast, Param: i + 1, Value: low})
					add(Milestone{Kind: AtMost, Param: i + 1, Value: high})
				}
			}
		}
	}
	times := d.timesInWins()
	d.keep(func(i int) bool {
		reached := count(times, func(at []int) bool { return at[i] != never })
		given := slices.ContainsFunc(times, func(at []int) bool { return at[i] == 0 })
		return !given && (d.List[i].Kind == AtLocation || 2*reached >= len(d.wins))
	})
}

// levelsAround rounds a value down and up to four binary digits, so that wins share their levels.
func levelsAround(value int32) (low, high int32) {
	step := int64(1) << max(bits.Len64(uint64(max(int64(value), -int64(value))))-4, 0)
	return int32(int64(value) & -step), int32(min((int64(value)+step-1)&-step, math.MaxInt32))
}

func (d *deriver) keep(wanted func(milestone int) bool) {
	kept := []Milestone{}
	for i, m := range d.List {
		if wanted(i) {
			kept = append(kept, m)
		}
	}
	d.List = kept
}

const never = -1

// timesInWins returns, for each win and milestone, the step at which it is first reached, or never.
func (d *deriver) timesInWins() (times [][]int) {
	for _, win := range d.wins {
		t, at := d.Track(), slices.Repeat([]int{never}, len(d.List))
		for step, s := range win {
			t.See(s)
			for i, reached := range t.reached {
				if reached && at[i] == never {
					at[i] = step
				}
			}
		}
		times = append(times, at)
	}
	return times
}

// weigh makes a route of each win, and settles what a game that fails keeps.
func (d *deriver) weigh() {
	for i, missed := range d.missedAtRandom() {
		d.List[i].Kept = 1000 * missed * missed / (randomGames * randomGames)
	}
	d.Overdue = leastOverdue
	for _, win := range d.wins {
		d.Overdue = max(d.Overdue, overdueWins*(len(win)-1))
	}
	for _, at := range d.timesInWins() {
		weights := make([]int, len(at))
		for i, step := range at {
			if step == never {
				continue
			}
			before := 0
			for _, other := range at {
				if other < step {
					before = max(before, other)
				}
			}
			together := count(at, func(other int) bool { return other == step })
			weights[i] = max(100*min(step-before, longestStride)/together, 1)
		}
		if !slices.ContainsFunc(d.Routes, func(route []int) bool { return slices.Equal(route, weights) }) {
			d.Routes = append(d.Routes, weights)
		}
	}
}

// missedAtRandom counts, for each milestone, the random games that do not reach it.
func (d *deriver) missedAtRandom() []int {
	missed, s := make([]int, len(d.List)), d.wins[0][0].Clone()
	for n := range randomGames {
		t := d.Track()
		s.Reset(strconv.Itoa(n))
		for range randomChoices {
			if s.NumChoices() == 0 || s.Step(d.random.IntN(s.NumChoices())) != nil {
				break
			}
			t.See(s)
		}
		for i, reached := range t.reached {
			if !reached {
				missed[i]++
			}
		}
	}
	return missed
}

func count[T any](items []T, holds func(T) bool) (n int) {
	for _, item := range items {
		if holds(item) {
			n++
		}
	}
	return n
}
