package progress

import (
	"testing"

	"github.com/fabula-engine/fabula/internal/demo"
	"github.com/fabula-engine/fabula/internal/solve"
	"github.com/fabula-engine/fabula/quest/play"
)

func TestOnlyAWinScoresOne(t *testing.T) {
	p, _ := play.Compile(demo.Quest())
	m, err := Derive(t.Context(), p)
	if m == nil {
		t.Fatal("no milestones", err)
	}
	win, _ := solve.Solve(t.Context(), p, "x", solve.Budget{Steps: 1e6})
	whole, _ := m.Score(p, "x", win.Choices)
	cut, _ := m.Score(p, "x", win.Choices[:len(win.Choices)-1])
	if whole != 1 || cut >= 1 {
		t.Errorf("a win scores %v, and one step short %v", whole, cut)
	}
}
