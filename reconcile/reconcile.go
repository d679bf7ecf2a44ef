package reconcile

import (
	"fmt"

	"github.com/fabula-engine/fabula/evidence"
	"github.com/fabula-engine/fabula/state"
)

// Reconcile returns the deltas of a page, and a diagnostic for each intent that it refuses.
// Of the previous canon it needs only the facts that the plan's could duplicate by [state.Key].
func Reconcile(plan Plan, prose Prose, previous state.Snapshot) Result {
	r := check(&plan.StateIntents, &previous, prose)
	r.demandEvidence(prose)
	return r.result()
}

// CheckPlan applies every rule that needs no prose, so that a bad plan costs no writer: a plan
// that passes will pass [Reconcile] if the writer uses one anchor of each of its claims.
func CheckPlan(plan Plan, previous state.Snapshot) Result {
	r := check(&plan.StateIntents, &previous, Prose{})
	r.demandAnchors()
	return r.result()
}

// CheckEdit judges an author's own correction, which no prose has to show. It is [CheckPlan],
// save that it passes an entry with no anchors.
func CheckEdit(plan Plan, previous state.Snapshot) Result {
	return check(&plan.StateIntents, &previous, Prose{}).result()
}

// review is a plan on its way through the rules.
type review struct {
	previous *state.Snapshot
	location string
	cast     cast
	gate     *evidence.Gate
	intents  []*intent
	// claims backs the claims of every intent, in their order.
	claims      []Claim
	diagnostics []Diagnostic
	reported    map[Diagnostic]bool
}

func check(plan *Intents, previous *state.Snapshot, prose Prose) *review {
	r := &review{previous: previous, location: previous.CurrentLocation, cast: castOf(previous)}
	if plan.CurrentLocation != nil {
		r.location = tidy(*plan.CurrentLocation)
	}
	r.checkEntries(threats, entryDrafts(plan.Threats), nil)
	r.checkEntries(constraints, entryDrafts(plan.Constraints), nil)
	open := r.checkEntries(threads, threadDrafts(plan.Threads), nil)
	r.checkEntries(inventory, entryDrafts(plan.Inventory.EntryIntents), plan.Inventory.Move)
	r.checkEntries(health, entryDrafts(plan.Health), nil)
	r.checkEntries(characters, characterDrafts(plan.CharacterState), nil)
	r.checkCanon(worldCanon, additionDrafts(plan.Canon.WorldAdd, textEntries))
	r.checkCanon(characterCanon, additionDrafts(plan.Canon.CharacterAdd, factEntries))

	r.gate = evidence.NewGate(r.cast.names, r.languageSamples(prose)...)
	open.checkLikeThreads()
	r.makeClaims()
	return r
}

// refuse leaves an intent out of the deltas. A fault that the plan repeats is reported once.
func (r *review) refuse(i *intent, code, field, format string, args ...any) {
	i.refused = true
	diagnostic := Diagnostic{code, fmt.Sprintf(format, args...), field}
	if r.reported == nil {
		r.reported = map[Diagnostic]bool{}
	}
	if !r.reported[diagnostic] {
		r.reported[diagnostic] = true
		r.diagnostics = append(r.diagnostics, diagnostic)
	}
}

// written returns an entry as a plan would add it.
func written(entry state.Entry) string {
	if entry.ID == "" {
		return entry.Text
	}
	return entry.ID + ": " + entry.Text
}

// longestQuote, in characters, keeps a message short however long its entry is.
const longestQuote = 200

func clip(text string) string {
	characters := 0
	for at := range text {
		if characters++; characters > longestQuote {
			return text[:at] + "…"
		}
	}
	return text
}

// quote names an entry in a message.
func quote(entry state.Entry) string {
	entry.Text = clip(entry.Text)
	if entry.CharacterName != "" {
		return fmt.Sprintf("%q of %s", written(entry), entry.CharacterName)
	}
	return fmt.Sprintf("%q", written(entry))
}

func (a addition) String() string { return quote(a.Entry) }
