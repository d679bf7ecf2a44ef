package guards

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/fabula-engine/fabula/continuity"
)

type lintDocument struct {
	Characters []struct {
		continuity.Character
		Invariants invariants `json:"invariants"`
	} `json:"characters"`
	Patch continuity.Patch `json:"patch"`
}

// invariants is a list of texts. Anything but a list counts as empty.
type invariants []string

func (i *invariants) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	if decoder.PeekKind() != '[' {
		return decoder.SkipValue()
	}
	return json.UnmarshalDecode(decoder, (*[]string)(i))
}

// Lint runs the continuity lint on {"characters", "patch"}.
func Lint(document []byte) (continuity.Result, error) {
	var in lintDocument
	if err := Decode(document, &in); err != nil {
		return continuity.Result{}, err
	}
	characters := make([]continuity.Character, len(in.Characters))
	for i, character := range in.Characters {
		characters[i] = character.Character
		characters[i].Invariants = character.Invariants
	}
	return continuity.Lint(characters, in.Patch), nil
}
