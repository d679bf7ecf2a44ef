package play

import (
	"math"
	"math/bits"
	"slices"

	"github.com/fabula-engine/fabula/quest"
)

// A menu is a location's exits as sets, a bit for each, so that working out the choices takes few
// branches. It gives what [State.offer] does, for all but the rare location with more than 64 exits
// or a condition formula that draws or is broken. BenchmarkStep earned it.
type menu struct {
	all, guarded, listed, computed, shown exitSet
	tests                                 []sharedTest
	limits                                []limitTest
	groups                                []exitSet // each text that several exits have
	ranks                                 []exitSet // each display order
	exits                                 []menuExit
}

type exitSet = uint64

type menuExit struct {
	group    exitSet
	rank     uint8
	unlikely bool // its priority is below 1
	textless bool
}

// A sharedTest passes a parameter that is low+d, where d is at most width and is not one of the
// holes. Where it fails it closes some exits.
type sharedTest struct {
	param, low int32
	width      uint32
	holes      uint64
	closes     exitSet
}

type limitTest struct {
	uses   counter
	closes exitSet
}

func newMenu(l *location) *menu {
	awkward := func(j jump) bool { return j.broken != nil || j.formula != nil && j.formula.Draws() }
	if len(l.exits) > 64 || slices.ContainsFunc(l.exits, awkward) {
		return nil
	}
	m := &menu{ranks: make([]exitSet, l.ranks), exits: make([]menuExit, len(l.exits))}
	for i := range l.exits {
		m.add(&l.exits[i], 1<<i)
		m.exits[l.exits[i].group].group |= 1 << i
	}
	for i := range l.exits {
		j := &l.exits[i]
		group := m.exits[j.group].group
		m.exits[i] = menuExit{group, uint8(j.rank), j.priority < 1, j.text == nil}
		if int(j.group) == i && bits.OnesCount64(group) > 1 {
			m.groups = append(m.groups, group)
		}
	}
	return m
}

func (m *menu) add(j *jump, exit exitSet) {
	m.all |= exit
	m.ranks[j.rank] |= exit
	m.guarded |= exit & when(j.guarded)
	m.computed |= exit & when(j.formula != nil)
	m.shown |= exit & when(j.shown && j.text != nil)
	if j.uses != uncounted {
		m.limits = append(m.limits, limitTest{j.uses, exit})
	}
	for _, r := range j.ranges {
		if r.from > r.to {
			m.addTest(sharedTest{holes: 1}, exit)
		} else {
			m.addTest(sharedTest{param: r.param, low: r.from, width: uint32(r.to - r.from)}, exit)
		}
	}
	for _, list := range j.lists {
		if test, fits := valueTest(list.param, list.values); fits && len(list.divisors.Numbers) == 0 {
			m.addTest(test, exit)
		} else {
			m.listed |= exit
		}
	}
}

func (m *menu) addTest(test sharedTest, exit exitSet) {
	const lookBack = 64 // keeps compiling linear
	for i := max(len(m.tests)-lookBack, 0); i < len(m.tests); i++ {
		if test.closes = m.tests[i].closes; test == m.tests[i] {
			m.tests[i].closes |= exit
			return
		}
	}
	test.closes = exit
	m.tests = append(m.tests, test)
}

// valueTest makes a test of a list whose numbers are close together.
func valueTest(param int32, values quest.List) (test sharedTest, fits bool) {
	if len(values.Numbers) == 0 {
		return test, false
	}
	test = sharedTest{param: param, low: slices.Min(values.Numbers), width: math.MaxUint32}
	for _, n := range values.Numbers {
		if uint32(n-test.low) >= 64 {
			return test, false
		}
		test.holes |= 1 << (n - test.low)
	}
	if values.MustMatch {
		test.width, test.holes = 63, ^test.holes
	}
	return test, true
}

// when is all ones where a condition holds, and otherwise 0.
func when(holds bool) uint64 { return -uint64(count(holds)) }

func lowest(set exitSet) uint8 { return uint8(bits.TrailingZeros64(set)) & 63 }

