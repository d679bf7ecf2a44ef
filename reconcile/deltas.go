package reconcile

import (
	"slices"

	"github.com/fabula-engine/fabula/state"
)

func stands(i *intent) bool { return !i.refused }

// dropDependants leaves out what needed a refused intent, so that the deltas always fit the state.
// The refusal that it depends on is its diagnostic.
func (r *review) dropDependants() {
	fallen := slices.DeleteFunc(slices.Clone(r.intents), stands)
	for n := 0; n < len(fallen); n++ {
		for _, i := range fallen[n].dependants {
			if i.spare--; i.spare < 0 && !i.refused {
				i.refused, fallen = true, append(fallen, i)
			}
		}
	}
}

func (r *review) result() Result {
	r.dropDependants()
	result := Result{
		CurrentLocation: r.location,
		Deltas: state.Deltas{
			ThreatsAdded: []string{}, ThreatsRemoved: []string{},
			ConstraintsAdded: []string{}, ConstraintsRemoved: []string{},
			ThreadsAdded: []state.Thread{}, ThreadsResolved: []string{},
			InventoryAdded: []string{}, InventoryRemoved: []string{}, ItemsMoved: []state.Move{},
			HealthAdded: []string{}, HealthRemoved: []string{},
			CharacterStateChangesAdded: []state.CharacterStates{}, CharacterStateChangesRemoved: []string{},
			NewCanonFacts: []string{}, NewCharacterCanonFacts: map[string][]string{},
		},
		Diagnostics: append([]Diagnostic{}, r.diagnostics...),
		Claims:      make([]Claim, 0, len(r.claims)),
	}
	// Two replacements may have one new side, which is recorded once.
	type side struct {
		kind *kind
		identity
	}
	recorded := map[side]bool{}
	for _, i := range r.intents {
		if i.refused {
			continue
		}
		if item := i.moved; item != nil {
			result.ItemsMoved = append(result.ItemsMoved, state.Move{Item: i.id, Holder: item.Holder, Status: item.Status, Container: item.Container})
			result.Claims = append(result.Claims, i.claims...)
			continue
		}
		if i.removes() {
			result.remove(i.kind, i.id)
			result.Claims = append(result.Claims, i.claims[:len(i.stored)]...)
		}
		for n, a := range i.added {
			if i.replace {
				if recorded[side{i.kind, a.identity}] {
					continue
				}
				recorded[side{i.kind, a.identity}] = true
			}
			result.add(i.kind, a.Entry)
			result.Claims = append(result.Claims, i.claims[len(i.stored)+n])
		}
	}
	result.CharacterStateChangesAdded = byCharacter(result.CharacterStateChangesAdded)
	return result
}

// byCharacter gathers each character's states, in the order in which the characters first come.
func byCharacter(added []state.CharacterStates) []state.CharacterStates {
	gathered, places := added[:0], map[string]int{}
	for _, character := range added {
		if at, seen := places[character.CharacterName]; seen {
			gathered[at].States = append(gathered[at].States, character.States...)
		} else {
			places[character.CharacterName] = len(gathered)
			gathered = append(gathered, character)
		}
	}
	return gathered
}

func (r *Result) remove(k *kind, id string) {
	switch k {
	case threats:
		r.ThreatsRemoved = append(r.ThreatsRemoved, id)
	case constraints:
		r.ConstraintsRemoved = append(r.ConstraintsRemoved, id)
	case threads:
		r.ThreadsResolved = append(r.ThreadsResolved, id)
	case inventory:
		r.InventoryRemoved = append(r.InventoryRemoved, id)
	case health:
		r.HealthRemoved = append(r.HealthRemoved, id)
	case characters:
		r.CharacterStateChangesRemoved = append(r.CharacterStateChangesRemoved, id)
	}
}

func (r *Result) add(k *kind, entry state.Entry) {
	text, name := written(entry), entry.CharacterName
	switch k {
	case threats:
		r.ThreatsAdded = append(r.ThreatsAdded, text)
	case constraints:
		r.ConstraintsAdded = append(r.ConstraintsAdded, text)
	case threads:
		r.ThreadsAdded = append(r.ThreadsAdded, state.Thread{Text: text, ThreadType: entry.ThreadType, Urgency: entry.Urgency})
	case inventory:
		r.InventoryAdded = append(r.InventoryAdded, text)
	case health:
		r.HealthAdded = append(r.HealthAdded, text)
	case characters:
		r.CharacterStateChangesAdded = append(r.CharacterStateChangesAdded, state.CharacterStates{CharacterName: name, States: []string{text}})
	case worldCanon:
		r.NewCanonFacts = append(r.NewCanonFacts, text)
	case characterCanon:
		r.NewCharacterCanonFacts[name] = append(r.NewCharacterCanonFacts[name], text)
	}
}
