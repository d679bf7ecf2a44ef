package progress

import (
	"slices"

	"github.com/fabula-engine/fabula/internal/solve"
	"github.com/fabula-engine/fabula/quest/play"
)

const (
	circleTrials = 6000
	longestLap   = 24   // choices
	leastLaps    = 5    // that make a circle
	circleSteps  = 1000 // for which one is walked
)

// A circle is a lap of choices that can be walked again and again. Each time the game comes back to
// the same place, and all that has changed is that some parameters, such as a clock, have drifted.
type circle struct {
	start  *play.State // after the first lap
	lap    []int32
	drifts []bool // by parameter
}

// findCircles wanders from positions of the wins until a choice comes round again, and tries
// whether that lap is a circle.
func (d *deriver) findCircles() (circles []circle) {
	live := d.Live()
	for range circleTrials {
		win := d.wins[d.random.IntN(len(d.wins))]
		s := win[d.random.IntN(len(win))].Clone()
		var walked []int32
		for len(walked) < longestLap && s.Choices() > 0 {
			choice := d.random.IntN(s.Choices())
			id := int32(s.ChoiceID(choice))
			if first := slices.Index(walked, id); first >= 0 && id >= 0 {
				c := circle{start: s, lap: walked[first:]}
				if c.findDrift(live[s.Location().Index]) {
					circles = append(circles, c)
				}
				break
			}
			if walked = append(walked, id); s.Step(choice) != nil {
				break
			}
		}
	}
	return circles
}

// findDrift reports whether the lap is a circle in which something drifts. One that shuffles the
// live parameters, as the moves of a puzzle do, leads to new positions and is no circle.
func (c *circle) findDrift(live []int) bool {
	last := slices.Clone(c.start.Params())
	rose, fell := make([]bool, len(last)), make([]bool, len(last))
	steps := c.walk(leastLaps*len(c.lap), func(s *play.State, step int) {
		if step%len(c.lap) == 0 {
			for _, i := range live {
				rose[i], fell[i] = rose[i] || s.Params()[i] > last[i], fell[i] || s.Params()[i] < last[i]
			}
			copy(last, s.Params())
		}
	})
	c.drifts = make([]bool, len(last))
	for _, i := range live {
		c.drifts[i] = rose[i] != fell[i]
	}
	return steps == leastLaps*len(c.lap) && slices.Contains(c.drifts, true)
}

// walk goes round for as long as it can, up to a limit, and returns how many steps it took.
func (c *circle) walk(limit int, see func(s *play.State, step int)) (steps int) {
	for s := c.start.Clone(); steps < limit; {
		choice := solve.Find(s, c.lap[steps%len(c.lap)])
		if choice < 0 || s.Step(choice) != nil {
			break
		}
		steps++
		see(s, steps)
	}
	return steps
}

// dropFree drops the milestones that a circle earns by its drift, after its first lap.
func (d *deriver) dropFree(circles []circle) {
	free := make([]bool, len(d.List))
	for _, c := range circles {
		t, early := d.Track(), []bool(nil)
		c.walk(circleSteps, func(s *play.State, step int) {
			if t.See(s); step == len(c.lap) {
				early = slices.Clone(t.reached)
			}
		})
		for i, m := range d.List {
			drifted := m.Kind == AtLocation || m.Kind != Alike && c.drifts[m.Param-1]
			free[i] = free[i] || t.reached[i] && !early[i] && drifted
		}
	}
	d.keep(func(i int) bool { return !free[i] })
}
