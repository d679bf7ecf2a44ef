package story

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/fabula-engine/fabula/continuity"
	"github.com/fabula-engine/fabula/reconcile"
	"github.com/fabula-engine/fabula/state"
)

// lintHoldings checks a writer's account of who holds what against the state that the accepted
// deltas give. The characters are views of the inventory, which is stored once, so the lint's
// candidate is the state that is saved.
func lintHoldings(before, after state.Snapshot, holdings []Holding) []reconcile.Diagnostic {
	holders := []string{Protagonist}
	meet := func(name string) {
		if holder := holderOf(name); holder != state.World && !slices.Contains(holders, holder) {
			holders = append(holders, holder)
		}
	}
	for _, item := range slices.Concat(before.Inventory, after.Inventory) {
		meet(item.Holder)
	}
	for _, holding := range holdings {
		meet(holding.Holder)
	}
	var characters []continuity.Character
	var patch continuity.Patch
	for _, holder := range holders {
		characters = append(characters, continuity.Character{ID: holder, Inventory: itemsOf(holder, before)})
		patch.CharacterUpdates = append(patch.CharacterUpdates, continuity.Update{CharacterID: holder, Inventory: itemsOf(holder, after)})
	}
	for _, holding := range holdings {
		if item := claimedItem(holding, after); item.Item != "" {
			patch.SummaryUpdate.MustStayTrue = append(patch.SummaryUpdate.MustStayTrue, continuity.Line(holderOf(holding.Holder), item))
		}
	}

	var refusals []reconcile.Diagnostic
	for _, issue := range continuity.Lint(characters, patch).Issues {
		message := fmt.Sprintf(`The writer's "holdings" differ from the record (%s). An item moves only if the plan moves it.`, issue.Message)
		refusals = append(refusals, reconcile.Diagnostic{Code: issue.Code, Message: message, Field: "holdings"})
	}
	return refusals
}

func holderOf(name string) string { return cmp.Or(state.Key(name), Protagonist) }

// itemsOf never returns nil, which in an update would keep the old items.
func itemsOf(holder string, snapshot state.Snapshot) []continuity.Item {
	items := []continuity.Item{}
	for _, entry := range snapshot.Inventory {
		if holderOf(entry.Holder) == holder {
			items = append(items, continuity.Item{Item: entry.Text, Status: entry.Status, Container: entry.Container})
		}
	}
	return items
}

// claimedItem is what a holding says of its item. Where the state is silent on the status or the
// container, the writer's word for it contradicts nothing, and is left out.
func claimedItem(holding Holding, snapshot state.Snapshot) continuity.Item {
	key := state.Key(holding.Item)
	if key == "" {
		return continuity.Item{}
	}
	item := continuity.Item{Item: holding.Item, Status: holding.Status, Container: holding.Container}
	for _, entry := range snapshot.Inventory {
		if state.Key(entry.ID) != key && state.Key(entry.Text) != key {
			continue
		}
		item.Item = entry.Text
		if entry.Status == "" {
			item.Status = ""
		}
		if entry.Container == "" {
			item.Container = ""
		}
		break
	}
	return item
}

// withProtagonistUnnamed stores the protagonist's items in one way only: with no holder.
func withProtagonistUnnamed(intents reconcile.Intents) reconcile.Intents {
	intents.Inventory.Move = slices.Clone(intents.Inventory.Move)
	for i, move := range intents.Inventory.Move {
		if holderOf(move.Holder) == Protagonist {
			intents.Inventory.Move[i].Holder = ""
		}
	}
	return intents
}
