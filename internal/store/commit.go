package store

import (
	"context"
	"slices"

	"github.com/fabula-engine/fabula/internal/story"
	"github.com/fabula-engine/fabula/state"
)

// Commit numbers and stores a page and links its choice to it. Where another process took the
// choice first, it stores only the attempts and returns that process's page.
func (db *DB) Commit(ctx context.Context, commit story.Commit) (_ story.Page, stored bool, _ error) {
	page, winner := commit.Page, 0
	err := db.write(ctx, func(tx session) error {
		counts, err := tx.charge(ctx, page.StoryID, commit.Attempts)
		if err != nil {
			return err
		}
		siblings, err := tx.links(ctx, page.StoryID, page.ParentID, page.ParentID)
		if err != nil {
			return err
		}
		way, err := tx.wayTo(ctx, page, siblings)
		if err != nil {
			return err
		}
		attempts := slices.Clone(commit.Attempts)
		if way.next != 0 && !commit.Relink {
			winner = way.next
			return tx.insertAttempts(ctx, page.StoryID, attempts, counts.attempts)
		}

		page = page.Numbered(counts.newestPage + 1)
		page.ChoiceIndex, way.next = way.index, page.ID
		if err := tx.append(ctx, page, way, len(siblings) == 0, counts.memories); err != nil {
			return err
		}
		if commit.ChangeSettings != nil {
			if err := amend(ctx, tx, "settings", page.StoryID, commit.ChangeSettings); err != nil {
				return err
			}
		}
		for i := range attempts {
			attempts[i].PageID = page.ID
		}
		return tx.insertAttempts(ctx, page.StoryID, attempts, counts.attempts)
	})
	if err != nil {
		return story.Page{}, false, err
	}
	if winner != 0 {
		page, err = db.Page(ctx, page.StoryID, winner)
	}
	return page, winner == 0, err
}

// wayTo finds the link for a page's choice. One that leads nowhere yet is not stored.
func (s session) wayTo(ctx context.Context, page story.Page, siblings []link) (link, error) {
	typed := page.ChoiceIndex == story.NewChoice
	for _, sibling := range siblings {
		if sibling.index == page.ChoiceIndex || typed && state.Key(sibling.typedAction) == state.Key(page.Action) {
			return sibling, nil
		}
	}
	if !typed {
		return link{page: page.ParentID, index: page.ChoiceIndex}, nil
	}
	parents, err := s.pages(ctx, "page", page.StoryID, page.ParentID)
	if err := orMissing("story", page.StoryID, len(parents) > 0, err); err != nil {
		return link{}, err
	}
	return link{page: page.ParentID, index: len(parents[0].Choices), typedAction: page.Action}, nil
}

// append adds a numbered page to a stored story.
func (s session) append(ctx context.Context, page story.Page, way link, firstChild bool, memoryCount int) error {
	var parent place
	var err error
	if page.ParentID == 0 {
		_, err = s.exec(ctx, "set first page", page.StoryID, page.ID)
	} else if _, err = s.one(ctx, "place", []any{&parent.run, &parent.lastMemory}, page.StoryID, page.ParentID); err == nil {
		_, err = s.exec(ctx, "link", page.StoryID, way.page, way.index, way.next, way.typedAction)
	}
	if err != nil {
		return err
	}
	placed, err := s.insertPage(ctx, page, parent, firstChild, memoryCount)
	if err != nil {
		return err
	}
	_, err = s.exec(ctx, "count pages", page.StoryID, 1, page.ID, page.ID, placed.lastMemory)
	return err
}

// place is where a page stands among the runs and memories of its story.
type place struct{ run, lastMemory int }

// insertPage stores a page and its memories, numbering those from memoryCount on.
func (s session) insertPage(ctx context.Context, page story.Page, parent place, continuesRun bool, memoryCount int) (place, error) {
	memories := page.Memories()
	placed := place{run: page.ID, lastMemory: memoryCount + len(memories)}
	if page.ParentID != 0 {
		if continuesRun {
			placed.run = parent.run
		} else if _, err := s.exec(ctx, "insert run", page.StoryID, placed.run, parent.run, parent.lastMemory); err != nil {
			return place{}, err
		}
	}
	body := page
	body.Choices, body.Outline, body.Narrative = page.WrittenChoices(), nil, ""
	_, err := s.exec(ctx, "insert page", page.StoryID, page.ID, page.ParentID, page.ChoiceIndex, page.Depth,
		placed.run, placed.lastMemory, page.IsEnding, page.Action, page.Summary, asJSON{page.Outline}, asJSON{page.Narrative}, asJSON{body})
	if err != nil {
		return place{}, err
	}
	return placed, s.insertMemories(ctx, page.StoryID, memories, memoryCount, placed.run)
}

// insertTree stores pages that have their ids and links, each after its parent.
func (s session) insertTree(ctx context.Context, storyID string, pages []story.Page) (newest, memoryCount int, err error) {
	places := map[int]place{}
	// Commit takes a page with no links to be the end of its run, so only one with links is continued.
	continuable := map[int]bool{}
	for _, page := range pages {
		page.StoryID = storyID
		if places[page.ID], err = s.insertPage(ctx, page, places[page.ParentID], continuable[page.ParentID], memoryCount); err != nil {
			return 0, 0, err
		}
		delete(continuable, page.ParentID)
		newest, memoryCount = max(newest, page.ID), places[page.ID].lastMemory
		for index, choice := range page.Choices {
			if choice.NextPageID == 0 {
				continue
			}
			continuable[page.ID] = true
			if !choice.Typed {
				choice.Text = ""
			}
			if _, err := s.exec(ctx, "link", storyID, page.ID, index, choice.NextPageID, choice.Text); err != nil {
				return 0, 0, err
			}
		}
	}
	return newest, memoryCount, nil
}
