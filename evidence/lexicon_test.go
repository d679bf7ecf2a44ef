package evidence

import (
	"slices"
	"testing"
)

// Find skips a word by its beginning, which must never hide a form from its lemma.
func TestEveryIrregularBeginningIsKnown(t *testing.T) {
	for _, l := range append(latin[:], cyrillic) {
		lexicon := l.lexicon()
		if len(lexicon.forms) < 15000 {
			t.Errorf("a table has only %d forms", len(lexicon.forms))
		}
		for spelling, f := range lexicon.forms {
			if f.function || f.frequency < distinctive {
				continue
			}
			own, ofStem := beginningOf(spelling), beginningOf(l.stem(f.lemma))
			if own != ofStem && !slices.Contains(lexicon.irregular[ofStem], own) {
				t.Errorf("%q cannot be found by its stem %q", spelling, l.stem(f.lemma))
			}
		}
	}
}
