// Package evidence decides, with no model, whether prose speaks of an entry.
package evidence

import (
	"slices"
	"strings"
	"unicode"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"github.com/clipperhouse/uax29/v2/sentences"
)

func contentWords(text string) []string {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) })
	return slices.DeleteFunc(words, func(word string) bool {
		return strings.Contains(" a an the of to in on at is are was and or it he she you s has who what from with for by ", " "+word+" ")
	})
}

// Stems returns the distinct stems of a text's content words, in order of first appearance.
func Stems(text string) []string {
	var stems []string
	for _, word := range contentWords(text) {
		env := snowballstem.NewEnv(word)
		english.Stem(env)
		if !slices.Contains(stems, env.Current()) {
			stems = append(stems, env.Current())
		}
	}
	return stems
}

// Gate chooses anchors and looks for them.
type Gate struct{}

// NewGate returns a gate for a story.
func NewGate(_ []string, _ ...string) *Gate { return &Gate{} }

// Anchors returns the words of which one must appear.
func (g *Gate) Anchors(tag, text string) []string { return contentWords(tag + " " + text) }

// Find returns, for each list of anchors, the first sentence that has one.
func (g *Gate) Find(anchors [][]string, texts ...string) []string {
	found := make([]string, len(anchors))
	for all := sentences.FromString(strings.Join(texts, "\n")); all.Next(); {
		for i, list := range anchors {
			if found[i] == "" && g.Overlap(strings.Join(list, " "), all.Value()) > 0 {
				found[i] = strings.TrimSpace(all.Value())
			}
		}
	}
	return found
}

// Overlap returns Jaccard's measure of two texts' content words.
func (g *Gate) Overlap(a, b string) float64 {
	union := len(Stems(a + " " + b))
	return float64(len(Stems(a))+len(Stems(b))-union) / float64(max(union, 1))
}
