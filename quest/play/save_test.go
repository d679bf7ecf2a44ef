package play

import (
	"encoding/json"
	"errors"
	"math/rand/v2"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/fabula-engine/fabula/game"
	"github.com/fabula-engine/fabula/internal/demo"
)

func TestALoadedGamePlaysOnAlike(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 150 {
		q := randomQuest(r)
		g, loaded := newGame(t, compile(t, q), "a seed", Options{}), newGame(t, compile(t, q), "another", Options{})
		for steps := 0; steps < 20 && !g.Observe().GameEnded; steps++ {
			save, _ := g.Save()
			if o, err := loaded.Load(t.Context(), save); err != nil || !reflect.DeepEqual(o, g.Observe()) {
				t.Fatalf("loaded %+v, %v; want %+v", o, err, g.Observe())
			}
			choice := g.Observe().Choices[r.IntN(len(g.Observe().Choices))].ID
			want, _ := g.Step(t.Context(), choice)
			got, _ := loaded.Step(t.Context(), choice)
			if !reflect.DeepEqual(got, want) || loaded.State().Hash() != g.State().Hash() || loaded.Seed() != "a seed" {
				t.Fatalf("got %+v, want %+v", got, want)
			}
		}
	}
}

// testdata/save-1.txt was written by the first release, and must load for ever.
func TestAVersion1SaveLoads(t *testing.T) {
	save, err := os.ReadFile("testdata/save-1.txt")
	if err != nil {
		t.Fatal(err)
	}
	g := newGame(t, compile(t, parse(t, savedQuest)), "", Options{})
	o, err := g.Load(t.Context(), string(save))
	if got, want := summary(o), "Two 33 {422} [roll] (once)"; err != nil || got != want || g.Seed() != "s" {
		t.Fatalf("got %q, %v; want %q", got, err, want)
	}
	if got, want := summary(step(t, g, "2")), "One 32 {715} [roll] (once)"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

const savedQuest = `
params: [{name: n, max: 999, panel: <>}, {name: secret, panel: secret}]
locations:
  - {name: a, is: [start], day: true, texts: [One <Day>, Two <Day>], jumps: [
      {text: once, uses: 1, shown: true, do: [hide secret, "n = [1..999]"]}, {text: roll, do: ["n = [1..999]"]}]}`

func TestABadSaveIsRefusedAndChangesNothing(t *testing.T) {
	g := newGame(t, compile(t, demo.Quest()), "1", Options{})
	first, _ := g.Save()
	other, _ := newGame(t, compile(t, parse(t, savedQuest)), "1", Options{}).Save()
	screen := step(t, g, "-1")
	for save, want := range map[string]string{
		"":                                  "not a quest's save",
		other:                               "another quest",
		first[:len(first)/2]:                "cut short",
		first[:40] + "A" + first[40:]:       "damaged",
		strings.Replace(first, "1", "2", 1): `version "2"`,
		g.state.program.seal([]byte("{}")):  "damaged",
		strings.Repeat(".", maxSaveBytes+1): "limit of 4 MB",
	} {
		_, err := g.Load(t.Context(), save)
		if !errors.Is(err, game.ErrBadSave) || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q gave %v, want %q", save, err, want)
		}
		if !reflect.DeepEqual(g.Observe(), screen) {
			t.Errorf("%.60q changed the game", save)
		}
	}
}

// FuzzLoad seals each body properly, so as to get past the checksum.
func FuzzLoad(f *testing.F) {
	p := compile(f, demo.Quest())
	player := newRandomPlayer(p)
	for range 60 {
		player.step()
		body, _ := json.Marshal(player.state.record("seed"))
		f.Add(body)
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		g := newGame(t, p, "", Options{})
		for _, save := range []string{string(body), p.seal(body)} {
			o, err := g.Load(t.Context(), save)
			if err != nil && !errors.Is(err, game.ErrBadSave) {
				t.Fatal(err)
			}
			for steps := 0; steps < 5 && !o.GameEnded; steps++ {
				o, _ = g.Step(t.Context(), o.Choices[0].ID)
			}
			again, _ := g.Save()
			if _, err := g.Load(t.Context(), again); err != nil {
				t.Fatal(err)
			}
		}
	})
}
