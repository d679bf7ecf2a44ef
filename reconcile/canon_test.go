package reconcile_test

import "testing"

func TestCanonIsNeverRepeated(t *testing.T) {
	checkPlans(t, []verdict{
		{"already canon", `"canon":{"worldAdd":[" the MILL stands  by the river"]}`, ``, "DUPLICATE_CANON_FACT newCanonFacts"},
		{"given twice", `"canon":{"worldAdd":["Café shut","Cafe\u0301 shut"]}`, `"newCanonFacts":["Café shut"]`, "DUPLICATE_CANON_FACT newCanonFacts"},
		{
			"of the same character only", `"canon":{"characterAdd":[{"characterName":"betty","facts":["is a nurse","Limps"]},{"characterName":"Tom","facts":["Is a nurse"]}]}`,
			`"newCharacterCanonFacts":{"Betty":["Limps"],"Tom":["Is a nurse"]}`, "DUPLICATE_CANON_FACT newCharacterCanonFacts",
		},
		{
			"in two lists", `"canon":{"characterAdd":[{"characterName":"Ann","facts":["Limps"]},{"characterName":"ANN","facts":["Limps"]}]}`,
			`"newCharacterCanonFacts":{"Ann":["Limps"]}`, "DUPLICATE_CANON_FACT newCharacterCanonFacts",
		},
	})
}
