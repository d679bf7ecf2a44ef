package play

import (
	"slices"

	"github.com/fabula-engine/fabula/game"
	"github.com/fabula-engine/fabula/quest"
)

// observe renders the screen of a state. The order of its parts is the order of their draws.
func (r *renderer) observe(s *State) (game.Observation, error) {
	r.begin(s)
	status := s.Status()
	o := game.Observation{
		LocationID: s.here().id, Status: status, GameEnded: s.open == 0, Reward: int(count(status == game.Won)),
	}
	o.Text = r.text(r.mainText(), 0)
	o.Panel = r.panel()
	o.Choices, o.LockedChoices = r.choices()
	o.Params = r.lastParams.update(s.Params())
	return o, r.err
}

func (r *renderer) mainText() *text {
	s, p := r.state, r.state.program
	switch s.screen {
	case taskScreen:
		return p.task
	case wonScreen:
		return p.success
	case descriptionScreen, descriptionBeforeCritical:
		return p.jumps[s.lastJump].describe
	case criticalOfJump:
		return s.criticalText(&p.jumps[s.lastJump].changes)
	case criticalOfLocation:
		return s.criticalText(&s.here().changes)
	}
	picked := s.here().pickText(s.cells, &r.rand)
	if s.here().flags&quest.Empty != 0 && s.described() {
		return p.jumps[s.lastJump].describe
	}
	return picked
}

func (s *State) criticalText(cause *changes) *text {
	if own := cause.texts[s.critical]; own != nil {
		return own
	}
	return s.program.params[s.critical].critical
}

func (r *renderer) panel() []string {
	s, p := r.state, r.state.program
	if s.screen == taskScreen || s.screen == wonScreen {
		return []string{}
	}
	lines := r.lines[:0]
	for _, i := range p.panel {
		value := s.cells[i]
		if value == 0 && !p.quest.Params[i].ShowAtZero || p.params[i].hidden.isFull(s.cells) {
			continue
		}
		if line, found := p.rangeText(i, int64(value)); found {
			lines = append(lines, r.text(line, int64(value)))
		}
	}
	if r.lines = lines; r.lastPanel == nil || !slices.Equal(lines, r.lastPanel) {
		r.lastPanel = slices.Clip(append([]string{}, lines...))
	}
	return r.lastPanel
}

func (r *renderer) choices() (opened, locked []game.Choice) {
	s := r.state
	all := make([]game.Choice, max(s.shown, s.open))
	opened, locked = all[:0:s.open], all[s.open:s.open]
	if s.shown == 0 && s.open > 0 {
		switch s.builtInChoice() {
		case Accept:
			return append(opened, game.Choice{ID: "-1", Text: r.accept}), locked
		case Next:
			return append(opened, game.Choice{ID: "-2", Text: r.next}), locked
		}
		return append(opened, game.Choice{ID: "-3", Text: r.backToShip}), locked
	}
	for _, index := range s.shownJumps() {
		j := &s.program.jumps[max(index, ^index)]
		choice := game.Choice{ID: j.id, Text: r.next}
		if j.text != nil {
			choice.Text = r.text(j.text, 0)
		}
		if index >= 0 {
			opened = append(opened, choice)
		} else {
			locked = append(locked, choice)
		}
	}
	return opened, locked
}
