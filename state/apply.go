package state

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Warning tells of a change that [Apply] skipped, or had to repair.
type Warning struct {
	// Field is the JSON key of the list in [Changes] that held the change.
	Field   string `json:"field"`
	Message string `json:"message"`
}

// Apply returns the snapshot that follows from the changes: removals and retractions first, then
// additions, moves, pins and unpins. The result shares no list or map with the arguments.
//
// Apply refuses nothing. It drops blank entries in silence, skips with a warning what it cannot
// read or find, and keeps both of two entries with one tag; a removal of that tag takes both.
func Apply(previous Snapshot, changes Changes) (Snapshot, []Warning) {
	s := step{next: previous.clone()}
	if changes.NewLocation != nil {
		s.next.CurrentLocation = *changes.NewLocation
	}
	s.noteNumbers()

	s.remove(Threats, "threatsRemoved", changes.ThreatsRemoved)
	s.remove(Constraints, "constraintsRemoved", changes.ConstraintsRemoved)
	s.remove(Threads, "threadsResolved", changes.ThreadsResolved)
	s.remove(Inventory, "inventoryRemoved", changes.InventoryRemoved)
	s.remove(Health, "healthRemoved", changes.HealthRemoved)
	s.remove(CharacterState, "characterStateChangesRemoved", changes.CharacterStateChangesRemoved)
	s.retract(changes.CanonRetracted)

	oldItems := len(s.next.Inventory)
	s.add(changes.Deltas)
	s.addCanon(changes.NewCanonFacts, changes.NewCharacterCanonFacts)
	s.move(changes.ItemsMoved, oldItems)
	s.pin("pinned", changes.Pinned, true)
	s.pin("unpinned", changes.Unpinned, false)
	return s.next, s.warnings
}

// step is a snapshot on its way to being the next one.
type step struct {
	next     Snapshot
	warnings []Warning
}

func (s *step) warn(field, format string, args ...any) {
	s.warnings = append(s.warnings, Warning{field, fmt.Sprintf(format, args...)})
}

func (s Snapshot) clone() Snapshot {
	clone := s
	for _, category := range Categories() {
		*clone.list(category) = slices.Clone(s.Entries(category))
	}
	clone.Canon = slices.Clone(s.Canon)
	clone.CharacterCanon = maps.Clone(s.CharacterCanon)
	for name, facts := range clone.CharacterCanon {
		clone.CharacterCanon[name] = slices.Clone(facts)
	}
	clone.LastNumbers = maps.Clone(s.LastNumbers)
	return clone
}

// positions gives, for each key, the places in a list of the entries that have it.
func positions(entries []Entry, field func(Entry) string) map[string][]int {
	places := make(map[string][]int, len(entries))
	for at, entry := range entries {
		if key := Key(field(entry)); key != "" {
			places[key] = append(places[key], at)
		}
	}
	return places
}

func entryID(entry Entry) string   { return entry.ID }
func entryText(entry Entry) string { return entry.Text }

func (s *step) remove(category Category, field string, removals []string) {
	if len(removals) == 0 {
		return
	}
	list := s.next.list(category)
	left, gone := positions(*list, entryID), map[string]bool{}
	take := func(id string) (found bool) {
		key := Key(id)
		if found = left[key] != nil && !gone[key]; found {
			gone[key] = true
		}
		return found
	}
	for _, removal := range removals {
		if isBlank(removal) || take(removal) {
			continue
		}
		if id := RemovalID(removal); take(id) {
			s.warn(field, "%q has a description; its id %s was used", removal, id)
		} else {
			s.warn(field, "%q is not in the %s; skipped", removal, category)
		}
	}
	*list = slices.DeleteFunc(*list, func(entry Entry) bool { return gone[Key(entry.ID)] })
}

