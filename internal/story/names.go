package story

import (
	"cmp"
	"fmt"
	"maps"

	"github.com/fabula-engine/fabula/reconcile"
	"github.com/fabula-engine/fabula/state"
)

// entryNames finds an entry of any category by its id, or by a text that no other entry has.
type entryNames map[string]*namedEntry

type namedEntry struct {
	category state.Category
	id       string
}

func namesIn(snapshot state.Snapshot) entryNames {
	byID, names := entryNames{}, entryNames{}
	for _, category := range state.Categories() {
		for _, entry := range snapshot.Entries(category) {
			named, text := &namedEntry{category, entry.ID}, state.Key(entry.Text)
			byID[state.Key(entry.ID)] = named
			if _, shared := names[text]; shared {
				named = nil
			}
			names[text] = named
		}
	}
	maps.Copy(names, byID)
	return names
}

// find returns the entries that it can, and refuses the other names.
func (n entryNames) find(names []string, field string) (found []namedEntry, refusals []reconcile.Diagnostic) {
	for _, name := range names {
		if entry := cmp.Or(n[state.Key(name)], n[state.Key(state.RemovalID(name))]); entry != nil {
			found = append(found, *entry)
		} else {
			message := fmt.Sprintf("there is no one entry %.200q to %s; give its id", name, field)
			refusals = append(refusals, reconcile.Diagnostic{Code: reconcile.CodeUnknownStateID, Message: message, Field: field})
		}
	}
	return found, refusals
}

// ids is find for those who need no category.
func (n entryNames) ids(names []string, field string) (ids []string, refusals []reconcile.Diagnostic) {
	found, refusals := n.find(names, field)
	for _, entry := range found {
		ids = append(ids, entry.id)
	}
	return ids, refusals
}

// resolve returns an edit's intents with its removals, and with an id in each move of an item that
// is already there.
func (n entryNames) resolve(edit Edit) (reconcile.Intents, []reconcile.Diagnostic) {
	intents := withProtagonistUnnamed(edit.Intents)
	removed, refusals := n.find(edit.Remove, "remove")
	for _, entry := range removed {
		Remove(&intents, entry.category, entry.id)
	}
	added := map[string]bool{}
	for _, text := range intents.Inventory.Add {
		added[state.Key(text)] = true
	}
	for _, replacement := range intents.Inventory.Replace {
		added[state.Key(replacement.AddText)] = true
	}
	for i, move := range intents.Inventory.Move {
		if key := state.Key(move.Item); n[key] != nil && n[key].category == state.Inventory && !added[key] {
			intents.Inventory.Move[i].Item = n[key].id
		}
	}
	return intents, refusals
}
