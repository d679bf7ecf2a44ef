package llm

import (
	"slices"
	"strings"
	"testing"
)

func TestThinkingIsDroppedHoweverTheStreamIsSplit(t *testing.T) {
	for text, want := range map[string]string{
		"<think>a {\"b\"} </think>\n\nHello": "Hello", " [THINK]a[/THINK]<thinking></thinking>[1]": "[1]",
		"<think>never closed": "", "<th": "<th", "Say <think>this</think>.": "Say <think>this</think>.",
		"Hm, no opening tag.\n</think>\n\nHello": "Hello",
	} {
		for size := 1; size <= len(text); size++ {
			var filter thinkingFilter
			got := ""
			for piece := range slices.Chunk([]byte(text), size) {
				got += filter.write(string(piece))
			}
			if got = afterThinking(got + filter.flush()); got != want {
				t.Fatalf("%q in pieces of %d = %q, want %q", text, size, got, want)
			}
		}
	}
}

func FuzzThinkingDoesNotDependOnTheSplit(f *testing.F) {
	f.Add(" <think>a</think>[THINK]b[/THINK] Hello", uint8(2))
	f.Fuzz(func(t *testing.T, text string, size uint8) {
		var whole, split thinkingFilter
		var shown strings.Builder
		for piece := range slices.Chunk([]byte(text), int(size)+1) {
			shown.WriteString(split.write(string(piece)))
		}
		if got, want := shown.String()+split.flush(), whole.write(text)+whole.flush(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}
