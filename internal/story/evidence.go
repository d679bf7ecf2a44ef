package story

import (
	"cmp"
	"slices"
	"strings"

	"github.com/clipperhouse/uax29/v2/sentences"

	"github.com/fabula-engine/fabula/evidence"
	"github.com/fabula-engine/fabula/reconcile"
	"github.com/fabula-engine/fabula/state"
)

// quotable keeps prose with no full stops from being stored once more for each of its changes.
func quotable(sentence string) string {
	const longest = 1000 // characters
	count := 0
	for end := range sentence {
		if count++; count > longest {
			return sentence[:end]
		}
	}
	return sentence
}

// attachEvidence gives each effect the sentence of its claim.
func attachEvidence(effects []Effect, claims []reconcile.Claim) {
	for i, effect := range effects {
		for _, claim := range claims {
			sameCategory := claim.Category == effect.Category || claim.Category == "" && effect.Category == Canon
			if claim.Action == effect.Action && sameCategory && claim.Entry.Text == effect.Entry.Text &&
				state.Key(claim.Entry.CharacterName) == state.Key(effect.Entry.CharacterName) {
				effects[i].Sentence = quotable(claim.Sentence)
				break
			}
		}
	}
}

// withBestSentences points each claim at the first sentence with the most of its anchors. The gate
// stops at any mention, but a reader who asks where the steel stamp came from wants "a steel stamp".
func withBestSentences(claims []reconcile.Claim, narrative string) []reconcile.Claim {
	var anchors [][]string
	var claimOf []int
	for c, claim := range claims {
		for _, anchor := range claim.Anchors {
			if len(claim.Anchors) > 1 {
				anchors, claimOf = append(anchors, []string{anchor}), append(claimOf, c)
			}
		}
	}
	if len(anchors) == 0 {
		return claims
	}
	claims = slices.Clone(claims)
	gate, most, counts := evidence.NewGate(nil, narrative), make([]int, len(claims)), make([]int, len(claims))
	for sentence := sentences.FromString(narrative); sentence.Next(); {
		clear(counts)
		for a, found := range gate.Find(anchors, sentence.Value()) {
			if c := claimOf[a]; found != "" {
				if counts[c]++; counts[c] > most[c] {
					most[c], claims[c].Sentence = counts[c], strings.TrimSpace(sentence.Value())
				}
			}
		}
	}
	return claims
}

// findEvidence is for an edited page. It keeps the old page's sentences where the prose still has
// them, and looks for the others. The prose need not show a correction, so some stay empty.
func findEvidence(page Page, old []Effect) {
	var claims []reconcile.Claim
	for _, effect := range old {
		if strings.Contains(page.Narrative, effect.Sentence) || strings.Contains(page.Summary, effect.Sentence) {
			claims = append(claims, reconcile.Claim{Action: effect.Action, Category: effect.Category, Entry: effect.Entry, Sentence: effect.Sentence})
		}
	}
	attachEvidence(page.Effects, claims)
	gate := evidence.NewGate(nil, page.Narrative)
	anchors := make([][]string, len(page.Effects))
	for i, effect := range page.Effects {
		anchors[i] = gate.Anchors("", effect.Entry.Text)
	}
	for i, sentence := range gate.Find(anchors, page.Narrative, page.Summary) {
		page.Effects[i].Sentence = cmp.Or(page.Effects[i].Sentence, quotable(sentence))
	}
}
