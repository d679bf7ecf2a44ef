// Package evidence decides, with no model, whether prose speaks of an entry.
//
// An entry's anchors are the content words of its tag and the rarest content words of its text.
// The prose shows the entry if it has one of them as a whole word, in any letter case or
// inflection. Scripts without spaces are matched by short runs of characters. This proves mention,
// not truth: "the lantern was nowhere" shows a lantern.
//
// English, German, Spanish, French and Russian have tables of frequencies and word families,
// which load on first use; tables/README.md has their sources and licences. Chinese and Japanese
// have lists of function words. The package knows nothing of plans or state.
package evidence
