package store

import (
	"context"
	"database/sql"
	"strconv"
	"strings"

	"github.com/fabula-engine/fabula/internal/story"
)

func (s session) insertMemories(ctx context.Context, storyID string, memories []story.Memory, count, run int) error {
	for i, memory := range memories {
		id := count + 1 + i
		if _, err := s.exec(ctx, "insert memory", storyID, id, memory.PageID, string(memory.Kind), memory.CharacterName, memory.Text); err != nil {
			return err
		}
		if _, err := s.exec(ctx, "insert terms", storyID, id, run, asJSON{memory.Terms()}); err != nil {
			return err
		}
	}
	return nil
}

// Mentions finds, for each term, its newest memories on the branch that ends at a page.
func (db *DB) Mentions(ctx context.Context, at story.Page, terms []string, perTerm int) ([]story.Mention, error) {
	if len(terms) == 0 {
		return nil, nil
	}
	var mentions []story.Mention
	err := db.each(ctx, "mentions", func(rows *sql.Rows) error {
		var term string
		var ids sql.NullString // one row a term is far cheaper to fetch than one a memory
		if err := rows.Scan(&term, &ids); err != nil {
			return err
		}
		for field := range strings.FieldsSeq(ids.String) {
			id, err := strconv.Atoi(field)
			if err != nil {
				return err
			}
			mentions = append(mentions, story.Mention{Term: term, MemoryID: id})
		}
		return nil
	}, at.StoryID, at.ID, asJSON{terms}, perTerm)
	return mentions, err
}

// Memories fetches memories by id, oldest first.
func (db *DB) Memories(ctx context.Context, storyID string, ids []int) ([]story.Memory, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	columns := func(m *story.Memory) []any { return []any{&m.ID, &m.PageID, &m.Kind, &m.CharacterName, &m.Text} }
	return all(ctx, db.session, "memories", columns, storyID, asJSON{ids})
}
