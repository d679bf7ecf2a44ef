package play

import (
	"testing"

	"github.com/fabula-engine/fabula/quest"
)

// everyField has a value in each field that a fingerprint takes.
func everyField() *quest.Quest {
	list := quest.List{Numbers: []int32{2, 3}, MustMatch: true}
	return &quest.Quest{
		OldRules: true, TaskText: "task", SuccessText: "успех",
		Params: []quest.Param{{
			Min: -1, Max: 9, Start: "[4]", Active: true, Money: true, ShowAtZero: true,
			Ranges: []quest.Range{{From: 1, To: 2, Text: "<>"}}, Kind: quest.DeathParam, CriticalAtMin: true, CriticalText: "dead",
		}, {Max: 5}},
		Locations: []quest.Location{{
			ID: 7, Flags: quest.Start | quest.Empty, DayPasses: true, VisitLimit: 3, TextByFormula: true, TextFormula: "2",
			Texts:   []quest.Text{{}, {Text: "here"}},
			Changes: []quest.Change{{Param: 1, Mode: quest.Percent, Amount: 5, Visibility: quest.Hide, CriticalText: "gone"}},
		}},
		Jumps: []quest.Jump{{
			ID: 4, From: 7, To: 8, Text: "go", Description: "went", Formula: "1", Priority: 0.3, Order: 5, UseLimit: 6, AlwaysShow: true, DayPasses: true,
			Conditions: []quest.Condition{{Param: 1, From: 2, To: 8, Values: list, Divisors: list}},
			Changes:    []quest.Change{{Param: 1, Mode: quest.ByFormula, Formula: "[p2]"}},
		}},
	}
}

func TestAFingerprintNeverChanges(t *testing.T) {
	if got := compile(t, everyField()).Fingerprint(); got != "a1985fa82bc5c6ec" {
		t.Errorf("it is now %s, so every save would be refused", got)
	}
}

func TestOnlyWhatAPlayerCouldNoticeChangesAFingerprint(t *testing.T) {
	for name, c := range map[string]struct {
		edit func(*quest.Quest, *quest.Location, *quest.Jump)
		same bool
	}{
		"the editor's fields": {func(q *quest.Quest, l *quest.Location, j *quest.Jump) {
			q.Header.ChangeLog, q.Params[0].Name, l.X, j.Media.Image = "new", "new", 9, "new"
		}, true},
		"entries that do nothing": {func(_ *quest.Quest, l *quest.Location, j *quest.Jump) {
			l.Texts, l.Changes = append(l.Texts, quest.Text{}), append(l.Changes, quest.Change{Param: 2, Mode: quest.Add}, quest.Change{Param: 3})
			j.Conditions = append(j.Conditions, quest.Condition{Param: 2, To: 5})
		}, true},
		"a word":          {func(_ *quest.Quest, l *quest.Location, _ *quest.Jump) { l.Texts[1].Text = "hare" }, false},
		"a text's number": {func(_ *quest.Quest, l *quest.Location, _ *quest.Jump) { l.Texts = l.Texts[1:] }, false},
		"a set to 0": {func(_ *quest.Quest, _ *quest.Location, j *quest.Jump) {
			j.Changes = append(j.Changes, quest.Change{Param: 2})
		}, false},
		"a condition": {func(_ *quest.Quest, _ *quest.Location, j *quest.Jump) { j.Conditions[0].Values.MustMatch = false }, false},
	} {
		q := everyField()
		if c.edit(q, &q.Locations[0], &q.Jumps[0]); (fingerprint(q) == fingerprint(everyField())) != c.same {
			t.Errorf("%s: the same fingerprint is %t", name, !c.same)
		}
	}
}
