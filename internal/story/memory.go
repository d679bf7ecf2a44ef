package story

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"math"
	"slices"
	"strings"

	"github.com/fabula-engine/fabula/evidence"
	"github.com/fabula-engine/fabula/reconcile"
	"github.com/fabula-engine/fabula/state"
)

// MemoryKind says what a [Memory] is.
type MemoryKind string

// The kinds of memory. Lore belongs to a whole story, and the others to a branch.
const (
	MemoryLore       MemoryKind = "lore"
	MemoryCanon      MemoryKind = "canon"
	MemoryAct        MemoryKind = "act"
	MemoryScene      MemoryKind = "scene"
	memoryRetraction MemoryKind = "retraction"
)

// Memory is a canon fact, a piece of lore, or the summary of a scene or an act.
type Memory struct {
	// ID rises along a branch, so it orders memories in time. Lore has none.
	ID     int        `json:"-"`
	Kind   MemoryKind `json:"kind"`
	PageID int        `json:"pageId,omitempty"`
	// CharacterName is set for canon about a character.
	CharacterName string `json:"characterName,omitempty"`
	Text          string `json:"text"`
}

// Mention says that a memory has a term.
type Mention struct {
	Term     string
	MemoryID int
}

// Memories are what the page adds to its branch's memory, for a store to number and index.
func (p Page) Memories() []Memory {
	var memories []Memory
	add := func(kind MemoryKind, character, text string) {
		if text != "" {
			memories = append(memories, Memory{Kind: kind, PageID: p.ID, CharacterName: character, Text: text})
		}
	}
	for _, effect := range p.Effects {
		switch {
		case effect.Action == Retracted:
			add(memoryRetraction, effect.Entry.CharacterName, effect.Entry.Text)
		case effect.Category == Canon:
			add(MemoryCanon, effect.Entry.CharacterName, effect.Entry.Text)
		}
	}
	add(MemoryScene, "", p.Summary)
	add(MemoryAct, "", p.ActSummary)
	return memories
}

// Terms are the keys under which a memory is found: its kind, its stems, and for a fact, the fact
// itself. One index thus answers "the newest", "what speaks of this" and "is this canon already".
func (m Memory) Terms() []string {
	terms := []string{kindTerm(m.Kind)}
	if m.Kind == MemoryCanon {
		terms = append(terms, factTerm(m.fact()))
	}
	if m.Kind == MemoryCanon || m.Kind == MemoryScene {
		for _, stem := range evidence.Stems(m.CharacterName + ". " + m.Text) {
			if len(stem) <= longestStem {
				terms = append(terms, stemTerm(m.Kind, stem))
			}
		}
	}
	return terms
}

// longestStem, in bytes, keeps a run of letters that is no word out of the index.
const longestStem = 100

func kindTerm(kind MemoryKind) string { return "#" + string(kind) }

// stemTerm keeps the kinds apart, so that many summaries cannot crowd out one old fact.
func stemTerm(kind MemoryKind, stem string) string { return string(kind[:1]) + ":" + stem }

func factTerm(fact state.Fact) string {
	sum := sha256.Sum256([]byte(factKey(fact)))
	return "=" + hex.EncodeToString(sum[:8])
}

func factKey(fact state.Fact) string {
	return state.Key(fact.CharacterName) + "\n" + state.Key(fact.Text)
}

// String is the memory's text, after the name of the character that it is about.
func (m Memory) String() string { return strings.TrimPrefix(m.CharacterName+": ", ": ") + m.Text }

func (m Memory) fact() state.Fact { return state.Fact{CharacterName: m.CharacterName, Text: m.Text} }

// Canon returns the story's lore and the newest facts on the branch that ends at a page, oldest
// first, less those retracted. A limit of 0 gives every fact.
func (e *Engine) Canon(ctx context.Context, page Page, limit int) ([]Memory, error) {
	lore, err := e.Lore(ctx, page.StoryID)
	if err != nil {
		return nil, err
	}
	facts, err := e.newest(ctx, page, []string{kindTerm(MemoryCanon)}, cmp.Or(limit, math.MaxInt32))
	if err != nil {
		return nil, err
	}
	return e.standing(ctx, page, append(loreMemories(lore), facts...))
}

// newest fetches the last few memories of each term on a branch, oldest first.
func (e *Engine) newest(ctx context.Context, at Page, terms []string, perTerm int) ([]Memory, error) {
	mentions, err := e.store.Mentions(ctx, at, terms, perTerm)
	if err != nil {
		return nil, err
	}
	ids := make([]int, len(mentions))
	for i, mention := range mentions {
		ids[i] = mention.MemoryID
	}
	return e.store.Memories(ctx, at.StoryID, ids)
}

// standing drops the facts that the author has since retracted on this branch.
func (e *Engine) standing(ctx context.Context, at Page, memories []Memory) ([]Memory, error) {
	if !at.AfterRetraction {
		return memories, nil
	}
	retractions, err := e.newest(ctx, at, []string{kindTerm(memoryRetraction)}, math.MaxInt32)
	if err != nil {
		return nil, err
	}
	retractedAt := map[string]int{}
	for _, retraction := range retractions {
		retractedAt[factKey(retraction.fact())] = retraction.ID
	}
	return slices.DeleteFunc(memories, func(memory Memory) bool {
		isFact := memory.Kind == MemoryCanon || memory.Kind == MemoryLore
		return isFact && memory.ID < retractedAt[factKey(memory.fact())]
	}), nil
}

// known returns those of some facts that are canon or lore on a branch.
func (e *Engine) known(ctx context.Context, at Page, facts []state.Fact) ([]Memory, error) {
	if len(facts) == 0 || at.ID == 0 {
		return nil, nil
	}
	var terms []string
	wanted := map[string]bool{}
	for _, fact := range facts {
		terms, wanted[factKey(fact)] = append(terms, factTerm(fact)), true
	}
	found, err := e.newest(ctx, at, terms, 1)
	if err != nil {
		return nil, err
	}
	lore, err := e.Lore(ctx, at.StoryID)
	if err != nil {
		return nil, err
	}
	for _, memory := range loreMemories(lore) {
		if wanted[factKey(memory.fact())] {
			found = append(found, memory)
		}
	}
	return e.standing(ctx, at, found)
}

// withCanon returns a page's state as the reconciler needs it: with only the facts that the
// intents could duplicate, and with the names of the characters that the scene knows.
func (e *Engine) withCanon(ctx context.Context, at Page, intents reconcile.CanonIntents, scene Scene) (state.Snapshot, error) {
	var proposed []state.Fact
	for _, text := range intents.WorldAdd {
		proposed = append(proposed, state.Fact{Text: text})
	}
	for _, character := range intents.CharacterAdd {
		for _, text := range character.Facts {
			proposed = append(proposed, state.Fact{CharacterName: character.CharacterName, Text: text})
		}
	}
	duplicates, err := e.known(ctx, at, proposed)
	snapshot := at.State
	snapshot.CharacterCanon = map[string][]string{}
	for _, person := range scene.Premise.Cast {
		snapshot.CharacterCanon[person.Name] = nil
	}
	for _, memory := range scene.Recalled {
		if memory.CharacterName != "" {
			snapshot.CharacterCanon[memory.CharacterName] = nil
		}
	}
	for _, memory := range duplicates {
		if name := memory.CharacterName; name != "" {
			snapshot.CharacterCanon[name] = append(snapshot.CharacterCanon[name], memory.Text)
		} else {
			snapshot.Canon = append(snapshot.Canon, memory.Text)
		}
	}
	return snapshot, err
}
