package mcp

import "testing"

func TestAChoiceOrASeedMayBeANumber(t *testing.T) {
	a := player(t)
	start := use[screen](a, "start_quest", arguments{"seed": 7})
	next := use[screen](a, "step_quest", arguments{"gameId": start.GameID, "choice": -1})
	if next.Seed != "7" || next.Steps != 1 {
		t.Errorf("got %+v", next)
	}
	a.fails("step_quest", arguments{"gameId": start.GameID, "choice": true}, "choice")
}