// offerMenu works out the choices of a location that has a menu.
func (s *State) offerMenu(l *location) {
	m := l.menu
	live, opened := m.test(l, s.cells)
	wanted := opened | m.shown&live
	for _, group := range m.groups {
		wanted |= group & when(group&wanted != 0)
	}
	var sorted, leaders [64]uint8
	exits, groups := s.sortMenu(m, live, wanted, &sorted, &leaders)

	shown, kept, textless := s.cells[s.program.choicesAt:], 0, int32(none)
	s.open = 0
	for _, exit := range leaders[:groups] {
		e := &m.exits[exit]
		rivals := e.group & opened
		isOpen := rivals != 0
		switch alone := e.group&live == 1<<exit; {
		case alone && isOpen && e.unlikely:
			isOpen = s.lucky(&l.exits[exit])
		case alone:
		case !isOpen:
			exit = uint8(members(s.places, sorted[:exits], e.group&m.shown)[0])
		case rivals&(rivals-1) == 0:
			exit = lowest(rivals)
			s.rand.Draw(0)
		default:
			exit = uint8(s.drawRival(l, members(s.places, sorted[:exits], rivals)))
		}
		switch jump := l.firstExit + int32(exit); {
		case isOpen && e.textless:
			textless = jump
		case isOpen:
			shown[kept] = jump
			kept, s.open = kept+1, s.open+1
		case m.shown>>exit&1 != 0:
			shown[kept] = ^jump
			kept++
		}
	}
	if s.shown = int32(kept); kept == 0 && textless != none {
		shown[0], s.shown, s.open = textless, 1, 1
	}
}

// test returns the exits that are not dropped, and those of them that are open.
func (m *menu) test(l *location, cells []int32) (live, opened exitSet) {
	live = m.all
	for rest := m.guarded; rest != 0; rest &= rest - 1 {
		live &^= rest & -rest & when(l.exits[lowest(rest)].dropped(cells))
	}
	opened = live
	for i := range m.tests {
		t := &m.tests[i]
		d := uint32(cells[t.param] - t.low)
		opened &^= t.closes & (when(d > t.width) | -(t.holes >> d & 1))
	}
	for i := range m.limits {
		opened &^= m.limits[i].closes & when(m.limits[i].uses.isFull(cells))
	}
	for rest := m.listed & opened; rest != 0; rest &= rest - 1 {
		opened &^= rest & -rest &^ when(l.exits[lowest(rest)].meetsConditions(cells))
	}
	for rest := m.computed & opened; rest != 0; rest &= rest - 1 {
		opened &^= rest & -rest & when(l.exits[lowest(rest)].formula.Eval(cells, nil) == 0)
	}
	return live, opened
}

// sortMenu puts the live exits in display order, and lists the first of each wanted text.
func (s *State) sortMenu(m *menu, live, wanted exitSet, sorted, leaders *[64]uint8) (exits, groups int) {
	if len(m.ranks) == len(m.exits) { // no ties, so no draws
		for _, rank := range m.ranks {
			exit := lowest(rank)
			sorted[exits&63], leaders[groups&63] = exit, exit
			exits += int(live >> exit & 1)
			groups += int(wanted & live >> exit & 1)
			wanted &^= m.exits[exit].group & -(live >> exit & 1)
		}
		return exits, groups
	}
	// An exit starts at the place that has its number. A rank is the places that its exits hold.
	holder := [64]uint8{
		0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31,
		32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51, 52, 53, 54, 55, 56, 57, 58, 59, 60, 61, 62, 63,
	}
	ranks, rand := &s.ranks, s.rand
	copy(ranks[:], m.ranks)
	for rank := range m.ranks {
		places := ranks[rank&63] & live
		for left := bits.OnesCount64(places); left > 0; left-- {
			drawn := places
			if left > 1 {
				drawn = dropLowest(places, rand.Draw(left))
			}
			at, place := lowest(live), lowest(drawn)
			exit, displaced := holder[place], holder[at]
			holder[place] = displaced
			moved := exitSet(1)<<at ^ 1<<place
			ranks[m.exits[displaced].rank&63] ^= moved
			live &= live - 1
			places &= live &^ (1 << place &^ -(places >> at & 1)) // it keeps the place only if it held both
			sorted[exits&63], leaders[groups&63] = exit, exit
			exits, groups = exits+1, groups+int(wanted>>exit&1)
			wanted &^= m.exits[exit].group
		}
	}
	s.rand = rand
	return exits, groups
}

// dropLowest returns set without its n lowest members.
func dropLowest(set exitSet, n int) exitSet {
	for ; n > 3; n-- {
		set &= set - 1
	}
	set &= set - uint64(count(n > 0)) // a loop here would be mispredicted, as n is random
	set &= set - uint64(count(n > 1))
	return set & (set - uint64(count(n > 2)))
}

// members lists a set in display order.
func members(room []int32, sorted []uint8, set exitSet) []int32 {
	room = room[:0]
	for _, exit := range sorted {
		if set>>exit&1 != 0 {
			room = append(room, int32(exit))
		}
	}
	return room
}
