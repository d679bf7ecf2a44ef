package evidence

import "unicode/utf8"

// beginning is a hash of a word's first two bytes. A word, its stem and its regular inflections
// have the same one, since stemming changes only ends and accents.
type beginning uint16

const beginnings = 1024

func beginningOf(word string) beginning {
	if len(word) >= 2 && word[0]|word[1] >= utf8.RuneSelf && !isCyrillic(word) {
		word = withoutAccents(word)
	}
	if len(word) < 2 {
		return 0
	}
	return (beginning(word[0])<<5 ^ beginning(word[1])) % beginnings
}

type beginningSet [beginnings / 64]uint64

func (s *beginningSet) add(b beginning) { s[b/64] |= 1 << (b % 64) }

func (s *beginningSet) has(b beginning) bool { return s[b/64]>>(b%64)&1 != 0 }
