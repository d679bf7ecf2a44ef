package store

import (
	"context"
	"iter"
	"math"
	"time"

	"github.com/fabula-engine/fabula/internal/story"
)

// Record stores attempts that made no page, and adds their cost to the story's.
func (db *DB) Record(ctx context.Context, storyID string, attempts []story.Attempt) error {
	return db.write(ctx, func(tx session) error {
		counts, err := tx.charge(ctx, storyID, attempts)
		if err != nil {
			return err
		}
		return tx.insertAttempts(ctx, storyID, attempts, counts.attempts)
	})
}

type counts struct{ newestPage, memories, attempts int }

// charge adds attempts to a story's totals. It locks the story's row, so it comes first.
func (s session) charge(ctx context.Context, storyID string, attempts []story.Attempt) (counts, error) {
	var now counts
	usage := story.TotalUsage(attempts)
	found, err := s.one(ctx, "charge story", []any{&now.newestPage, &now.memories, &now.attempts}, storyID,
		len(attempts), usage.InputTokens, usage.OutputTokens, usage.KnownCost, usage.UnpricedCalls, time.Now().UnixMilli())
	return now, orMissing("story", storyID, found, err)
}

// insertAttempts numbers the attempts so that the last has lastID.
func (s session) insertAttempts(ctx context.Context, storyID string, attempts []story.Attempt, lastID int) error {
	for i, attempt := range attempts {
		if _, err := s.exec(ctx, "insert attempt", storyID, attempt.ParentID, lastID-len(attempts)+1+i, asJSON{attempt}); err != nil {
			return err
		}
	}
	return nil
}

// Attempts yields the attempts at the children of a page, or of every page in turn, oldest first.
func (db *DB) Attempts(ctx context.Context, storyID string, parentID int) iter.Seq2[story.Attempt, error] {
	lastParent := min(parentID, math.MaxInt32)
	if parentID == story.EveryPage {
		lastParent = math.MaxInt32
	}
	var parent, id int
	return inBatches(func(first bool) ([]story.Attempt, error) {
		if first {
			parent, id = min(max(parentID, 0), math.MaxInt32), 0
		}
		columns := func(attempt *story.Attempt) []any { return []any{&parent, &id, asJSON{attempt}} }
		return all(ctx, db.session, "attempts", columns, storyID, parent, id, max(lastParent, -1), batchSize)
	})
}
