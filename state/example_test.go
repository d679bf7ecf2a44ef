package state_test

import (
	"fmt"

	"github.com/fabula-engine/fabula/state"
)

func ExampleApply() {
	before := state.Snapshot{Threats: []state.Entry{{ID: "THREAT_WOLVES", Text: "Wolves circle the house"}}}
	after, warnings := state.Apply(before, state.Changes{Deltas: state.Deltas{
		ThreatsRemoved: []string{"THREAT_WOLVES", "THREAT_FLOOD"},
		ThreatsAdded:   []string{"THREAT_FIRE: Fire spreads from the east"},
		InventoryAdded: []string{"Brass lantern"},
	}})
	fmt.Println(after.Threats[0].ID, "|", after.Threats[0].Text)
	fmt.Println(after.Inventory[0].ID, "|", after.Inventory[0].Text)
	fmt.Println(warnings[0].Message)
	// Output:
	// THREAT_FIRE | Fire spreads from the east
	// inv-1 | Brass lantern
	// "THREAT_FLOOD" is not in the threats; skipped
}

func ExampleParseTagged() {
	entry, ok := state.ParseTagged("THREAD_LETTER: Who sent the letter?")
	fmt.Println(entry.Prefix, "|", entry.Description, "|", ok)
	// Output: THREAD_LETTER | Who sent the letter? | true
}
