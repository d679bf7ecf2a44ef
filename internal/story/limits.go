package story

import "unicode/utf8"

// Limits on what people type and models write, in characters.
const (
	MaxPremiseLength   = 200_000 // each part of a premise
	MaxNarrativeLength = 200_000
	MaxLineLength      = 10_000 // an action, a note, an entry, a choice, a summary or a seed
)

// maxChanges bounds the entries and facts that one edit may touch.
const maxChanges = 1_000

func within(what, text string, limit int) error {
	if length := utf8.RuneCountInString(text); length > limit {
		return Invalid("%s has %d characters; the limit is %d", what, length, limit)
	}
	return nil
}
