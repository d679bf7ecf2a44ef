package story

import (
	"maps"
	"slices"

	"github.com/fabula-engine/fabula/reconcile"
	"github.com/fabula-engine/fabula/state"
)

// Canon is the category of an [Effect] on a canon fact.
const Canon state.Category = "canon"

// Retracted is the action of an [Effect] by which the author took a fact out of canon.
const Retracted reconcile.Action = "retracted"

// Effect is what a page did to one entry or fact.
type Effect struct {
	Action   reconcile.Action `json:"action"`
	Category state.Category   `json:"category"`
	Entry    state.Entry      `json:"entry"`
	// From is a moved item's former holder.
	From string `json:"from,omitempty"`
	// Sentence is the page's own sentence that showed it, from the narrative or else the summary.
	// An imported or corrected entry may have none.
	Sentence string `json:"sentence,omitempty"`
}

// entryEffects compares two states. An entry with no page yet is new.
func entryEffects(before, after state.Snapshot) []Effect {
	type identity struct {
		id, text string
		page     int
	}
	identify := func(entry state.Entry) identity { return identity{entry.ID, entry.Text, entry.Page} }

	var effects []Effect
	for _, category := range state.Categories() {
		gone := map[identity]state.Entry{}
		for _, entry := range before.Entries(category) {
			gone[identify(entry)] = entry
		}
		for _, entry := range after.Entries(category) {
			old, kept := gone[identify(entry)]
			delete(gone, identify(entry))
			switch {
			case entry.Page == 0:
				effects = append(effects, Effect{Action: reconcile.Added, Category: category, Entry: entry})
			case kept && (old.Holder != entry.Holder || old.Status != entry.Status || old.Container != entry.Container):
				effects = append(effects, Effect{Action: reconcile.Moved, Category: category, Entry: entry, From: old.Holder})
			}
		}
		for _, entry := range before.Entries(category) {
			if _, removed := gone[identify(entry)]; removed {
				effects = append(effects, Effect{Action: reconcile.Removed, Category: category, Entry: entry})
			}
		}
	}
	return effects
}

// canonEffects lists a page's retractions, then the facts that it added and did not retract.
func canonEffects(after state.Snapshot, steps []state.Changes) []Effect {
	var effects []Effect
	add := func(action reconcile.Action, facts []state.Fact) {
		for _, fact := range facts {
			entry := state.Entry{Text: fact.Text, CharacterName: fact.CharacterName}
			effects = append(effects, Effect{Action: action, Category: Canon, Entry: entry})
		}
	}
	for _, changes := range steps {
		add(Retracted, changes.CanonRetracted)
	}
	add(reconcile.Added, canonOf(after))
	return effects
}

func canonOf(snapshot state.Snapshot) []state.Fact {
	var facts []state.Fact
	for _, text := range snapshot.Canon {
		facts = append(facts, state.Fact{Text: text})
	}
	for _, name := range slices.Sorted(maps.Keys(snapshot.CharacterCanon)) {
		for _, text := range snapshot.CharacterCanon[name] {
			facts = append(facts, state.Fact{CharacterName: name, Text: text})
		}
	}
	return facts
}

func since(parent Page, after state.Snapshot, effects []Effect) map[string]int {
	depths := map[string]int{}
	for _, category := range state.Categories() {
		for _, entry := range after.Entries(category) {
			depths[entry.ID] = parent.Since[entry.ID]
		}
	}
	for _, effect := range effects {
		if effect.Category != Canon && effect.Action != reconcile.Removed {
			depths[effect.Entry.ID] = parent.Depth + 1
		}
	}
	return depths
}
