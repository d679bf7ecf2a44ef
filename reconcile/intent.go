package reconcile

import (
	"slices"
	"strings"
	"unicode"

	"github.com/fabula-engine/fabula/state"
)

// intent is one thing that a plan asks for, accepted or refused whole: an addition, a removal,
// a replacement (both at once) or a move.
type intent struct {
	kind    *kind
	replace bool
	// id names what is removed or moved, and stored has the entries with that id.
	id, idKey string
	stored    []state.Entry
	added     []addition
	// moved is the item in its new place.
	moved *state.Entry
	// dependants fall with this intent: it makes room for them, or adds the item that they move.
	// spare counts the falls that this one outlasts, where several intents add its item.
	dependants []*intent
	spare      int
	refused    bool
	claims     []Claim
}

// addition is a new entry or fact. Its identity is equal for additions that say the same.
type addition struct {
	state.Entry
	identity
}

type identity struct {
	tag string
	textKey
	threadType, urgency string
}

// textKey is a text and the character, if any, of whom it speaks.
type textKey struct{ character, text string }

func (r *review) keyOf(entry state.Entry, k *kind) textKey {
	if k.named {
		return textKey{r.cast.spelling(entry.CharacterName), state.Key(entry.Text)}
	}
	return textKey{text: state.Key(entry.Text)}
}

func (i *intent) needs(other *intent) { other.dependants = append(other.dependants, i) }

func (i *intent) needsAny(others []*intent) {
	for _, other := range others {
		i.needs(other)
	}
	i.spare += len(others) - 1
}

func (i *intent) removes() bool { return i.id != "" && i.moved == nil }

// draft is an intent as the plan words it.
type draft struct {
	replace bool
	id      string
	added   []state.Entry
}

func entryDrafts(intents EntryIntents) []draft {
	return drafts(intents.Add, intents.RemoveIDs, intents.Replace, textEntries,
		func(r Replacement) (string, string) { return r.RemoveID, r.AddText })
}

func threadDrafts(intents ThreadIntents) []draft {
	entries := func(thread state.Thread) []state.Entry {
		return []state.Entry{{Text: thread.Text, ThreadType: thread.ThreadType, Urgency: thread.Urgency}}
	}
	return drafts(intents.Add, intents.ResolveIDs, intents.Replace, entries,
		func(r ThreadReplacement) (string, state.Thread) { return r.ResolveID, r.Add })
}

func characterDrafts(intents CharacterIntents) []draft {
	entries := func(c state.CharacterStates) []state.Entry { return namedEntries(c.CharacterName, c.States) }
	return drafts(intents.Add, intents.RemoveIDs, intents.Replace, entries,
		func(r CharacterReplacement) (string, state.CharacterStates) { return r.RemoveID, r.Add })
}

// drafts lists additions, then removals, then replacements: the order of the deltas.
func drafts[A, R any](add []A, remove []string, replace []R, entries func(A) []state.Entry, sides func(R) (string, A)) []draft {
	list := additionDrafts(add, entries)
	for _, id := range remove {
		list = append(list, draft{id: id})
	}
	for _, replacement := range replace {
		id, added := sides(replacement)
		list = append(list, draft{replace: true, id: id, added: entries(added)})
	}
	return list
}

func additionDrafts[A any](add []A, entries func(A) []state.Entry) []draft {
	var list []draft
	for _, addition := range add {
		added := entries(addition)
		for i := range added {
			list = append(list, draft{added: added[i : i+1]})
		}
	}
	return list
}

func textEntries(text string) []state.Entry { return []state.Entry{{Text: text}} }

func factEntries(c CharacterFacts) []state.Entry { return namedEntries(c.CharacterName, c.Facts) }

func namedEntries(name string, texts []string) []state.Entry {
	entries := make([]state.Entry, len(texts))
	for i, text := range texts {
		entries[i] = state.Entry{CharacterName: name, Text: text}
	}
	return entries
}

// normalise turns drafts into intents. It drops the blank ones and refuses the malformed.
func (r *review) normalise(k *kind, drafts []draft) []*intent {
	intents := make([]*intent, 0, len(drafts))
	for _, draft := range drafts {
		i := &intent{kind: k, replace: draft.replace, id: tidy(draft.id)}
		for _, entry := range draft.added {
			if entry.Text = tidy(entry.Text); entry.Text != "" {
				i.added = append(i.added, r.readAddition(i, entry))
			}
		}
		switch {
		case i.id == "" && len(i.added) == 0:
			continue
		case i.replace && i.id == "":
			r.refuse(i, CodeMalformedEntry, k.removed,
				"The replacement by %s names no %s to replace. Give its id, or make it an addition.", i.added[0], k.noun)
		case i.replace && len(i.added) == 0:
			r.refuse(i, CodeMalformedEntry, k.added,
				"The replacement of %q has no new text. Give one, or make it a removal.", i.id)
		}
		intents = append(intents, i)
	}
	r.intents = append(r.intents, intents...)
	return intents
}

func (r *review) readAddition(i *intent, entry state.Entry) addition {
	k := i.kind
	if k.tag != "" {
		tagged, _ := state.ParseTagged(entry.Text)
		if category, _ := state.TagCategory(tagged.Prefix); category == k.category {
			entry.ID, entry.Text = tagged.Prefix, tagged.Description
		} else {
			r.refuse(i, CodeMalformedEntry, k.added,
				"The %s %q must have the form \"%sNAME: description\", with no space in the tag.", k.noun, clip(entry.Text), k.tag)
		}
	}
	if k == threads {
		entry.ThreadType = r.oneOf(i, entry, "type", entry.ThreadType, state.ThreadTypes())
		entry.Urgency = r.oneOf(i, entry, "urgency", entry.Urgency, state.Urgencies())
	}
	if k.named {
		if entry.CharacterName = r.cast.spelling(entry.CharacterName); entry.CharacterName == "" {
			r.refuse(i, CodeMalformedEntry, k.added, "The %s %q names no character. Say whose it is.", k.noun, clip(entry.Text))
		}
	}
	return addition{entry, identity{state.Key(entry.ID), r.keyOf(entry, k), entry.ThreadType, entry.Urgency}}
}

func (r *review) oneOf(i *intent, thread state.Entry, what, value string, valid []string) string {
	upper := strings.ToUpper(strings.TrimSpace(value))
	if !slices.Contains(valid, upper) {
		r.refuse(i, CodeMalformedEntry, i.kind.added,
			"The thread %s has the %s %q. Use one of %s.", quote(thread), what, value, strings.Join(valid, ", "))
	}
	return upper
}

// tidy trims a text and leaves single spaces in it.
func tidy(text string) string {
	text = strings.TrimSpace(text)
	if !strings.Contains(text, "  ") && !strings.ContainsFunc(text, func(r rune) bool { return r != ' ' && unicode.IsSpace(r) }) {
		return text
	}
	return strings.Join(strings.Fields(text), " ")
}
