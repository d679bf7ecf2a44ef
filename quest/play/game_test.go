package play

import (
	"testing"

	"github.com/fabula-engine/fabula/game"
)

func newGame(t testing.TB, p *Program, seed string, options Options) *Game {
	t.Helper()
	g, err := NewGame(p, seed, options)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func step(t testing.TB, g *Game, choices ...string) game.Observation {
	t.Helper()
	for _, choice := range choices {
		if _, err := g.Step(t.Context(), choice); err != nil {
			t.Fatal(err)
		}
	}
	return g.Observe()
}
