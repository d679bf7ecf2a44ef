package state

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Key returns the form in which texts, names and ids are compared: trimmed, with single spaces,
// casefolded, in Unicode's form NFKC, with straight quotes and no final full stop. A blank text has
// the empty key. Keys may be stored: a text keeps its key from one release to the next.
func Key(text string) string {
	key := folded(text)
	if last := len(key) - 1; last > 0 && (key[last] == '.' || key[last] >= utf8.RuneSelf) {
		return cmp.Or(strings.TrimRight(key, ".。 "), key)
	}
	return key
}

func straightQuote(r rune) rune {
	switch r {
	case '‘', '’':
		return '\''
	case '“', '”':
		return '"'
	}
	return r
}

func folded(text string) string {
	tidy := true
	for i := range len(text) {
		switch c := text[i]; {
		case c >= utf8.RuneSelf:
			// Folding can undo the normal form, and normalising can yield capitals.
			text = norm.NFKC.String(cases.Fold().String(norm.NFKC.String(text)))
			return strings.Join(strings.Fields(strings.Map(straightQuote, text)), " ")
		case c < ' ', c == ' ' && (i == 0 || i == len(text)-1 || text[i-1] == ' '):
			tidy = false
		}
	}
	if !tidy {
		text = strings.Join(strings.Fields(text), " ")
	}
	return strings.ToLower(text)
}
