package report

import (
	"testing"

	"github.com/fabula-engine/fabula/internal/bench"
)

func result(outcome bench.Outcome, progress float64) bench.Result {
	return bench.Result{Outcome: outcome, Progress: &progress, Steps: 10, Decisions: 4, Repeats: 1}
}

func TestErrorsCountInNoRateAndUnsolvedQuestsInNoProgress(t *testing.T) {
	s := summarise([]bench.Result{
		result(bench.Won, 1), result(bench.Timeout, 0.5), {Outcome: "dead", Steps: 1},
		result(bench.Error, 0.1), result(bench.Unfinished, 0.1),
	})
	if s.Played != 3 || s.Errors() != 1 || s.WinRate.Value != 1.0/3 || s.Progress.Value != 0.75 || *s.MeanSteps != 7 || *s.Repetition != 0.25 {
		t.Errorf("got %+v", s)
	}
	if none := summarise([]bench.Result{result(bench.Error, 0)}); none.WinRate != nil || none.Progress != nil {
		t.Errorf("only errors gave %+v", none)
	}
}

func TestAgentsAreComparedOnlyWhereBothPlayed(t *testing.T) {
	won, lost := result(bench.Won, 1), result("failed", 0.5)
	c := compare([]bench.Result{won, won, lost, won, won, won}, []bench.Result{lost, lost, won, won, result(bench.Error, 0)})
	if c.WinRate.N != 4 || c.OnlyA != 2 || c.OnlyB != 1 || c.WinRate.Value != 0.25 || c.Progress.Value != 0.125 {
		t.Errorf("got %+v", c)
	}
}