func (s *step) add(deltas Deltas) {
	for _, text := range deltas.ThreatsAdded {
		s.addTagged(Threats, "threatsAdded", Entry{Text: text})
	}
	for _, text := range deltas.ConstraintsAdded {
		s.addTagged(Constraints, "constraintsAdded", Entry{Text: text})
	}
	for _, thread := range deltas.ThreadsAdded {
		s.addTagged(Threads, "threadsAdded", Entry{Text: thread.Text, ThreadType: thread.ThreadType, Urgency: thread.Urgency})
	}
	for _, text := range deltas.InventoryAdded {
		s.addNumbered(Inventory, Entry{Text: text})
	}
	for _, text := range deltas.HealthAdded {
		s.addNumbered(Health, Entry{Text: text})
	}
	for _, character := range deltas.CharacterStateChangesAdded {
		name := strings.TrimSpace(character.CharacterName)
		for _, text := range character.States {
			if name != "" {
				s.addNumbered(CharacterState, Entry{Text: text, CharacterName: name})
			} else if !isBlank(text) {
				s.warn("characterStateChangesAdded", "%q names no character; skipped", text)
			}
		}
	}
}

func (s *step) addTagged(category Category, field string, entry Entry) {
	if isBlank(entry.Text) {
		return
	}
	tagged, _ := ParseTagged(entry.Text)
	if of, _ := TagCategory(tagged.Prefix); of != category {
		s.warn(field, "%q is not \"TAG: description\" with a tag for %s; skipped", entry.Text, category)
		return
	}
	entry.ID, entry.Text = tagged.Prefix, tagged.Description
	list := s.next.list(category)
	*list = append(*list, entry)
}

func (s *step) addNumbered(category Category, entry Entry) {
	if entry.Text = strings.TrimSpace(entry.Text); entry.Text == "" {
		return
	}
	number := s.next.LastNumbers[category] + 1
	s.noteNumber(category, number)
	entry.ID = idPrefix(category) + strconv.Itoa(number)
	list := s.next.list(category)
	*list = append(*list, entry)
}

// noteNumbers raises LastNumbers to the ids present, which a snapshot made by hand may exceed.
func (s *step) noteNumbers() {
	for _, category := range []Category{Inventory, Health, CharacterState} {
		for _, entry := range s.next.Entries(category) {
			digits, numbered := strings.CutPrefix(Key(entry.ID), idPrefix(category))
			if number, err := strconv.ParseInt(digits, 10, strconv.IntSize-1); numbered && err == nil {
				s.noteNumber(category, int(number))
			}
		}
	}
}

func (s *step) noteNumber(category Category, number int) {
	if number <= s.next.LastNumbers[category] {
		return
	}
	if s.next.LastNumbers == nil {
		s.next.LastNumbers = map[Category]int{}
	}
	s.next.LastNumbers[category] = number
}

func idPrefix(category Category) string {
	switch category {
	case Inventory:
		return "inv-"
	case Health:
		return "hp-"
	default:
		return "cs-"
	}
}

// move finds an item by an old id, else by the text of a new item, else by a new id.
func (s *step) move(moves []Move, oldItems int) {
	if len(moves) == 0 {
		return
	}
	old, added := s.next.Inventory[:oldItems], s.next.Inventory[oldItems:]
	oldIDs, newTexts, newIDs := positions(old, entryID), positions(added, entryText), positions(added, entryID)
	for _, move := range moves {
		key := Key(move.Item)
		if key != "" && !place(old, oldIDs[key], move) && !place(added, newTexts[key], move) && !place(added, newIDs[key], move) {
			s.warn("itemsMoved", "%q is not in the inventory; skipped", move.Item)
		}
	}
}

// place moves the first of the items at these places, if there is one.
func place(items []Entry, places []int, move Move) (found bool) {
	if len(places) == 0 {
		return false
	}
	item := &items[places[0]]
	item.Holder, item.Status, item.Container = move.Holder, move.Status, move.Container
	return true
}

func (s *step) pin(field string, ids []string, pinned bool) {
	if len(ids) == 0 {
		return
	}
	found := map[string]bool{}
	for _, id := range ids {
		if !isBlank(id) {
			found[Key(id)] = false
		}
	}
	for _, category := range Categories() {
		entries := s.next.Entries(category)
		for i := range entries {
			key := Key(entries[i].ID)
			if _, wanted := found[key]; wanted {
				entries[i].Pinned, found[key] = pinned, true
			}
		}
	}
	for _, id := range ids {
		if !isBlank(id) && !found[Key(id)] {
			s.warn(field, "no entry has the id %q; skipped", id)
		}
	}
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }
