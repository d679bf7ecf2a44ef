package story

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/fabula-engine/fabula/internal/plain"
	"github.com/fabula-engine/fabula/reconcile"
	"github.com/fabula-engine/fabula/state"
)

// Edit is an author's correction of a page. Its ids are those of the page's own state.
type Edit struct {
	// Narrative and Summary, unless nil, replace the page's.
	Narrative *string `json:"narrative,omitempty"`
	Summary   *string `json:"sceneSummary,omitempty"`
	// Intents go through every rule of the reconciler but the evidence gate.
	Intents reconcile.Intents `json:"stateIntents,omitzero"`
	// Unpin applies before the intents, and Pin after them.
	Pin   []string `json:"pin,omitempty"`
	Unpin []string `json:"unpin,omitempty"`
	// Retract takes facts or lore out of canon, on this branch.
	Retract []state.Fact `json:"retract,omitempty"`
	// Outline, unless nil, replaces the acts and beats that are still to come.
	Outline *Outline `json:"outline,omitempty"`
}

// Edit makes a corrected sibling of a page, and points the page's choice at it. It calls no model.
// An edit that breaks a rule is a [RefusedError].
func (e *Engine) Edit(ctx context.Context, storyID string, pageID int, edit Edit) (Page, error) {
	_, old, parent, err := e.family(ctx, storyID, pageID)
	if err != nil {
		return Page{}, err
	}
	corrections, err := e.corrections(ctx, old, edit)
	if err != nil {
		return Page{}, err
	}
	page, err := e.rewritten(ctx, old, edit)
	if err != nil {
		return Page{}, err
	}
	if len(corrections) == 0 && edit.Outline == nil && page.Narrative == old.Narrative && page.Summary == old.Summary {
		return Page{}, Invalid("the edit changes nothing")
	}
	page.Changes = append(slices.Clone(old.Changes), corrections...)
	page, _ = page.Following(parent) // only an imported page's own changes can warn, as they did then
	findEvidence(page, old.Effects)
	page, _, err = e.store.Commit(ctx, Commit{Page: page, Relink: true})
	return page, err
}

// rewritten returns a copy of a page with the edit's prose and outline, and no links.
func (e *Engine) rewritten(ctx context.Context, old Page, edit Edit) (Page, error) {
	page := old
	page.ID, page.Maker, page.CreatedAt, page.Choices = 0, ByAuthor, now(), old.WrittenChoices()
	if edit.Narrative != nil {
		page.Narrative = strings.TrimSpace(plain.Text(*edit.Narrative))
	}
	if edit.Summary != nil {
		page.Summary = plain.Line(*edit.Summary)
		// A page that ended a beat or an act has the last word in the summary of that.
		if earlier, ended := strings.CutSuffix(old.ActSummary, old.Summary); ended && old.ActSummary != "" {
			page.ActSummary = earlier + page.Summary
		}
		if beats := old.Progress.BeatSummaries; len(beats) > 0 && beats[len(beats)-1] == old.Summary {
			page.Progress.BeatSummaries = append(slices.Clone(beats[:len(beats)-1]), page.Summary)
		}
	}
	if edit.Outline != nil {
		current, err := e.Outline(ctx, old)
		if err != nil {
			return Page{}, err
		}
		outline := edit.Outline.tidy()
		if count := outline.BeatCount(); count == 0 || count > maxChanges {
			return Page{}, Invalid("an outline needs from 1 to %d beats with a description, not %d", maxChanges, count)
		}
		current.Acts = outline.Acts
		if outline.Theme != "" {
			current.Theme = outline.Theme
		}
		page.Outline, page.Progress = &current, Progress{BeatSummaries: page.Progress.BeatSummaries}
	}
	return page, page.validateProse()
}

