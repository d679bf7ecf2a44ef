package play

import (
	"math"
	"math/rand/v2"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/fabula-engine/fabula/internal/samples"
)

// These play as the reference player was measured: uniformly at random, with a new game at an
// ending or after 200 steps.
const stepsAGame = 200

var seeds = func() (seeds [4096]string) {
	for i := range seeds {
		seeds[i] = strconv.Itoa(i)
	}
	return seeds
}()

// eachRealQuest runs a benchmark on each quest, and then reports their geometric mean.
func eachRealQuest(b *testing.B, run func(b *testing.B, p *Program)) {
	var logs, quests float64
	for _, path := range samples.Files(b, "quests/real/*") {
		name, _, _ := strings.Cut(filepath.Base(path), ".")
		nanoseconds := 0.0
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			run(b, compile(b, samples.Quest(b, path)))
			nanoseconds = float64(b.Elapsed()) / float64(b.N)
		})
		if nanoseconds > 0 {
			logs, quests = logs+math.Log(nanoseconds), quests+1
		}
	}
	b.Run("geomean", func(b *testing.B) {
		b.ReportMetric(math.Exp(logs/quests), "ns/op")
		b.ReportMetric(1e9/math.Exp(logs/quests), "ops/s")
	})
}

type randomPlayer struct {
	state  *State
	random rand.PCG
	steps  int
}

func newRandomPlayer(p *Program) *randomPlayer {
	state, _ := p.Start("")
	return &randomPlayer{state: state}
}

func (r *randomPlayer) draw(n int) int { return int(r.random.Uint64() >> 32 * uint64(n) >> 32) }

func (r *randomPlayer) step() {
	if r.steps++; r.steps > stepsAGame || r.state.NumChoices() == 0 {
		r.state.Reset(seeds[r.draw(len(seeds))])
		r.steps = 1
	}
	_ = r.state.Step(r.draw(r.state.NumChoices())) // an error ends the game
}

func BenchmarkStep(b *testing.B) {
	eachRealQuest(b, func(b *testing.B, p *Program) {
		player := newRandomPlayer(p)
		for b.Loop() {
			player.step()
		}
	})
}

// BenchmarkParallel shows scaling when run with -cpu 1,2,...
func BenchmarkParallel(b *testing.B) {
	p := compile(b, samples.Quest(b, samples.Files(b, "quests/real/Driver_eng*")[0]))
	b.ResetTimer()
	b.RunParallel(func(pb *testing.PB) {
		for player := *newRandomPlayer(p); pb.Next(); {
			player.step()
		}
	})
}

func BenchmarkObservation(b *testing.B) {
	eachRealQuest(b, func(b *testing.B, p *Program) {
		g, _ := NewGame(p, "", Options{})
		var player randomPlayer
		ctx := b.Context()
		for b.Loop() {
			if player.steps++; player.steps > stepsAGame || g.screen.GameEnded {
				_, _ = g.Reset(ctx, seeds[player.draw(len(seeds))])
				player.steps = 1
			}
			_, _ = g.Step(ctx, g.screen.Choices[player.draw(len(g.screen.Choices))].ID)
		}
	})
}

func BenchmarkCopy(b *testing.B) {
	eachRealQuest(b, func(b *testing.B, p *Program) {
		player := newRandomPlayer(p)
		for range 20 {
			player.step()
		}
		into := player.state.Clone()
		for b.Loop() {
			into.CopyFrom(player.state)
		}
	})
}
