package story

import (
	"cmp"
	"encoding/json"
	"slices"
	"time"

	"github.com/fabula-engine/fabula/state"
)

// Maker says where a page came from: the name of the model that wrote it, [Offline], or one of these.
const (
	ByAuthor = "author"
	ByImport = "import"
)

// Page is one scene, and all that is true as it ends. This is its stored and exported form;
// [PageJSON] is the form that programs are given. What both have, has the same key in both.
type Page struct {
	StoryID string `json:"-"`
	ID      int    `json:"id"`
	// ParentID is 0 for an opening page.
	ParentID int `json:"parentPageId,omitempty"`
	// ChoiceIndex and Action are the parent's choice that led here.
	ChoiceIndex int    `json:"parentChoiceIndex,omitempty"`
	Action      string `json:"action,omitempty"`
	// Depth is 1 for an opening page.
	Depth int    `json:"depth"`
	Maker string `json:"maker"`
	Note  string `json:"note,omitempty"`

	Narrative string   `json:"narrativeText,omitempty"`
	Summary   string   `json:"sceneSummary,omitempty"`
	Affect    Affect   `json:"protagonistAffect,omitzero"`
	Choices   []Choice `json:"choices,omitempty"`
	IsEnding  bool     `json:"isEnding,omitempty"`

	// Changes lead, in order, from the parent's state to this page's. The first are the plan's;
	// any others are the author's corrections.
	Changes []state.Changes `json:"changes,omitempty"`
	// State has no canon, which only grows: see [Engine.Canon].
	State state.Snapshot `json:"state"`
	// Effects are the sum of Changes, entry by entry, with the evidence.
	Effects []Effect `json:"effects,omitempty"`
	// PlacePage is the page that brought the protagonist to the current location.
	PlacePage int `json:"locationPageId,omitempty"`
	// AfterRetraction says that canon has been retracted on this branch, which is rare.
	AfterRetraction bool `json:"afterRetraction,omitempty"`
	// Since has the depth at which each entry was added or last moved.
	Since map[string]int `json:"sinceDepth,omitempty"`

	// Outline is set only where this page wrote or rewrote it: see [Engine.Outline].
	Outline  *Outline `json:"outline,omitempty"`
	Progress Progress `json:"progress,omitzero"`
	// ActSummary is set on the page that finishes an act.
	ActSummary string `json:"actSummary,omitempty"`
	Memo       string `json:"memo,omitempty"`
	// Foreign is what another program's format said of an imported page and fabula has no use
	// for. An export to that format gives it back.
	Foreign json.RawMessage `json:"foreign,omitempty"`

	CreatedAt time.Time `json:"createdAt"`
}

// Choice is a way on from a page.
type Choice struct {
	Text string `json:"text"`
	// NextPageID is 0 until the choice is taken.
	NextPageID int `json:"nextPageId,omitempty"`
	// Typed marks a player's own action. These follow the written choices.
	Typed bool `json:"typed,omitempty"`
}

// Affect is how the protagonist feels as a page ends.
type Affect struct {
	PrimaryEmotion     string    `json:"primaryEmotion"`
	PrimaryIntensity   string    `json:"primaryIntensity"`
	PrimaryCause       string    `json:"primaryCause"`
	SecondaryEmotions  []Emotion `json:"secondaryEmotions"`
	DominantMotivation string    `json:"dominantMotivation"`
}

// Emotion is a feeling and its cause.
type Emotion struct {
	Emotion string `json:"emotion"`
	Cause   string `json:"cause"`
}

// Numbered returns the page with its id, which becomes the origin of the entries that it added.
func (p Page) Numbered(id int) Page {
	p.ID = id
	p.State = withOrigin(p.State, id)
	p.PlacePage = cmp.Or(p.PlacePage, id)
	p.Effects = slices.Clone(p.Effects)
	for i := range p.Effects {
		if entry := &p.Effects[i].Entry; entry.Page == 0 && p.Effects[i].Action != Retracted {
			entry.Page = id
		}
	}
	return p
}

// withOrigin marks the entries that have no page yet. Apply made those lists for this snapshot alone.
func withOrigin(snapshot state.Snapshot, page int) state.Snapshot {
	for _, category := range state.Categories() {
		entries := snapshot.Entries(category)
		for i := range entries {
			if entries[i].Page == 0 {
				entries[i].Page = page
			}
		}
	}
	return snapshot
}

// Following returns the page with all that follows from its parent and its Changes: its depth,
// state and effects. An opening follows the zero Page. It is as lenient as [state.Apply].
func (p Page) Following(parent Page) (Page, []state.Warning) {
	next, warnings := applyAll(parent.State, p.Changes)
	p.ParentID, p.Depth = parent.ID, parent.Depth+1
	p.Effects = append(entryEffects(parent.State, next), canonEffects(next, p.Changes)...)
	p.AfterRetraction = p.followsRetraction(parent)
	p.Since = since(parent, next, p.Effects)
	p.State, p.PlacePage = withoutCanon(next), 0
	if next.CurrentLocation == parent.State.CurrentLocation {
		p.PlacePage = parent.PlacePage
	}
	return p, warnings
}

func (p Page) followsRetraction(parent Page) bool {
	return parent.AfterRetraction || slices.ContainsFunc(p.Changes, func(step state.Changes) bool { return len(step.CanonRetracted) > 0 })
}

func applyAll(snapshot state.Snapshot, steps []state.Changes) (state.Snapshot, []state.Warning) {
	var all []state.Warning
	for _, changes := range steps {
		// Canon of earlier pages is not in the snapshot; retracting it is a matter for memory.
		changes.CanonRetracted = slices.DeleteFunc(slices.Clone(changes.CanonRetracted), func(fact state.Fact) bool {
			return !slices.ContainsFunc(canonOf(snapshot), func(held state.Fact) bool { return factKey(held) == factKey(fact) })
		})
		var warnings []state.Warning
		snapshot, warnings = state.Apply(snapshot, changes)
		all = append(all, warnings...)
	}
	return snapshot, all
}

func withoutCanon(snapshot state.Snapshot) state.Snapshot {
	snapshot.Canon, snapshot.CharacterCanon = nil, nil
	return snapshot
}

// WrittenChoices are the choices that the page was made with: none typed, and none linked.
func (p Page) WrittenChoices() []Choice {
	var choices []Choice
	for _, choice := range p.Choices {
		if !choice.Typed {
			choices = append(choices, Choice{Text: choice.Text})
		}
	}
	return choices
}

// outlinePage is the id of the page whose outline is in force here, or 0 if there is none.
func (p Page) outlinePage() int {
	if p.Outline != nil {
		return p.ID
	}
	return p.Progress.OutlinePage
}
