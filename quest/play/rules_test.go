package play

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/fabula-engine/fabula/game"
	"github.com/fabula-engine/fabula/quest"
	"github.com/fabula-engine/fabula/quest/formula"
)

// A slowPlayer follows the rules with no shortcut: every parameter at every change, every count
// kept, every draw made. It plays quests whose ids are their indexes and whose formulas are sound.
type slowPlayer struct {
	*quest.Quest
	rand         formula.Rand
	values       []int32
	visits, uses map[int32]int32
	here         *quest.Location
	last         *quest.Jump
	automatic    int

	choices []slowChoice
	ending  game.Status // where there is no choice
}

type slowChoice struct {
	id   int
	take func()
}

func newSlowPlayer(q *quest.Quest, seed string) *slowPlayer {
	p := &slowPlayer{
		Quest: q, rand: formula.NewRand(seed), values: make([]int32, len(q.Params)),
		visits: map[int32]int32{}, uses: map[int32]int32{}, here: &q.Locations[0],
	}
	for i, param := range q.Params {
		if param.Active {
			p.values[i] = int32(p.eval(param.Start))
		}
	}
	p.only(Accept, func() { p.enter(0) })
	return p
}

func (p *slowPlayer) eval(source string) int64 {
	f, _ := formula.Parse(source, len(p.values))
	return f.Eval(p.values, &p.rand)
}

func (p *slowPlayer) only(id int, take func()) { p.choices = []slowChoice{{id, take}} }
func (p *slowPlayer) end(status game.Status)   { p.choices, p.ending = nil, status }
func (p *slowPlayer) win()                     { p.only(BackToShip, func() { p.end(game.Won) }) }

// critical shows the critical screen, after one more screen where there is something to read.
func (p *slowPlayer) critical(kind quest.ParamKind, readFirst bool) {
	switch {
	case readFirst:
		p.only(Next, func() { p.critical(kind, false) })
	case kind == quest.SuccessParam:
		p.win()
	case kind == quest.DeathParam:
		p.end(game.Dead)
	default:
		p.end(game.Failed)
	}
}

func (p *slowPlayer) apply(changes []quest.Change) (turned []quest.ParamKind) {
	next := slices.Clone(p.values)
	for i, param := range p.Params {
		change, value := quest.Change{Mode: quest.Add}, float64(p.values[i])
		for _, c := range changes {
			if int(c.Param) == i+1 {
				change = c
			}
		}
		switch amount := float64(change.Amount); {
		case change.Mode == quest.Set:
			value = amount
		case change.Mode == quest.Add:
			value += amount
		case change.Mode == quest.Percent:
			value = math.Floor(value*(100+amount)/100 + 0.5)
		case change.Formula != "":
			value = float64(p.eval(change.Formula))
		}
		next[i] = int32(max(min(value, float64(param.Max)), float64(param.Min)))
		atEnd := param.CriticalAtMin && next[i] == param.Min || !param.CriticalAtMin && next[i] == param.Max
		if param.Kind != quest.OrdinaryParam && next[i] != p.values[i] && atEnd {
			turned = append(turned, param.Kind)
		}
	}
	p.values = next
	return turned
}

func (p *slowPlayer) take(j *quest.Jump) {
	p.last = j
	p.uses[j.ID]++
	switch turned := p.apply(j.Changes); {
	case len(turned) > 0:
		p.critical(turned[0], j.Description != "")
	case j.Description != "" && p.Locations[j.To].Flags&quest.Empty == 0:
		p.only(Next, func() { p.enter(j.To) })
	default:
		p.enter(j.To)
	}
}

