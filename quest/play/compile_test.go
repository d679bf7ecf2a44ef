package play

import (
	"testing"

	"github.com/fabula-engine/fabula/quest"
)

func compile(t testing.TB, q *quest.Quest) *Program {
	t.Helper()
	p, err := Compile(q)
	if err != nil {
		t.Fatal(err)
	}
	return p
}
