package evidence_test

import (
	"fmt"

	"github.com/fabula-engine/fabula/evidence"
)

func ExampleGate() {
	prose := "Betty takes a breath. A wolf howls beyond the mill."
	gate := evidence.NewGate([]string{"Betty"}, prose)
	wolves := gate.Anchors("WOLVES", "Wolves circle the house")
	lantern := gate.Anchors("", "Betty takes the brass lantern")
	fmt.Println(wolves, lantern)
	fmt.Printf("%q\n", gate.Find([][]string{wolves, lantern}, prose))
	// Output:
	// [wolves circle] [brass lantern]
	// ["A wolf howls beyond the mill." ""]
}

func ExampleStems() {
	fmt.Println(evidence.Stems("The wolves stole what the wolf steals."))
	fmt.Println(evidence.Stems("Он открыл замок ключом."))
	// Output:
	// [wolf steal]
	// [откр замок ключ]
}
