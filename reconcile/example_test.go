package reconcile_test

import (
	"fmt"

	"github.com/fabula-engine/fabula/reconcile"
	"github.com/fabula-engine/fabula/state"
)

func ExampleReconcile() {
	before := state.Snapshot{Threats: []state.Entry{{ID: "THREAT_WOLVES", Text: "Wolves circle the house"}}}
	var plan reconcile.Plan
	plan.StateIntents.Threats.RemoveIDs = []string{"THREAT_WOLVES"}
	plan.StateIntents.Inventory.Add = []string{"Brass lantern"}

	result := reconcile.Reconcile(plan, reconcile.Prose{Narrative: "Dawn comes. The last wolf slinks away."}, before)
	fmt.Println(result.ThreatsRemoved, result.Claims[0].Sentence)
	fmt.Println(result.InventoryAdded, result.Diagnostics[0].Code)
	// Output:
	// [THREAT_WOLVES] The last wolf slinks away.
	// [] MISSING_NARRATIVE_EVIDENCE
}

func ExampleCheckPlan() {
	var plan reconcile.Plan
	plan.StateIntents.Health.Add = []string{"A sprained ankle"}
	plan.StateIntents.Inventory.RemoveIDs = []string{"rope"}

	result := reconcile.CheckPlan(plan, state.Snapshot{Inventory: []state.Entry{{ID: "inv-1", Text: "Coil of rope"}}})
	fmt.Println(result.Claims[0].Anchors)
	fmt.Println(result.Diagnostics[0].Message)
	// Output:
	// [sprained ankle]
	// There is no item with the id "rope". Use one of these ids, or leave this change out: inv-1 (Coil of rope).
}
