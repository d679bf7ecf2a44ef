package progress

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/fabula-engine/fabula/internal/demo"
	"github.com/fabula-engine/fabula/quest/play"
)

const unwinnable = `locations: [{name: a, is: [start], text: A}]`

func TestAnUnsolvedQuestHasNoMilestones(t *testing.T) {
	if m, err := Derive(t.Context(), compile(unwinnable)); m != nil || err != nil {
		t.Errorf("%+v, %v", m, err)
	}
}

func TestTheDemo(t *testing.T) {
	p := must(play.Compile(demo.Quest()))
	m := must(Derive(t.Context(), p))
	t.Run("has the same milestones everywhere", func(t *testing.T) {
		if got, want := fmt.Sprint(Method, " ", checksum(string(must(json.Marshal(m))))), "3 2f78a652"; got != want {
			t.Errorf("method and checksum %s, want %s: where the search or the derivation has changed, raise Method", got, want)
		}
	})
	t.Run("ranks random play below the cuts of a walkthrough", func(t *testing.T) {
		if r := rank(t, p, m, 1, 100_000); !r.rises() {
			t.Errorf("random play, then the quarters: %.3f", r)
		}
	})
}