func (p *slowPlayer) pickText() string {
	l := p.here
	filled := slices.DeleteFunc(slices.Clone(l.Texts), func(t quest.Text) bool { return t.Text == "" })
	turn := int(p.visits[l.ID] - 1)
	switch {
	case l.TextByFormula && l.TextFormula != "":
		if i := int(p.eval(l.TextFormula)) - 1; 0 <= i && i < len(l.Texts) && l.Texts[i].Text != "" {
			return l.Texts[i].Text
		}
		return l.Texts[0].Text
	case l.TextByFormula:
		turn = p.rand.Draw(len(filled))
	}
	if len(filled) == 0 {
		return ""
	}
	return filled[turn%len(filled)].Text
}

func (p *slowPlayer) enter(id int32) {
	p.here = &p.Locations[id]
	p.visits[id]++
	p.pickText()
	turned := p.apply(p.here.Changes)
	shown := p.offer()
	p.end(game.Stuck)
	for _, e := range shown {
		if e.open {
			p.choices = append(p.choices, slowChoice{int(e.ID), func() { p.take(e.Jump) }})
		}
	}
	if p.OldRules && len(p.choices) > 0 {
		turned = slices.DeleteFunc(turned, func(kind quest.ParamKind) bool { return kind != quest.SuccessParam })
	}
	flags := p.here.Flags
	emptyAndSilent := flags&quest.Empty != 0 && (p.last == nil || p.last.Description == "")
	silent := func() bool { return p.pickText() == "" && flags&quest.Empty == 0 || emptyAndSilent }
	switch {
	case len(turned) > 0:
		p.critical(turned[len(turned)-1], !emptyAndSilent && !silent())
	case len(shown) == 1 && silent() && shown[0].open && shown[0].Text == "":
		if p.automatic++; p.automatic < longLoop {
			p.take(shown[0].Jump)
		}
	case flags&quest.Death != 0:
		p.end(game.Dead)
	case flags&quest.Failure != 0:
		p.end(game.Failed)
	case flags&quest.Success != 0:
		p.win()
	}
}

const longLoop = 200

type slowExit struct {
	*quest.Jump
	open bool
}

func (p *slowPlayer) exits(from int32) (exits []slowExit) {
	for i := range p.Jumps {
		if p.Jumps[i].From == from {
			exits = append(exits, slowExit{Jump: &p.Jumps[i]})
		}
	}
	return exits
}

func (p *slowPlayer) hasUses(e slowExit) bool { return e.UseLimit == 0 || p.uses[e.ID] < e.UseLimit }

func (p *slowPlayer) offer() []slowExit {
	exits := slices.DeleteFunc(p.exits(p.here.ID), func(e slowExit) bool {
		limit, onward := p.Locations[e.To].VisitLimit, p.exits(e.To)
		return limit > 0 && p.visits[e.To] >= limit || p.OldRules && len(onward) > 0 && !slices.ContainsFunc(onward, p.hasUses)
	})
	for at := range exits {
		var places []int
		lowest := slices.MinFunc(exits[at:], func(a, b slowExit) int { return int(a.Order - b.Order) })
		for i := at; i < len(exits); i++ {
			if exits[i].Order == lowest.Order {
				places = append(places, i)
			}
		}
		drawn := places[0]
		if len(places) > 1 {
			drawn = places[p.rand.Draw(len(places))]
		}
		exits[at], exits[drawn] = exits[drawn], exits[at]
	}
	var texts []string
	groups := map[string][]slowExit{}
	for _, e := range exits {
		e.open = p.meets(e.Conditions) && (e.Formula == "" || p.eval(e.Formula) != 0) && p.hasUses(e)
		if groups[e.Text] = append(groups[e.Text], e); len(groups[e.Text]) == 1 {
			texts = append(texts, e.Text)
		}
	}
	var withText, without []slowExit
	for _, text := range texts {
		if e := p.pickOne(groups[text]); text != "" && (e.open || e.AlwaysShow) {
			withText = append(withText, e)
		} else if e.open {
			without = append(without, e)
		}
	}
	if withText == nil {
		return without
	}
	return withText
}

