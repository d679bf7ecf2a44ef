package story

import (
	"context"
	"strings"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/sentences"

	"github.com/fabula-engine/fabula/state"
)

// How much of the last two scenes a teller sees, in characters.
const (
	previousSceneLength   = 2000
	sceneBeforeLastLength = 1000
)

// staleAfter is how many pages an entry may stand untouched before the planner is asked about it.
const staleAfter = 15

func (e *Engine) scene(ctx context.Context, request request) (Scene, error) {
	story, parent := request.story, request.parent
	scene := Scene{
		Premise:       story.Premise,
		Settings:      story.Settings.With(request.options.Settings),
		Depth:         parent.Depth + 1,
		Action:        request.action,
		Note:          request.options.Note,
		BeatDue:       parent.Progress.PagesInBeat >= pagesPerBeat-1,
		Endless:       request.options.endless,
		State:         parent.State,
		Affect:        parent.Affect,
		Stale:         staleIDs(parent),
		PreviousScene: lastSentences(parent.Narrative, previousSceneLength),
		Memo:          parent.Memo,
	}
	if err := scene.Settings.Validate(); err != nil {
		return Scene{}, err
	}
	if err := within("the note", scene.Note, MaxLineLength); err != nil {
		return Scene{}, err
	}
	for i, choice := range parent.Choices {
		if !choice.Typed && i != request.index {
			scene.Passed = append(scene.Passed, choice.Text)
		}
	}
	if request.again {
		scene.Variant = story.NewestPage
	}
	if scene.Settings.limited() {
		scene.Allowance = new(*scene.Settings.SpendingLimit - story.Usage.KnownCost)
	}
	if parent.ParentID != 0 {
		narrative, err := e.store.NarrativeOf(ctx, story.ID, parent.ParentID)
		if err != nil {
			return Scene{}, err
		}
		scene.SceneBeforeLast = lastSentences(narrative, sceneBeforeLastLength)
	}

	var err error
	if scene.Outline, err = e.Outline(ctx, parent); err != nil {
		return Scene{}, err
	}
	switch {
	case parent.outlinePage() == 0:
		scene.OutlineNeed = OutlineNew
	case scene.Outline.BeatCount() == 0:
		scene.OutlineNeed = OutlineContinue
	case parent.Progress.LeftOutline:
		scene.OutlineNeed = OutlineRewrite
	}
	if story.PageCount > 0 {
		parent.StoryID = story.ID // an opening's parent has none, and still has lore
		scene.Recalled, err = e.recall(ctx, parent, scene)
	}
	return scene, err
}

// staleIDs leaves out what is pinned, and what the protagonist carries.
func staleIDs(page Page) []string {
	var ids []string
	for _, category := range state.Categories() {
		for _, entry := range page.State.Entries(category) {
			carried := category == state.Inventory && entry.Holder == ""
			if !entry.Pinned && !carried && page.Depth-page.Since[entry.ID] >= staleAfter {
				ids = append(ids, entry.ID)
			}
		}
	}
	return ids
}

// lastSentences keeps the end of a narrative, since that is what the next scene goes on from.
func lastSentences(narrative string, limit int) string {
	length := utf8.RuneCountInString(narrative)
	if length <= limit {
		return narrative
	}
	for sentence := sentences.FromString(narrative); sentence.Next() && sentence.End() < len(narrative); {
		if length -= utf8.RuneCountInString(sentence.Value()); length <= limit {
			return strings.TrimSpace(narrative[sentence.End():])
		}
	}
	characters := []rune(narrative)
	return string(characters[len(characters)-limit:])
}
