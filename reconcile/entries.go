package reconcile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fabula-engine/fabula/state"
)

// ledger is one category of the previous state, and what the plan does to it.
type ledger struct {
	*review
	kind    *kind
	entries []state.Entry
	byID    map[string][]state.Entry
	own     []*intent
	// removers are the intents that ask for each id to go, refused or not.
	removers map[string][]*intent
}

// checkEntries applies the rules that the six categories share.
func (r *review) checkEntries(k *kind, drafts []draft, moves []state.Move) *ledger {
	l := &ledger{review: r, kind: k}
	if len(drafts)+len(moves) == 0 {
		return l
	}
	l.entries = r.previous.Entries(k.category)
	l.byID = groupBy(l.entries, func(entry state.Entry) string { return state.Key(entry.ID) })
	l.own = r.normalise(k, drafts)
	l.findRemoved()
	l.dropRepeats()
	l.checkContradictions()
	l.checkMoves(moves)
	l.checkDuplicates()
	return l
}

// groupBy indexes entries. A group of one, the usual case, is a view of the list.
func groupBy[K comparable](entries []state.Entry, keyOf func(state.Entry) K) map[K][]state.Entry {
	groups := make(map[K][]state.Entry, len(entries))
	for i, entry := range entries {
		if key := keyOf(entry); groups[key] == nil {
			groups[key] = entries[i : i+1 : i+1]
		} else {
			groups[key] = append(groups[key], entry)
		}
	}
	return groups
}

// find looks up the id of an intent, which may be followed by a description.
func (l *ledger) find(i *intent) bool {
	for _, id := range [...]string{i.id, state.RemovalID(i.id)} {
		i.idKey = state.Key(id)
		if i.stored = l.byID[i.idKey]; i.stored != nil {
			i.id = i.stored[0].ID
			return true
		}
	}
	return false
}

func (l *ledger) findRemoved() {
	l.removers = map[string][]*intent{}
	for _, i := range l.own {
		if !i.removes() {
			continue
		}
		found := l.find(i)
		earlier := l.removers[i.idKey]
		l.removers[i.idKey] = append(earlier, i)
		switch {
		case !found && earlier != nil:
			i.refused = true
		case !found:
			l.refuse(i, CodeUnknownStateID, l.kind.removed, "There is no %s with the id %q. %s", l.kind.noun, i.id, l.validIDs())
		case slices.ContainsFunc(i.stored, func(entry state.Entry) bool { return entry.Pinned }):
			l.refuse(i, CodePinnedEntry, l.kind.removed, "The %s %s is pinned. Leave it as it is.", l.kind.noun, quote(i.stored[0]))
		}
	}
}

func (l *ledger) validIDs() string {
	const most = 30
	if len(l.entries) == 0 {
		return "There are none at present: leave this change out."
	}
	var ids []string
	for _, entry := range l.entries[:min(len(l.entries), most)] {
		if l.kind.tag != "" {
			ids = append(ids, entry.ID)
		} else {
			ids = append(ids, fmt.Sprintf("%s (%.40s)", entry.ID, entry.Text))
		}
	}
	if more := len(l.entries) - most; more > 0 {
		ids = append(ids, fmt.Sprintf("and %d more", more))
	}
	return "Use one of these ids, or leave this change out: " + strings.Join(ids, ", ") + "."
}

// dropRepeats drops a plain addition or removal that an earlier one, or a replacement, already makes.
func (l *ledger) dropRepeats() {
	added, removed := map[identity]bool{}, map[string]bool{}
	for _, replacements := range [...]bool{true, false} {
		for _, i := range l.own {
			if i.refused || i.replace != replacements {
				continue
			}
			if !i.replace {
				i.refused = i.removes() && removed[i.idKey] || !i.removes() && added[i.added[0].identity]
			}
			removed[i.idKey] = true
			for _, a := range i.added {
				added[a.identity] = true
			}
		}
	}
}

