package play

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/fabula-engine/fabula/quest"
)

// randomQuest is small and dense in everything that the rules treat specially.
func randomQuest(r *rand.Rand) *quest.Quest {
	const params, locations = 3, 5
	number := func(n int32) int32 { return r.Int32N(n) }
	of := func(texts ...string) string { return texts[r.IntN(len(texts))] }
	list := func() quest.List {
		numbers := [][]int32{nil, nil, nil, {0}, {1, 3}, {-1, 2}, {2, 90}, {math.MinInt32, math.MaxInt32}}
		return quest.List{Numbers: numbers[r.IntN(len(numbers))], MustMatch: number(2) == 0}
	}
	changes := func() (changes []quest.Change) {
		for range number(3) {
			changes = append(changes, quest.Change{
				Param: number(params + 2), Mode: quest.Mode(number(4)), Amount: number(5) - 2,
				Formula: of("", "[0..4]", "[p1]+[p2]"), Visibility: quest.Visibility(number(3)),
			})
		}
		return changes
	}
	q := &quest.Quest{OldRules: number(2) == 0}
	for range params {
		q.Params = append(q.Params, quest.Param{
			Min: -1, Max: 5, Start: "[0..7]", Active: number(8) > 0, Kind: quest.ParamKind(max(number(16)-12, 0)),
			Ranges: []quest.Range{{From: 0, To: 3, Text: of("<>", "{[1..9]}", "[p1]")}},
		})
	}
	for id := range int32(locations) {
		q.Locations = append(q.Locations, quest.Location{
			ID: id, Flags: quest.Empty * quest.LocationFlags(number(2)), VisitLimit: max(number(12)-7, 0), Changes: changes(),
			Texts: []quest.Text{{Text: of("", "a")}, {Text: "b"}}, TextByFormula: number(3) == 0, TextFormula: of("", "[1..3]"),
		})
	}
	q.Locations[0].Flags |= quest.Start
	for id := range []int32{12, 40, 40, 300}[number(4)] {
		j := quest.Jump{
			ID: id, From: number(locations), To: number(locations), Text: of("", "a", "a", "b", "c", fmt.Sprint(id)),
			Order: number(1 + id%5), Priority: []float64{1, 1, 1, 0.5, 0, 300}[number(6)], UseLimit: number(4),
			AlwaysShow: number(3) == 0, Description: of("", "", "d"), Formula: of("", "", "[p1]<[p3]"), Changes: changes(),
		}
		for range number(2) {
			j.Conditions = append(j.Conditions, quest.Condition{Param: 1 + number(params), From: number(4) - 2, To: number(7), Values: list()})
			if number(4) == 0 {
				j.Conditions[0].Divisors = list()
			}
		}
		q.Jumps = append(q.Jumps, j)
	}
	return q
}

func TestMenusGiveWhatThePlainRulesDo(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for n := range 500 {
		q := randomQuest(r)
		withMenus, without := compile(t, q), compile(t, q)
		for i := range without.locations {
			without.locations[i].menu = nil
		}
		for _, seed := range seeds[:4] {
			got, _ := withMenus.Start(seed)
			want, _ := without.Start(seed)
			for steps := 0; steps < 30 && want.NumChoices() > 0; steps++ {
				choice := r.IntN(want.NumChoices())
				_, _ = got.Step(choice), want.Step(choice) // an error shows in the screen
				if got.position != want.position || !slices.Equal(got.shownJumps(), want.shownJumps()) {
					t.Fatalf("quest %d, step %d: %+v %v, want %+v %v", n, steps, got.position, got.shownJumps(), want.position, want.shownJumps())
				}
			}
		}
	}
}
