package play

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"testing"

	"github.com/fabula-engine/fabula/game"
	"github.com/fabula-engine/fabula/quest"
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

// FuzzPlay takes any bytes from a file to its screens.
func FuzzPlay(f *testing.F) {
	quests := []*quest.Quest{randomQuest(rand.New(rand.NewPCG(3, 3)))}
	for _, rule := range rules {
		quests = append(quests, parse(f, rule.source))
	}
	for _, q := range quests {
		var file bytes.Buffer
		_ = quest.Write(&file, q)
		f.Add(file.Bytes())
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		q, err := quest.Read(bytes.NewReader(file))
		if err != nil {
			return
		}
		p, err := Compile(q)
		if err != nil {
			return
		}
		p.Faults()
		g, err := NewGame(p, "", Options{})
		for n := 0; n < 10 && err == nil && !g.Observe().GameEnded; n++ {
			choices := g.Observe().Choices
			_, err = g.Step(t.Context(), choices[n%len(choices)].ID)
			save, _ := g.Save()
			if o, err := g.Load(t.Context(), save); err != nil || !json.Valid(o.Params) {
				t.Fatalf("%v; params %s", err, o.Params)
			}
		}
	})
}
