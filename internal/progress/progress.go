// Package progress scores a game of a quest from 0 to 1, won or not, by the milestones that
// several different wins share.
package progress

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/fabula-engine/fabula/game"
	"github.com/fabula-engine/fabula/internal/solve"
	"github.com/fabula-engine/fabula/quest/play"
)

// Method is the version of the way that milestones are derived.
const Method = 1

// Milestones are what a quest's score is made of. They are stored as JSON.
type Milestones struct {
	Method int         `json:"method"`
	List   []Milestone `json:"milestones"`
}

// A Milestone is something that winners do.
type Milestone struct {
	Location int `json:"location"`
}

// Derive returns a quest's milestones, the same on every machine, or nil where it finds no win.
func Derive(ctx context.Context, p *play.Program) (*Milestones, error) {
	result, err := solve.Solve(ctx, p, "1", solve.Budget{Steps: 1_000_000})
	if err != nil || !result.Won {
		return nil, err
	}
	m := &Milestones{Method: Method}
	return m, replay(p, "1", result.Choices, func(s *play.State) {
		if at := (Milestone{s.Location().ID}); !slices.Contains(m.List, at) {
			m.List = append(m.List, at)
		}
	})
}

// Score replays a game, given as the ids of its choices, and returns its score.
func (m *Milestones) Score(p *play.Program, seed string, choices []string) (float64, error) {
	t := m.Track()
	err := replay(p, seed, choices, t.See)
	return t.Score(), err
}

// A Tracker scores one game step by step.
type Tracker struct {
	milestones *Milestones
	reached    map[int]bool
	won        bool
}

// Track begins to score a game.
func (m *Milestones) Track() *Tracker { return &Tracker{milestones: m, reached: map[int]bool{}} }

// See must be given the game's state after each step: [play.Game.State].
func (t *Tracker) See(s *play.State) {
	t.won = s.Status() == game.Won
	if i := slices.Index(t.milestones.List, Milestone{s.Location().ID}); i >= 0 {
		t.reached[i] = true
	}
}

// Score returns the score so far. It never falls, and is 1 only for a win.
func (t *Tracker) Score() float64 {
	if t.won {
		return 1
	}
	return float64(len(t.reached)) / float64(len(t.milestones.List)+1)
}

func replay(p *play.Program, seed string, choices []string, see func(*play.State)) error {
	s, err := p.Start(seed)
	if err != nil {
		return err
	}
	for n, id := range choices {
		choice := 0
		for choice < s.Choices() && strconv.Itoa(s.ChoiceID(choice)) != id {
			choice++
		}
		if choice == s.Choices() {
			return fmt.Errorf("step %d: choice %q is not on offer", n+1, id)
		}
		if err := s.Step(choice); err != nil {
			return err
		}
		see(s)
	}
	return nil
}
