package solve

// A cell of the archive holds the cheapest game seen with one fact, or in one coarse situation.
type cell struct {
	*node
	tries int
}

// An archive is the games that exploring goes on from.
type archive struct {
	byFact      []*cell
	bySituation map[uint64]*cell
	shelves     [][]*cell // the cells of each parameter, so that one with many values gets no more turns
	shelfOf     []int     // by parameter, from 1
	size, room  int
	caution     int64 // how much wear counts, against 16 for a step
}

func (s *search) newArchive() *archive {
	return &archive{
		byFact: make([]*cell, s.facts), bySituation: map[uint64]*cell{},
		shelves: [][]*cell{{{node: s.root()}}}, shelfOf: make([]int, len(s.Quest.Params)),
		room: s.room / 2, caution: 1 << s.random.IntN(6),
	}
}

// explore plays short random games on from the archive's.
func (s *search) explore(a *archive, until int64) {
	for s.busy(until) {
		from := s.pickCell(a)
		from.tries++
		s.resume(from.node)
		// Some games press one choice again and again, as waiting and working need.
		habit, last := s.random.IntN(4) == 0, int32(0)
		for patience := 12; patience > 0 && s.steps < until+firstRound; patience-- {
			choice := -1
			if habit && s.random.IntN(8) > 0 {
				choice = Find(s.game, last)
			}
			if choice < 0 {
				choice = s.random.IntN(s.game.Choices())
			}
			if last = int32(s.game.ChoiceID(choice)); !s.move(choice) {
				break
			}
			if s.file(a) {
				patience = 12
			}
		}
	}
}

func (s *search) pickCell(a *archive) *cell {
	var least *cell
	for range 1 << s.random.IntN(5) {
		if c := s.anyCell(a); least == nil || c.tries < least.tries {
			least = c
		}
	}
	return least
}

func (s *search) anyCell(a *archive) *cell {
	shelf := a.shelves[0]
	if s.random.IntN(4) > 0 {
		shelf = a.shelves[s.random.IntN(len(a.shelves))]
	}
	return shelf[s.random.IntN(len(shelf))]
}

// file puts the game in hand in every cell where it is the first or the cheapest. It reports
// whether the game showed a new fact.
func (s *search) file(a *archive) (novel bool) {
	params := s.game.Params()
	cost := s.wear(params)*a.caution + 16*int64(s.length())
	var kept *node
	keep := func() *node {
		if kept == nil {
			kept = &node{s.game.Clone(), s.trail(), cost}
		}
		return kept
	}
	live := s.live[s.game.Location().Index]
	for i := range live {
		switch c := &a.byFact[live[i].fact(params)]; {
		case *c == nil && a.size < a.room:
			*c, novel = a.add(a.shelf(live[i].index), keep()), true
		case *c != nil && cost < (*c).cost:
			(*c).node, (*c).tries = keep(), (*c).tries/2
		}
	}
	situation := s.situation(s.game, true)
	switch c := a.bySituation[situation]; {
	case c == nil && len(a.bySituation) < a.room/2 && a.size < a.room:
		a.bySituation[situation] = a.add(0, keep())
	case c != nil && cost < c.cost:
		c.node, c.tries = keep(), c.tries/2
	}
	return novel
}

func (a *archive) shelf(param int) int {
	if a.shelfOf[param] == 0 {
		a.shelfOf[param], a.shelves = len(a.shelves), append(a.shelves, nil)
	}
	return a.shelfOf[param]
}

func (a *archive) add(shelf int, n *node) *cell {
	c := &cell{node: n}
	a.shelves[shelf] = append(a.shelves[shelf], c)
	a.size++
	return c
}