// checkContradictions refuses every side of a contradiction, since none is known to be the one meant.
func (l *ledger) checkContradictions() {
	byID, byTag := map[string][]*intent{}, map[string][]*intent{}
	var live []*intent
	for _, i := range l.own {
		if i.refused || len(i.added) == 0 {
			continue
		}
		live = append(live, i)
		if i.replace {
			byID[i.idKey] = append(byID[i.idKey], i)
		}
		if tag := i.added[0].tag; tag != "" {
			byTag[tag] = append(byTag[tag], i)
		}
	}
	for _, i := range live {
		if other := rival(i, byID[i.idKey]); other != nil {
			l.refuse(i, CodeContradictoryUpdate, l.kind.added,
				"The %s %s is replaced twice, by %s and by %s. Keep one of the two.", l.kind.noun, i.id, i.added[0], other.added[0])
			refuseAll(byID[i.idKey])
		}
		if group := byTag[i.added[0].tag]; !i.refused && rival(i, group) != nil {
			l.refuse(i, CodeContradictoryUpdate, l.kind.added,
				"The tag %s is added twice, differently: as %s and as %s. Keep one, or give each its own tag.",
				i.added[0].ID, i.added[0], rival(i, group).added[0])
			refuseAll(group)
		}
	}
}

// rival returns an intent that adds something else than the first of its group does.
func rival(i *intent, group []*intent) *intent {
	if len(group) == 0 || group[0] != i {
		return nil
	}
	for _, other := range group[1:] {
		if !slices.EqualFunc(i.added, other.added, func(a, b addition) bool { return a.identity == b.identity }) {
			return other
		}
	}
	return nil
}

func refuseAll(intents []*intent) {
	for _, i := range intents {
		i.refused = true
	}
}

func (l *ledger) checkDuplicates() {
	var byText map[textKey][]state.Entry
	planned := map[textKey]string{} // the tag of the first addition with each text
	for _, i := range l.own {
		if i.refused || len(i.added) == 0 {
			continue
		}
		if byText == nil {
			byText = groupBy(l.entries, func(entry state.Entry) textKey { return keyOf(entry, l.kind) })
		}
		for _, a := range i.added {
			twins := byText[a.textKey]
			if a.tag != "" {
				twins = slices.Concat(l.byID[a.tag], twins)
			}
			if twin, stays := l.firstStaying(i, twins); stays {
				l.refuse(i, CodeDuplicateAddition, l.kind.added,
					"The %s %s is already there as %s. Leave it out, or replace %s.", l.kind.noun, a, quote(twin), twin.ID)
			} else if first, found := planned[a.textKey]; !found {
				planned[a.textKey] = a.ID
			} else if state.Key(first) != a.tag {
				l.refuse(i, CodeDuplicateAddition, l.kind.added,
					"The %s %s has the same text as the new %s. Keep one of the two.", l.kind.noun, a, first)
			}
		}
	}
}

// firstStaying returns the first of the entries that the plan does not remove. The intent comes
// to need the removal of those before it.
func (l *ledger) firstStaying(i *intent, entries []state.Entry) (state.Entry, bool) {
	for _, entry := range entries {
		removers := l.removers[state.Key(entry.ID)]
		if removers == nil {
			return entry, true
		}
		i.needs = append(i.needs, removers)
	}
	return state.Entry{}, false
}

// likeness is the share of their content words, by Jaccard's measure, at which two threads are one.
const likeness = 0.6

func (r *review) checkLikeThreads(open *ledger) {
	for _, i := range open.own {
		if i.refused || len(i.added) == 0 {
			continue
		}
		thread := i.added[0]
		var alike []state.Entry
		for _, entry := range open.entries {
			if strings.EqualFold(strings.TrimSpace(entry.ThreadType), thread.ThreadType) && r.gate.Overlap(thread.Text, entry.Text) >= likeness {
				alike = append(alike, entry)
			}
		}
		if twin, stays := open.firstStaying(i, alike); stays {
			r.refuse(i, CodeThreadDuplicateLikeAdd, threads.added,
				"The thread %s nearly repeats the open thread %s. Leave it out, or replace %s.", thread, quote(twin), twin.ID)
		}
	}
}
