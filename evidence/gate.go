package evidence

import (
	"slices"
	"strings"
)

// Gate chooses anchors and looks for them, for one story's language and characters.
// It is cheap to make, and not for use by several goroutines at once.
type Gate struct {
	language *language
	// names has the stems of the characters' names, and runNames those in unspaced scripts, whole.
	names    map[string]bool
	runNames []string
	stemSets map[string][]string
	scratch  []candidate
}

// NewGate returns a gate for a story with these characters. The samples are any of the story's
// texts, the best first; they tell which language its words in Latin script are in.
func NewGate(names []string, samples ...string) *Gate {
	g := &Gate{language: detect(samples...), names: make(map[string]bool, len(names))}
	for _, name := range names {
		for token := range tokens(name) {
			if token.sort == unspacedRun {
				g.runNames = append(g.runNames, token.text)
			} else {
				g.names[g.language.read(token.text).stems[0]] = true
			}
		}
	}
	return g
}

// Overlap returns the share of their content words that two texts have in common, by Jaccard's
// measure: from 0 to 1, and 0 where neither has any.
func (g *Gate) Overlap(a, b string) float64 {
	these, those := g.stemSet(a), g.stemSet(b)
	shared := 0
	for _, stem := range these {
		if _, found := slices.BinarySearchFunc(those, stem, strings.Compare); found {
			shared++
		}
	}
	return float64(shared) / float64(max(len(these)+len(those)-shared, 1))
}

func (g *Gate) stemSet(text string) []string {
	set, found := g.stemSets[text]
	if !found {
		set = g.language.stemsOf(text, false)
		slices.Sort(set)
		if g.stemSets == nil {
			g.stemSets = map[string][]string{}
		}
		g.stemSets[text] = set
	}
	return set
}
