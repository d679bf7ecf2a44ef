package state_test

import (
	"testing"

	"github.com/fabula-engine/fabula/state"
)

// Databases find a fact by a hash of its key, so a change here needs a migration of their index.
func TestKeyIgnoresCaseSpacingAndUnicodeForm(t *testing.T) {
	for text, want := range map[string]string{
		"":                     "",
		" \t\r\n\u00a0":        "",
		"  The  Mill\tburned ": "the mill burned",
		"the\u00a0mill":        "the mill",
		"“Tom’s” mill.":        `"tom's" mill`,
		"钥匙。":                  "钥匙",
		"...":                  "...",
		"Straße":               "strasse",
		"Cafe\u0301":           "café",
		"ＩＮＶ－１":                "inv-1",
		"КЛЮЧ":                 "ключ",
		"ΟΔΟΣ οδος":            "οδοσ οδοσ",
	} {
		if got := state.Key(text); got != want || state.Key(got) != got {
			t.Errorf("Key(%q) = %q, want %q, and the same again", text, got, want)
		}
	}
}
