package guards

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/fabula-engine/fabula/state"
)

func TestApplyGivesTheStateToGoOnFrom(t *testing.T) {
	const previous = `{"currentLocation":"Hall","threats":[],"constraints":[],"threads":[],"inventory":[{"id":"inv-4","text":"Rope"}],` +
		`"health":[],"characterState":[],"canon":[],"characterCanon":{},"lastNumbers":{}}`
	next := strings.NewReplacer(`inv-4","text":"Rope`, `inv-5","text":"Noose`, `"lastNumbers":{}`, `"lastNumbers":{"inventory":5}`, "Hall", "Yard")
	for narrative, want := range map[string]string{"You knot the rope.": next.Replace(previous), "Refused.": previous} {
		result, err := Reconcile([]byte(`{"apply":true,"writerOutput":{"narrative":"` + narrative + `"},"previousState":` + previous +
			`,"plan":{"stateIntents":{"currentLocation":"Yard","inventory":{"replace":[{"removeId":"inv-4","addText":"Noose"}]}}}}`))
		if got, _ := json.Marshal(result); err != nil || !strings.HasSuffix(string(got), `,"nextState":`+want+"}") {
			t.Errorf("%s: got %s, %v", narrative, got, err)
		}
	}
}

func FuzzReconcile(f *testing.F) {
	f.Add(`{"plan":{"stateIntents":{"health":{"removeIds":[": x"]}}},"previousState":{"health":[{"text":"Cut"}]}}`)
	f.Add(`{"plan":{"stateIntents":{"inventory":{"add":["rope"],"replace":[{"removeId":"inv-1","addText":"axe"}],"move":[{"item":"axe"},{"item":"inv-2"}]}}},
		"writerOutput":{"narrative":"axe rope"},"previousState":{"inventory":[{"id":"inv-1","text":"rope"},{"id":"inv-2","text":"axe"}]}}`)
	f.Add(`{"plan":{"stateIntents":{"threads":{"add":[{"text":"THREAD_A: rat","threadType":"QUEST","urgency":"LOW"}],"resolveIds":["THREAD_B"]}}},
		"writerOutput":{"narrative":"rat"},"previousState":{"threads":[{"id":"THREAD_B","text":"rats","threadType":"QUEST"}]}}`)
	f.Fuzz(func(t *testing.T, document string) {
		result, err := Reconcile([]byte(document))
		var in reconcileDocument
		if err != nil || Decode([]byte(document), &in) != nil {
			return
		}
		if _, warnings := state.Apply(in.PreviousState, result.Changes()); warnings != nil {
			t.Errorf("the accepted deltas do not fit: %q", warnings)
		}
	})
}
