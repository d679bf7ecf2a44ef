package plain

import "testing"

func TestTextCannotSteerATerminal(t *testing.T) {
	for text, want := range map[string]string{
		"a\x1b[2Jb":            "a[2Jb",
		"\x1b]52;c;eA==\x07":   "]52;c;eA==",
		"\u009b31m":            "31m",
		"\x9b31m":              "\ufffd31m",
		"over\rwrite\b":        "overwrite",
		"\u202eredro":          "redro",
		"ключ\n\tand 鍵 stay é": "ключ\n\tand 鍵 stay é",
	} {
		if got := Text(text); got != want {
			t.Errorf("Text(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestLineHasNoBreaks(t *testing.T) {
	if got := Line(" one\r\ntwo\t three\x00 "); got != "one two three" {
		t.Errorf("got %q", got)
	}
}
