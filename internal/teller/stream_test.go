package teller

import (
	"slices"
	"testing"
	"unicode/utf8"
)

func TestTheNarrativeStreamsHoweverTheReplyIsSplit(t *testing.T) {
	const reply = "```json\n" + `{"summary":"the \"narrative\": \"no\"", "narrative" : "Он \"said\"\n\\ \u00e9\ud83d\udd25.","choices":["a"]}`
	const want = "Он \"said\"\n\\ é🔥."
	for size := 1; size <= len(reply); size++ {
		got := ""
		stream := narrativeStream{show: func(text string) {
			if got += text; !utf8.ValidString(text) {
				t.Errorf("showed half a character: %q", text)
			}
		}}
		for piece := range slices.Chunk([]byte(reply), size) {
			stream.write(string(piece))
		}
		if got != want {
			t.Fatalf("in pieces of %d: %q", size, got)
		}
	}
}
