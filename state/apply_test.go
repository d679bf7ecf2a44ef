package state_test

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/fabula-engine/fabula/state"
)

func decode[T any](t *testing.T, fields string) (value T) {
	t.Helper()
	decoder := json.NewDecoder(strings.NewReader("{" + fields + "}"))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&value); err != nil {
		t.Fatal(err)
	}
	return value
}

func TestApply(t *testing.T) {
	const (
		fire  = `"threats":[{"id":"THREAT_FIRE","text":"Fire"}]`
		two   = `"threats":[{"id":"THREAT_FIRE","text":"Fire"},{"id":"THREAT_FIRE","text":"More fire"}]`
		rope  = `"inventory":[{"id":"inv-1","text":"Rope","status":"coiled","page":4}],"lastNumbers":{"inventory":1}`
		key   = `"threads":[{"id":"THREAD_KEY","text":"Whose?","threadType":"MYSTERY","urgency":"LOW"}]`
		reKey = `"threadsAdded":[{"text":"THREAD_KEY: Whose?","threadType":"MYSTERY","urgency":"LOW"}]`
	)
	for _, c := range []struct{ name, before, changes, after, warnings string }{
		{"no changes", `"currentLocation":"Hall",` + fire, ``, `"currentLocation":"Hall",` + fire, ""},
		{"a new location", `"currentLocation":"Hall"`, `"newLocation":"Yard"`, `"currentLocation":"Yard"`, ""},
		{"a null location keeps the old", `"currentLocation":"Hall"`, `"newLocation":null`, `"currentLocation":"Hall"`, ""},
		{"an empty location is kept", `"currentLocation":"Hall"`, `"newLocation":""`, ``, ""},
		{"an addition", ``, `"threatsAdded":[" THREAT_FIRE:  Fire "]`, fire, ""},
		{"a removal by tag", fire, `"threatsRemoved":[" threat_fire"]`, ``, ""},
		{"a second removal finds nothing", fire, `"threatsRemoved":["THREAT_FIRE","THREAT_FIRE"]`, ``, "threatsRemoved"},
		{"an entry with no id stays", `"health":[{"text":"Cut"}]`, `"healthRemoved":[": Cut"]`, `"health":[{"text":"Cut"}]`, "healthRemoved"},
		{"a tag is matched whole", fire, `"threatsRemoved":["THREAT_FIR"]`, fire, "threatsRemoved"},
		{"a removal with a description", fire, `"threatsRemoved":["THREAT_FIRE: Other words"]`, ``, "threatsRemoved"},
		{"an unknown removal does not stop the rest", fire, `"threatsRemoved":["THREAT_FLOOD","THREAT_FIRE"]`, ``, "threatsRemoved"},
		{"a removal from the wrong category", fire, `"constraintsRemoved":["THREAT_FIRE"]`, fire, "constraintsRemoved"},
		{
			"no colon, a bad category, another's category", ``,
			`"threatsAdded":["THREAT_A b","DANGER_A: b","THREAD_A: b","THREAT_FIRE: Fire"]`, fire, "threatsAdded threatsAdded threatsAdded",
		},
		{"one tag twice is kept twice", fire, `"threatsAdded":["THREAT_FIRE: More fire"]`, two, ""},
		{"a removal takes every entry with the tag", two, `"threatsRemoved":["THREAT_FIRE"]`, ``, ""},
		{"removals come first", two, `"threatsAdded":["THREAT_FIRE: Fire"],"threatsRemoved":["THREAT_FIRE"]`, fire, ""},
		{"a resolved thread can be opened again", key, reKey + `,"threadsResolved":["THREAD_KEY"]`, key, ""},
		{
			"blank entries", fire,
			`"threatsAdded":[" "],"threatsRemoved":[""],"healthAdded":["\t"],"itemsMoved":[{}],"pinned":[" "],"newCanonFacts":[""],
			 "newCharacterCanonFacts":{"Tom":[" "]},"characterStateChangesAdded":[{"states":[""]}],"canonRetracted":[{}]`, fire, "",
		},
		{
			"mixed changes", fire, `"threatsRemoved":["THREAT_FIRE"],"constraintsAdded":["CONSTRAINT_DARK: Dark"],` + reKey,
			`"constraints":[{"id":"CONSTRAINT_DARK","text":"Dark"}],` + key, "",
		},
		{
			"each category has its numbers", ``,
			`"healthAdded":["Cut"],"characterStateChangesAdded":[{"characterName":"Tom","states":["Wet","Cold"]},{"states":["Lost"]}]`,
			`"health":[{"id":"hp-1","text":"Cut"}],"lastNumbers":{"health":1,"characterState":2},
			 "characterState":[{"id":"cs-1","text":"Wet","characterName":"Tom"},{"id":"cs-2","text":"Cold","characterName":"Tom"}]`,
			"characterStateChangesAdded",
		},
		{"a removed number is remembered", `"health":[{"id":"HP-7","text":"Cut"}]`, `"healthRemoved":["hp-7"]`, `"lastNumbers":{"health":7}`, ""},
		{
			"a number is never used again", `"lastNumbers":{"health":7}`, `"healthAdded":["Cut"]`,
			`"health":[{"id":"hp-8","text":"Cut"}],"lastNumbers":{"health":8}`, "",
		},
		{
			"a move sets all three fields", rope, `"inventoryAdded":["Lamp"],"itemsMoved":[{"item":"INV-1","holder":"Tom"},{"item":"lamp","container":"bag"}]`,
			`"inventory":[{"id":"inv-1","text":"Rope","holder":"Tom","page":4},{"id":"inv-2","text":"Lamp","container":"bag"}],"lastNumbers":{"inventory":2}`, "",
		},
		{"an old item is not moved by its text", rope, `"itemsMoved":[{"item":"Rope"}]`, rope, "itemsMoved"},
		{
			"a new entry can be pinned", ``, `"threatsAdded":["THREAT_FIRE: Fire"],"pinned":["threat_fire","hp-1"]`,
			`"threats":[{"id":"THREAT_FIRE","text":"Fire","pinned":true}]`, "pinned",
		},
		{"an unpin", `"threats":[{"id":"THREAT_FIRE","text":"Fire","pinned":true}]`, `"unpinned":["THREAT_FIRE"]`, fire, ""},
		{
			"canon is retracted, then appended", `"canon":["A","B"],"characterCanon":{"Tom":["Tall","Shy"]}`,
			`"canonRetracted":[{"text":"a"},{"characterName":"tom","text":"tall"},{"text":"Shy"}],"newCanonFacts":["A"],"newCharacterCanonFacts":{"TOM":["Old"]}`,
			`"canon":["B","A"],"characterCanon":{"Tom":["Shy","Old"]}`, "canonRetracted",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			before := decode[state.Snapshot](t, c.before)
			after, warnings := state.Apply(before, decode[state.Changes](t, c.changes))
			got, _ := json.Marshal(after)
			if want, _ := json.Marshal(decode[state.Snapshot](t, c.after)); string(got) != string(want) {
				t.Errorf("got  %s\nwant %s", got, want)
			}
			var fields []string
			for _, warning := range warnings {
				fields = append(fields, warning.Field)
			}
			if strings.Join(fields, " ") != c.warnings {
				t.Errorf("warnings %q, want some for %q", warnings, c.warnings)
			}
			if !reflect.DeepEqual(before, decode[state.Snapshot](t, c.before)) {
				t.Errorf("the input became %+v", before)
			}
		})
	}
}

func TestBranchesFromOneSnapshotShareNothing(t *testing.T) {
	parent := state.Snapshot{
		Health: make([]state.Entry, 0, 4), Canon: make([]string, 0, 4), CharacterCanon: map[string][]string{"Tom": make([]string, 0, 4)},
	}
	branch := func(text string) state.Snapshot {
		texts := []string{text}
		next, _ := state.Apply(parent, state.Changes{Deltas: state.Deltas{
			HealthAdded: texts, NewCanonFacts: texts, NewCharacterCanonFacts: map[string][]string{"Tom": texts},
		}})
		return next
	}
	left, _ := branch("left"), branch("right")
	if left.Health[0].Text != "left" || left.Canon[0] != "left" || left.CharacterCanon["Tom"][0] != "left" {
		t.Errorf("the left branch is %+v", left)
	}
}

func TestListsHaveNoLimit(t *testing.T) {
	var changes state.Changes
	for range 5000 {
		changes.ThreatsAdded = append(changes.ThreatsAdded, "THREAT_RAT: A rat")
	}
	if next, warnings := state.Apply(state.Snapshot{}, changes); len(next.Threats) != 5000 || warnings != nil {
		t.Errorf("%d threats, warnings %v", len(next.Threats), warnings)
	}
}
