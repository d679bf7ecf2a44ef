package story_test

import (
	"testing"

	"github.com/fabula-engine/fabula/internal/story"
)

func TestAnUnknownPriceShowsAsUnknown(t *testing.T) {
	unpriced := story.Usage{InputTokens: 5, UnpricedCalls: 1}
	equal(t, "priced", callUsage.String(), "110 tokens, $0.2500")
	equal(t, "unpriced", unpriced.String(), "5 tokens, cost unknown")
	equal(t, "both", unpriced.Plus(callUsage).String(), "115 tokens, cost unknown (at least $0.2500)")
	equal(t, "cost as JSON", unpriced.Plus(callUsage).JSON().Cost, nil)
}
