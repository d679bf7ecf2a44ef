package continuity_test

import (
	"fmt"

	"github.com/fabula-engine/fabula/continuity"
)

// Vane draws his sword. Nobody removes the old line, and the summary is wrong about a shield.
func ExampleLint() {
	sheathed := continuity.Item{Item: "longsword", Status: "equipped", Container: "back_sheath"}
	drawn := continuity.Item{Item: "longsword", Status: "held", Container: "hand_right"}
	vane := continuity.Character{ID: "VANE", Inventory: []continuity.Item{sheathed}, Invariants: []string{continuity.Line("VANE", sheathed)}}

	result := continuity.Lint([]continuity.Character{vane}, continuity.Patch{
		CharacterUpdates: []continuity.Update{{CharacterID: "VANE", Inventory: []continuity.Item{drawn}}},
		SummaryUpdate:    continuity.SummaryUpdate{MustStayTrue: []string{continuity.Line("VANE", drawn), "inventory: VANE -> shield"}},
	})
	fmt.Println(result.Characters[0].Invariants)
	fmt.Println(result.Issues[0].Message)
	// Output:
	// [inventory: VANE -> longsword (status=held, container=hand_right)]
	// the summary says "inventory: VANE -> shield", but the inventory of VANE has no such item
}
