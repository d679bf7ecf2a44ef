package plain_test

import (
	"strings"
	"testing"

	"github.com/fabula-engine/fabula/internal/plain"
)

func TestSavedTextIsReadOrItsFaultIsNamed(t *testing.T) {
	for saved, want := range map[string]string{
		"Я\n":                    "Я\n",
		"\ufeffЯ\n":              "Я\n",
		"\xff\xfe\x2f\x04\n\x00": "Я\n",
		"\xfe\xff\x04\x2f\x00\n": "Я\n",
		"12345678":               "12345678",
		"123456789":              "it is over the limit of 8 B",
		"a\ncaf\xe9":             "line 2 is not UTF-8 text: save it as UTF-8",
		"\ufeffcaf\xe9":          "line 1 is not UTF-8 text: save it as UTF-8",
		"a\x00b\x00":             "line 1 is not UTF-8 text: save it as UTF-8",
	} {
		got, err := plain.ReadAll(strings.NewReader(saved), 8)
		if err != nil {
			got = []byte(err.Error())
		}
		if string(got) != want {
			t.Errorf("%q gave %q, want %q", saved, got, want)
		}
	}
}
