package story

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/fabula-engine/fabula/evidence"
	"github.com/fabula-engine/fabula/state"
)

// Every bound here is fixed, so that neither a prompt nor the search for it grows with the story.
const (
	maxCues = 64 // stems taken from the action, and again from the state

	mentionsPerActionCue = 64
	mentionsPerOtherCue  = 6

	recalledFacts  = 24
	recalledScenes = 8
	recalledActs   = 3

	beforeBackgroundLore = 3 // memories that outrank lore which only the surroundings call up
)

// How much a stem counts, by where it stands.
const (
	actionWeight = 4
	stateWeight  = 1
)

// recall chooses what a scene should remember of its branch, the most wanted first.
func (e *Engine) recall(ctx context.Context, at Page, scene Scene) ([]Memory, error) {
	lore, err := e.Lore(ctx, at.StoryID)
	if err != nil {
		return nil, err
	}
	asked := cues(scene.Action + ". " + scene.Note)
	around := slices.DeleteFunc(cues(surroundings(scene.State)), func(stem string) bool { return slices.Contains(asked, stem) })

	relevance := map[int]float64{}
	kinds := map[int]MemoryKind{}
	search := func(terms map[string]cue, perTerm int) error {
		mentions, err := e.store.Mentions(ctx, at, slices.Sorted(maps.Keys(terms)), perTerm)
		counts := map[string]int{}
		for _, mention := range mentions {
			counts[mention.Term]++
		}
		for _, mention := range mentions {
			cue := terms[mention.Term]
			// A stem that few memories have says more than one that many have.
			relevance[mention.MemoryID] += cue.weight / math.Sqrt(float64(counts[mention.Term]))
			kinds[mention.MemoryID] = cue.kind
		}
		return err
	}
	wide, narrow := termsOf(asked, MemoryCanon, actionWeight), termsOf(asked, MemoryScene, actionWeight)
	maps.Copy(narrow, termsOf(around, MemoryCanon, stateWeight))
	wide[kindTerm(MemoryCanon)] = cue{MemoryCanon, stateWeight} // the newest facts fill what room is left
	narrow[kindTerm(MemoryScene)] = cue{MemoryScene, 0}
	narrow[kindTerm(MemoryAct)] = cue{MemoryAct, 0}
	if err := cmp.Or(search(wide, mentionsPerActionCue), search(narrow, mentionsPerOtherCue)); err != nil {
		return nil, err
	}

	ranked := rank(relevance, kinds)
	memories, err := e.store.Memories(ctx, at.StoryID, ranked)
	if err != nil {
		return nil, err
	}
	slices.SortFunc(memories, func(a, b Memory) int { return slices.Index(ranked, a.ID) - slices.Index(ranked, b.ID) })
	memories = slices.DeleteFunc(memories, func(memory Memory) bool {
		return memory.Kind == MemoryScene && (memory.PageID == at.ID || memory.PageID == at.ParentID) // given in full
	})
	named, background := keyedLore(lore, scene)
	best := min(len(memories), beforeBackgroundLore)
	return e.standing(ctx, at, slices.Concat(named, memories[:best], background, memories[best:]))
}

type cue struct {
	kind   MemoryKind
	weight float64
}

func cues(text string) []string {
	stems := evidence.Stems(text)
	return stems[:min(len(stems), maxCues)]
}

func termsOf(stems []string, kind MemoryKind, weight float64) map[string]cue {
	terms := map[string]cue{}
	for _, stem := range stems {
		terms[stemTerm(kind, stem)] = cue{kind, weight}
	}
	return terms
}

// surroundings names what bears on any next scene: the place, the characters, the pins and
// the threads, the newest first.
func surroundings(snapshot state.Snapshot) string {
	parts := []string{snapshot.CurrentLocation}
	for _, entry := range slices.Backward(snapshot.CharacterState) {
		parts = append(parts, entry.CharacterName)
	}
	for _, category := range state.Categories() {
		for _, entry := range snapshot.Entries(category) {
			if entry.Pinned {
				parts = append(parts, entry.Text)
			}
		}
	}
	for _, entry := range slices.Backward(snapshot.Threads) {
		parts = append(parts, entry.Text)
	}
	return strings.Join(parts, ". ")
}

// rank orders memories by worth, and keeps a few of each kind. The story so far is the last acts'
// summaries and the scenes since; a scene of a finished act comes back only if a cue calls it.
func rank(relevance map[int]float64, kinds map[int]MemoryKind) []int {
	ids := slices.Sorted(maps.Keys(relevance))
	storySoFar, inCurrentAct := 2.0*stateWeight, true
	recent := 0
	for _, id := range slices.Backward(ids) {
		switch {
		case kinds[id] == MemoryAct:
			relevance[id], inCurrentAct = storySoFar, false
			storySoFar /= 2
		case kinds[id] == MemoryScene && inCurrentAct && recent < mentionsPerOtherCue:
			relevance[id] += storySoFar
			recent++
		case kinds[id] == MemoryScene:
			relevance[id] /= 2 // a fact is worth more than the scene that told it
		}
	}
	slices.SortFunc(ids, func(a, b int) int { return cmp.Or(cmp.Compare(relevance[b], relevance[a]), b-a) })

	room := map[MemoryKind]int{MemoryCanon: recalledFacts, MemoryScene: recalledScenes, MemoryAct: recalledActs}
	return slices.DeleteFunc(ids, func(id int) bool {
		room[kinds[id]]--
		return room[kinds[id]] < 0 || relevance[id] == 0
	})
}
