package evidence_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/fabula-engine/fabula/evidence"
)

// The language of a word or two has to be told as that of a passage is, or an index would miss.
func TestAWordAloneHasItsStemInAPassage(t *testing.T) {
	for passage, words := range map[string]string{
		"The thieves stole the war hat from the children, and their betrayal fell on the leaves.": "thief steal wars hats child betrayed fall leaf leave",
		"She told Marta and Carlos that it was in the café of Pierre.":                            "Marta Carlos Pierre cafe",
		"La llave de Betty está en la casa de Elara y Marta.":                                     "Betty Elara Marta",
		"Die Wölfe haben den Schlüssel aus dem Haus gestohlen.":                                   "Wölfen Schlüssels Häuser stehlen",
		"Los ladrones huyeron con las llaves de la casa.":                                         "ladrón huir llave casas",
		"Les chevaux ont mordu le voleur dans l'écurie.":                                          "cheval mordre voleurs écuries",
		"Волки украли ключи от замка.":                                                            "волк украсть ключом замок",
		"你在桌上找到生锈的钥匙。":                                                                            "钥匙 生锈",
		"彼女は錆びた鍵とランタンを盗んだ。":                                                                       "鍵 ランタン 盗まれた",
	} {
		stems := evidence.Stems(passage)
		for word := range strings.FieldsSeq(words) {
			if own := evidence.Stems(word); len(own) == 0 || !slices.Contains(stems, own[0]) {
				t.Errorf("%s gives %q, which is not among %q", word, own, stems)
			}
		}
	}
}

func TestContentWordsCountEachWordOnce(t *testing.T) {
	gate := evidence.NewGate(nil)
	for text, want := range map[string]string{
		"Who stole the silver key, and were the keys stolen?": "steal silver key",
		"The fire-wood": "fire wood",
		"What is it?":   "",
	} {
		if got := strings.Join(gate.ContentWords(text), " "); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

// Databases index canon and scenes by their stems. A change here hides what older releases stored.
func TestStemsAreAStoredFormat(t *testing.T) {
	for text, want := range map[string]string{
		"Marta's guardsmen stole the fire-wood; their betrayal was easily forgiven at the café.": "mart guardsman steal fire wood firewood betrai easili forgiv cafe",
		"Die Wölfe haben den rostigen Schlüssel aus der Straße gestohlen.":                       "wolf rostig schlussel schlusseln strass stehl gestohl",
		"Los ladrones huyeron con las llaves de la cabaña.":                                      "ladron huir llav caban",
		"Les chevaux ont mordu le voleur dans l'écurie.":                                         "cheval mordr mordu voleur ecur",
		"Волки украли тяжёлые ключи от замка.":                                                   "волк украст тяжел ключ замок",
		"你在桌上找到生锈的钥匙。":                                                                           "桌上 上找 找到 到生 生锈 钥匙",
		"彼女は錆びた鍵とランタンを盗んだ。":                                                                      "錆 鍵 ランタン 盗",
		"열쇠를 훔쳤다 กุญแจ":                                                                          "열쇠 훔쳤 กุญแ ุญแจ",
	} {
		if got := strings.Join(evidence.Stems(text), " "); got != want {
			t.Errorf("Stems(%q) = %q, want %q: stored stories would need a migration of their index", text, got, want)
		}
	}
}
