package reconcile_test

import "testing"

func TestMoves(t *testing.T) {
	checkPlans(t, []verdict{
		{
			"by id, pinned or not, and twice alike", `"inventory":{"move":[{"item":"INV-2","holder":"betty","status":" worn"},{"item":"inv-2","holder":"Betty","status":"Worn"}]}`,
			`"itemsMoved":[{"item":"inv-2","holder":"Betty","status":"worn","container":""}]`, "",
		},
		{
			"by the text of an addition", `"inventory":{"add":["Brass lantern"],"move":[{"item":"brass  lantern","holder":"World"}]}`,
			`"inventoryAdded":["Brass lantern"],"itemsMoved":[{"item":"Brass lantern","holder":"world","status":"","container":""}]`, "",
		},
		{
			"by the text of a replacement", `"inventory":{"replace":[{"removeId":"inv-1","addText":"Noose"}],"move":[{"item":"Noose","holder":"Tom"}]}`,
			`"inventoryAdded":["Noose"],"inventoryRemoved":["inv-1"],"itemsMoved":[{"item":"Noose","holder":"Tom","status":"","container":""}]`, "",
		},
		{
			"while one of the intents that add it stands",
			`"inventory":{"replace":[{"removeId":"inv-2","addText":"Noose"},{"removeId":"inv-1","addText":"Noose"}],"move":[{"item":"Noose"}]}`,
			`"inventoryAdded":["Noose"],"inventoryRemoved":["inv-1"],"itemsMoved":[{"item":"Noose","holder":"","status":"","container":""}]`, "PINNED_ENTRY inventoryRemoved",
		},
		{"not by an old item's text", `"inventory":{"move":[{"item":"Locket"}]}`, ``, "UNKNOWN_STATE_ID itemsMoved"},
		{"not by another category's id", `"inventory":{"move":[{"item":"hp-1"}]}`, ``, "UNKNOWN_STATE_ID itemsMoved"},
		{"to two places", `"inventory":{"move":[{"item":"inv-1","container":"bag"},{"item":"inv-1","container":"belt"}]}`, ``, "CONTRADICTORY_UPDATE itemsMoved"},
		{"and removed", `"inventory":{"removeIds":["inv-1"],"move":[{"item":"inv-1"}]}`, ``, "CONTRADICTORY_UPDATE itemsMoved"},
		{"and replaced", `"inventory":{"replace":[{"removeId":"inv-1","addText":"Noose"}],"move":[{"item":"inv-1"}]}`, ``, "CONTRADICTORY_UPDATE itemsMoved"},
		{"of a refused addition", `"inventory":{"add":["Locket"],"move":[{"item":"Locket"}]}`, ``, "DUPLICATE_ADDITION inventoryAdded"},
	})
}
