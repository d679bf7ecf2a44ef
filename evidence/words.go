package evidence

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/words"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// token is a word, or a run of characters of a script without spaces.
type token struct {
	// text is folded, and text[at:end] of the source is where it stands.
	text    string
	at, end int
	sort    tokenSort
}

type tokenSort uint8

const (
	plainWord tokenSort = iota
	// A compound follows its two parts, as one word: "fire-wood" is fire, wood and firewood.
	compound
	unspacedRun
)

// tokens finds words by Unicode's rules (UAX #29).
func tokens(source string) iter.Seq[token] {
	return func(yield func(token) bool) {
		var last token
		runAt, runEnd := 0, 0
		endRun := func() bool {
			at := runAt
			runAt = runEnd
			return at == runEnd || yield(token{norm.NFKC.String(source[at:runEnd]), at, runEnd, unspacedRun})
		}
		for segments := words.FromString(source); segments.Next(); {
			at, end := segments.Start(), segments.End()
			if first := source[at]; first >= utf8.RuneSelf && startsUnspaced(source[at:]) {
				if runAt == runEnd {
					runAt = at
				}
				runEnd = end
				continue
			} else if runAt != runEnd && !endRun() {
				return
			} else if first < '0' {
				continue // spaces and most punctuation
			}
			for at < end {
				var word token
				if word, at = cutWord(source, at, end); word.text == "" {
					continue
				}
				if !yield(word) {
					return
				}
				if last.text != "" && isHyphen(source[last.end:word.at]) && !yield(token{last.text + word.text, last.at, word.end, compound}) {
					return
				}
				last = word
			}
		}
		endRun()
	}
}

// isHyphen knows the plain, the typographer's and the non-breaking one.
func isHyphen(gap string) bool { return gap == "-" || gap == "\u2010" || gap == "\u2011" }

// cutWord takes the next word from a segment. Unicode keeps "BIG_WOLF" and "ran.The" whole; we do not.
func cutWord(source string, at, limit int) (word token, next int) {
	end, simple := at, true
	for ; end < limit; end++ {
		c := source[end]
		if c == '_' || c == '.' || c == ':' {
			break
		}
		simple = simple && 'a' <= c && c <= 'z'
	}
	text := source[at:end]
	if !simple {
		if first, _ := utf8.DecodeRuneInString(text); !unicode.IsLetter(first) && !unicode.IsNumber(first) {
			return token{}, end + 1
		}
		text = cutClitics(fold(text))
	}
	return token{text, at, end, plainWord}, end + 1
}

// fold removes the differences of case and spelling that never tell two words apart.
func fold(word string) string {
	if !strings.ContainsFunc(word, needsFullFolding) {
		return strings.ToLower(word)
	}
	word = strings.Map(func(r rune) rune {
		switch {
		case r == '’' || r == '‘' || r == 'ʼ':
			return '\''
		case r == 'ё':
			return 'е'
		case r == '\u0301' || unicode.Is(unicode.Cf, r): // a Russian stress mark, a soft hyphen
			return -1
		}
		return r
	}, cases.Fold().String(norm.NFKC.String(word)))
	return strings.ReplaceAll(strings.ReplaceAll(word, "œ", "oe"), "æ", "ae")
}

func needsFullFolding(r rune) bool { return r >= utf8.RuneSelf && (r < 'А' || r > 'я') }

// cutClitics leaves the word itself of "wolf's", "she'll" and "l'épée", and all of "o'clock".
func cutClitics(word string) string {
	before, after, found := strings.Cut(word, "'")
	if !found {
		return word
	}
	switch after {
	case "s", "d", "m", "ll", "re", "ve", "d've":
		return before
	case "t":
		return "not"
	}
	switch before {
	case "l", "d", "j", "m", "n", "s", "t", "c", "qu", "jusqu", "lorsqu", "puisqu", "quelqu":
		return cutClitics(after)
	}
	return strings.TrimSuffix(word, "'s")
}

// withoutAccents turns "café" into "cafe".
func withoutAccents(word string) string {
	if !strings.ContainsFunc(word, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return word
	}
	return strings.Map(func(r rune) rune {
		if '\u0300' <= r && r <= '\u036f' {
			return -1
		}
		return r
	}, norm.NFD.String(word))
}