func (p *slowPlayer) pickOne(group []slowExit) slowExit {
	if e := group[0]; len(group) == 1 {
		e.open = e.open && (e.Priority >= 1 || float64(p.rand.Draw(1000)) < e.Priority*1000)
		return e
	}
	rivals := slices.DeleteFunc(slices.Clone(group), func(e slowExit) bool { return !e.open })
	if len(rivals) == 0 {
		return group[max(slices.IndexFunc(group, func(e slowExit) bool { return e.AlwaysShow }), 0)]
	}
	var highest, sum float64
	for _, e := range rivals {
		highest = max(highest, e.Priority)
	}
	rivals = slices.DeleteFunc(rivals, func(e slowExit) bool { return e.Priority*100 < highest })
	for _, e := range rivals {
		sum += e.Priority
	}
	r := float64(float64(p.rand.Draw(1_000_000)) / 1_000_000 * sum)
	for _, e := range rivals {
		if e.Priority >= r {
			return e
		}
		r -= e.Priority
	}
	return rivals[len(rivals)-1]
}

func (p *slowPlayer) meets(conditions []quest.Condition) bool {
	passes := func(list quest.List, matches func(int32) bool) bool {
		return len(list.Numbers) == 0 || slices.ContainsFunc(list.Numbers, matches) == list.MustMatch
	}
	for i, param := range p.Params {
		test, value := quest.Condition{From: param.Min, To: param.Max}, p.values[i]
		for _, c := range conditions {
			if int(c.Param) == i+1 {
				test = c
			}
		}
		met := test.From <= value && value <= test.To &&
			passes(test.Values, func(n int32) bool { return n == value }) &&
			passes(test.Divisors, func(n int32) bool { return n != 0 && value%n == 0 })
		if param.Active && !met {
			return false
		}
	}
	return true
}

// oddQuest adds what no editor would save: inverted and huge bounds, several flags, no text.
func oddQuest(r *rand.Rand) *quest.Quest {
	q := randomQuest(r)
	bounds := [][2]int32{{2, 1}, {2, 4}, {-9, -2}, {3, 3}, {math.MinInt32, math.MaxInt32}}
	param, b := &q.Params[r.IntN(len(q.Params))], bounds[r.IntN(len(bounds))]
	param.Min, param.Max, param.CriticalAtMin = b[0], b[1], r.IntN(2) == 0
	q.Locations[1].Flags |= quest.LocationFlags(r.IntN(32) & r.IntN(32))
	q.Locations[2].Texts = []quest.Text{{}}
	for range 3 {
		j := &q.Jumps[r.IntN(len(q.Jumps))]
		j.Formula = "[0..2]"
		j.Changes = append(j.Changes, quest.Change{Param: 1 + r.Int32N(3), Mode: quest.Mode(r.IntN(3)), Amount: int32(r.Uint32())})
	}
	return q
}

func TestNoShortcutChangesAGame(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	endings := map[game.Status]int{}
	for n := range 200 {
		q := oddQuest(r)
		program := compile(t, q)
		for _, seed := range seeds[:3] {
			got, _ := program.Start(seed)
			want := newSlowPlayer(q, seed)
			for steps := 0; steps < 25 && len(want.choices) > 0; steps++ {
				choice := r.IntN(len(want.choices))
				id := want.choices[choice].id
				if want.choices[choice].take(); want.automatic >= longLoop {
					break
				}
				if got.ChoiceID(choice) != id || got.Step(choice) != nil || got.NumChoices() != len(want.choices) || got.Rand() != want.rand ||
					got.Location().ID != int(want.here.ID) || !slices.Equal(got.Params(), want.values) || got.NumChoices() == 0 && got.Status() != want.ending {
					t.Fatalf("quest %d, seed %s, step %d: %+v %v, want %+v", n, seed, steps, got.position, got.Params(), want)
				}
			}
			endings[got.Status()]++
		}
	}
	if len(endings) < 5 {
		t.Errorf("the games reached only %v", endings)
	}
}
