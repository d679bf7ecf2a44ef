package evidence

import "strings"

// Stems returns the distinct stems of a text's content words, in order of first appearance.
// Inflections of a word, irregular ones too, give the same stem, and a form of two words
// ("leaves") gives both. "Betrayal" has the stem of "betrayed", though the gate tells them apart.
// A script without spaces gives short runs of characters, pairs in Chinese.
// The language is told from the text.
func Stems(text string) []string {
	return detect(text).stemsOf(text, true)
}

// stemsOf gives one stem a word unless generous, when it adds second meanings and compounds.
func (l *language) stemsOf(text string, generous bool) []string {
	const bytesPerStem = 20
	found := make([]string, 0, len(text)/bytesPerStem)
	seen := make(map[string]struct{}, cap(found))
	add := func(stem string) {
		stem, _, _ = strings.Cut(stem, derivationMark)
		if _, repeated := seen[stem]; !repeated && stem != "" {
			seen[stem] = struct{}{}
			found = append(found, stem)
		}
	}
	for token := range tokens(text) {
		switch {
		case token.sort == unspacedRun:
			for _, gram := range grams(token.text) {
				add(gram.text)
			}
		case generous:
			stems := l.read(token.text).stems
			add(stems[0])
			add(stems[1])
		case token.sort == plainWord:
			add(l.read(token.text).stems[0])
		}
	}
	return found
}
