package evidence_test

import (
	"strings"
	"testing"

	"github.com/fabula-engine/fabula/evidence"
)

func TestAnchors(t *testing.T) {
	for _, c := range []struct{ name, tag, text, want string }{
		{"both of two", "", "Head wound", "head wound"},
		{"the two rarest", "", "The red door of the stone tower", "stone tower"},
		{"every rare word", "", "A tarnished pewter goblet on a table", "tarnished pewter goblet"},
		{"one word is counted once", "", "Wolves follow the wolf", "wolves follow"},
		{"all of the tag", "END_OF_THE_DAY", "Dusk falls", "end day dusk falls"},
		{"no light word of the tag", "GET_OUT", "Smoke", "smoke"},
		{"no vague word beside another", "FIND_THE_SMITH", "Ask", "smith"},
		{"the least vague of vague words", "", "Wants a reply", "reply"},
		{"a common word only for want of another", "", "A new day", "day"},
		{"no name beside two others", "BETTY", "Betty hides the ledger", "hides ledger"},
		{"no name beside a vague word and another", "", "Betty knows the password", "password"},
		{"a name beside one other", "", "Betty's ledger", "betty ledger"},
		{"a name in another case", "", "Кольцо и ожерелье Анны", "кольцо ожерелье"},
		{"a name in a run", "", "李明偷走钥匙", "偷走 走钥 钥匙"},
		{"a name in a short run", "", "李明的剑", "李明 剑"},
		{"hiragana only for want of others", "", "古いりんご酒", "古 酒"},
		{"none", "", "It is what it is", ""},
	} {
		gate := evidence.NewGate([]string{"Betty", "Анна", "李明"}, c.text)
		if got := strings.Join(gate.Anchors(c.tag, c.text), " "); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
