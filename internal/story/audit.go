package story

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/fabula-engine/fabula/state"
)

// AuditReport says whether every page's state follows from its parent's.
type AuditReport struct {
	StoryID     string       `json:"storyId"`
	Pages       int          `json:"pages"`
	Differences []Difference `json:"differences"`
}

// Difference is one way in which a page is not what its changes give.
type Difference struct {
	PageID  int    `json:"pageId"`
	Message string `json:"message"`
}

// Audit applies every page's stored changes to its parent's state, and compares the stored state.
// It never reruns the evidence gate, so a later version's gate cannot fail an older story.
func (e *Engine) Audit(ctx context.Context, storyID string) (AuditReport, error) {
	story, err := e.Story(ctx, storyID)
	if err != nil {
		return AuditReport{}, err
	}
	report := AuditReport{StoryID: storyID, Differences: []Difference{}}
	var last, parent Page
	for page, err := range e.Pages(ctx, storyID) {
		switch {
		case err != nil:
		case page.ParentID == 0:
			parent = Page{}
		case page.ParentID == last.ID:
			parent = last
		case page.ParentID != parent.ID:
			parent, err = e.Page(ctx, storyID, page.ParentID)
		}
		if err != nil {
			return AuditReport{}, err
		}
		for _, message := range page.differences(parent) {
			report.Differences = append(report.Differences, Difference{page.ID, message})
		}
		last = page
		report.Pages++
	}
	if report.Pages < story.PageCount {
		message := fmt.Sprintf("the story should have %d pages, and has %d", story.PageCount, report.Pages)
		report.Differences = append(report.Differences, Difference{Message: message})
	}
	return report, nil
}

func (p Page) differences(parent Page) []string {
	applied, _ := applyAll(parent.State, p.Changes)
	want := withOrigin(applied, p.ID)
	var messages []string
	differ := func(what string, stored, wanted any) {
		messages = append(messages, fmt.Sprintf("%s is stored as %+v, but the changes give %+v", what, stored, wanted))
	}
	if p.Depth != parent.Depth+1 {
		differ("depth", p.Depth, parent.Depth+1)
	}
	if p.AfterRetraction != p.followsRetraction(parent) {
		differ("whether canon was retracted", p.AfterRetraction, !p.AfterRetraction)
	}
	if p.State.CurrentLocation != want.CurrentLocation {
		differ("the location", p.State.CurrentLocation, want.CurrentLocation)
	}
	for _, category := range state.Categories() {
		if stored, wanted := p.State.Entries(category), want.Entries(category); !slices.Equal(stored, wanted) {
			differ(string(category), stored, wanted)
		}
	}
	if !maps.Equal(p.State.LastNumbers, want.LastNumbers) {
		differ("the last ids", p.State.LastNumbers, want.LastNumbers)
	}
	var added []state.Fact
	for _, memory := range p.Memories() {
		if memory.Kind == MemoryCanon {
			added = append(added, memory.fact())
		}
	}
	if wanted := canonOf(want); !slices.Equal(added, wanted) {
		differ("new canon", added, wanted)
	}
	if parent.ID != 0 && (p.ChoiceIndex < 0 || p.ChoiceIndex >= len(parent.Choices)) {
		messages = append(messages, fmt.Sprintf("it follows choice %d of page %d, which has no such choice", p.ChoiceIndex, parent.ID))
	}
	return messages
}