// corrections turns an edit into steps from the page's state, or refuses it.
func (e *Engine) corrections(ctx context.Context, page Page, edit Edit) ([]state.Changes, error) {
	if count := len(edit.Pin) + len(edit.Unpin) + len(edit.Retract); count > maxChanges {
		return nil, Invalid("the edit pins or retracts %d things; the limit is %d", count, maxChanges)
	}
	var steps []state.Changes
	retracted, refusals, err := e.retractions(ctx, page, edit.Retract)
	if err != nil {
		return nil, err
	}
	unpinned, unknown := storedIDs(page.State, edit.Unpin, "unpin")
	refusals = append(refusals, unknown...)
	if len(unpinned)+len(retracted) > 0 {
		steps = append(steps, state.Changes{Unpinned: unpinned, CanonRetracted: retracted})
	}

	intents := withProtagonistUnnamed(edit.Intents)
	snapshot, err := e.withCanon(ctx, page, intents.Canon, Scene{})
	if err != nil {
		return nil, err
	}
	snapshot, _ = applyAll(snapshot, steps)
	result := reconcile.CheckEdit(reconcile.Plan{StateIntents: intents}, snapshot)
	refusals = append(refusals, result.Diagnostics...)
	if len(result.Claims) > maxChanges {
		return nil, Invalid("the edit makes %d changes; the limit is %d", len(result.Claims), maxChanges)
	}
	if err := validateEntries(result); err != nil {
		return nil, err
	}
	if changes := changesFrom(result, snapshot); len(result.Claims) > 0 || changes.NewLocation != nil {
		steps = append(steps, changes)
		snapshot, _ = state.Apply(snapshot, changes)
	}

	pinned, unknown := storedIDs(snapshot, edit.Pin, "pin")
	if refusals = append(refusals, unknown...); len(refusals) > 0 {
		return nil, &RefusedError{Code: CodeEditRefused, Diagnostics: refusals}
	}
	if len(pinned) > 0 {
		steps = append(steps, state.Changes{Pinned: pinned})
	}
	return steps, nil
}

// validateEntries keeps out what would overflow every later prompt, or is not text.
func validateEntries(result reconcile.Result) error {
	texts := []string{result.CurrentLocation}
	for _, claim := range result.Claims {
		if entry := claim.Entry; claim.Action != reconcile.Removed {
			texts = append(texts, entry.ID+entry.CharacterName+entry.Text+entry.Holder+entry.Status+entry.Container)
		}
	}
	for _, text := range texts {
		if err := within("an entry", text, MaxLineLength); err != nil {
			return err
		}
		if plain.Text(text) != text {
			return Invalid("the entry %.60q has a control character in it", text)
		}
	}
	return nil
}

// retractions returns the facts in their stored spelling.
func (e *Engine) retractions(ctx context.Context, page Page, facts []state.Fact) ([]state.Fact, []reconcile.Diagnostic, error) {
	known, err := e.known(ctx, page, facts)
	var stored []state.Fact
	var refusals []reconcile.Diagnostic
	for _, fact := range facts {
		i := slices.IndexFunc(known, func(memory Memory) bool { return factKey(memory.fact()) == factKey(fact) })
		if i < 0 {
			message := fmt.Sprintf("%q is not canon on this branch; give the fact's whole text, and its character if it has one", fact.Text)
			refusals = append(refusals, reconcile.Diagnostic{Code: reconcile.CodeUnknownStateID, Message: message, Field: "retract"})
		} else if !slices.Contains(stored, known[i].fact()) {
			stored = append(stored, known[i].fact())
		}
	}
	return stored, refusals, err
}

// storedIDs returns ids in their stored spelling.
func storedIDs(snapshot state.Snapshot, ids []string, field string) (stored []string, refusals []reconcile.Diagnostic) {
	for _, id := range ids {
		if _, entry, found := FindEntry(snapshot, id); found {
			stored = append(stored, entry.ID)
		} else {
			message := fmt.Sprintf("there is no entry %q to %s", id, field)
			refusals = append(refusals, reconcile.Diagnostic{Code: reconcile.CodeUnknownStateID, Message: message, Field: field})
		}
	}
	return stored, refusals
}

// FindEntry looks an id up in every category.
func FindEntry(snapshot state.Snapshot, id string) (state.Category, state.Entry, bool) {
	for _, category := range state.Categories() {
		for _, entry := range snapshot.Entries(category) {
			if state.Key(entry.ID) == state.Key(id) {
				return category, entry, true
			}
		}
	}
	return "", state.Entry{}, false
}
