package state

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Key returns the form in which texts, names and ids are compared: trimmed, with single spaces,
// casefolded and in Unicode's form NFKC. A blank text has the empty key.
func Key(text string) string {
	tidy := true
	for i := range len(text) {
		switch c := text[i]; {
		case c >= utf8.RuneSelf:
			// Folding can undo the normal form, and normalising can yield capitals.
			folded := norm.NFKC.String(cases.Fold().String(norm.NFKC.String(text)))
			return strings.Join(strings.Fields(folded), " ")
		case c < ' ', c == ' ' && (i == 0 || i == len(text)-1 || text[i-1] == ' '):
			tidy = false
		}
	}
	if !tidy {
		text = strings.Join(strings.Fields(text), " ")
	}
	return strings.ToLower(text)
}
