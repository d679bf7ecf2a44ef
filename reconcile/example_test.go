package reconcile_test

import (
	"fmt"

	"github.com/fabula-engine/fabula/reconcile"
	"github.com/fabula-engine/fabula/state"
)

// One page, from a plan to the next state. A planner and a writer would be models.
func Example() {
	now := state.Snapshot{Threats: []state.Entry{{ID: "THREAT_WOLVES", Text: "Wolves circle the house"}}}
	var plan reconcile.Plan
	plan.StateIntents.Threats.RemoveIDs = []string{"THREAT_WOLVES"}
	plan.StateIntents.Inventory.Add = []string{"Brass lantern"}

	checked := reconcile.CheckPlan(plan, now)
	if len(checked.Diagnostics) > 0 {
		return // give the planner their messages, and ask again
	}
	for _, claim := range checked.Claims {
		fmt.Println("Tell the writer to use one of", claim.Anchors)
	}

	result := reconcile.Reconcile(plan, reconcile.Prose{Narrative: "You raise the lantern, and the last wolf flees."}, now)
	if len(result.Diagnostics) > 0 {
		return // the page is refused, and the state stays as it was
	}
	now, _ = state.Apply(now, result.Changes())
	fmt.Println(len(now.Threats), now.Inventory[0].ID, now.Inventory[0].Text)
	// Output:
	// Tell the writer to use one of [wolves circle]
	// Tell the writer to use one of [brass lantern]
	// 0 inv-1 Brass lantern
}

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
