package story

import (
	"slices"
	"strings"

	"github.com/fabula-engine/fabula/reconcile"
	"github.com/fabula-engine/fabula/state"
)

// Section is one heading of the panel that shows what is true now.
type Section struct {
	Title string `json:"title"`
	// Category is empty for the place and for the protagonist's feelings.
	Category state.Category `json:"category,omitempty"`
	Lines    []Line         `json:"lines"`
}

// Line is one entry, in words.
type Line struct {
	Text string `json:"text"`
	// Detail is what else there is to say: an item's holder and container, a thread's urgency.
	Detail string `json:"detail,omitempty"`
	// Change is what this page did to the entry, if anything. A removed entry is listed, last.
	Change reconcile.Action `json:"change,omitempty"`
	Entry  state.Entry      `json:"entry"`
}

func (l Line) String() string {
	if l.Detail == "" {
		return l.Text
	}
	return l.Text + " (" + l.Detail + ")"
}

// Mark is one character for the line's change: a space where there is none.
func (l Line) Mark() string {
	switch l.Change {
	case reconcile.Added:
		return "+"
	case reconcile.Removed, Retracted:
		return "-"
	case reconcile.Moved:
		return "~"
	}
	return " "
}

// Panel lists what is true as the page ends, with its changes marked. Of canon it has only the
// page's own. Empty sections are left out.
func (p Page) Panel() []Section {
	var sections []Section
	add := func(title string, category state.Category, lines ...Line) {
		if len(lines) > 0 && lines[0].Text != "" {
			sections = append(sections, Section{Title: title, Category: category, Lines: lines})
		}
	}
	place := Line{Text: p.State.CurrentLocation, Entry: state.Entry{Text: p.State.CurrentLocation, Page: p.PlacePage}}
	if p.PlacePage == p.ID {
		place.Change = reconcile.Moved
	}
	add("Place", "", place)
	add("Threats", state.Threats, p.lines(state.Threats)...)
	add("Constraints", state.Constraints, p.lines(state.Constraints)...)
	add("Threads", state.Threads, p.lines(state.Threads)...)
	add("Items", state.Inventory, p.lines(state.Inventory)...)
	add("Health", state.Health, p.lines(state.Health)...)
	add("Characters", state.CharacterState, p.lines(state.CharacterState)...)
	add("Feeling", "", Line{Text: p.Affect.PrimaryEmotion, Detail: p.Affect.PrimaryCause})
	add("Canon", Canon, p.lines(Canon)...)
	return sections
}

func (p Page) lines(category state.Category) []Line {
	var lines []Line
	for _, entry := range p.State.Entries(category) {
		lines = append(lines, describe(category, entry))
	}
	for _, effect := range p.Effects {
		if effect.Category != category {
			continue
		}
		i := slices.IndexFunc(lines, func(line Line) bool { return line.Entry == effect.Entry && line.Change == "" })
		if i < 0 {
			i, lines = len(lines), append(lines, describe(category, effect.Entry))
		}
		lines[i].Change = effect.Action
	}
	return lines
}

func describe(category state.Category, entry state.Entry) Line {
	line := Line{Text: entry.Text, Entry: entry}
	if entry.CharacterName != "" {
		line.Text = entry.CharacterName + ": " + entry.Text
	}
	var details []string
	switch {
	case category == state.Threads && entry.Urgency == "HIGH":
		details = append(details, "urgent")
	case strings.EqualFold(entry.Holder, state.World):
		details = append(details, "not carried")
	case entry.Holder != "":
		details = append(details, "with "+entry.Holder)
	}
	details = append(details, entry.Status, strings.ReplaceAll(entry.Container, "_", " "))
	if entry.Pinned {
		details = append(details, "pinned")
	}
	line.Detail = strings.Join(slices.DeleteFunc(details, func(detail string) bool { return detail == "" }), ", ")
	return line
}

// newLocation is nil where the page did not move the protagonist.
func (p Page) newLocation() *string {
	for _, changes := range slices.Backward(p.Changes) {
		if changes.NewLocation != nil {
			return changes.NewLocation
		}
	}
	return nil
}
