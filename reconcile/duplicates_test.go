package reconcile_test

import "testing"

func TestDuplicateAdditions(t *testing.T) {
	checkPlans(t, []verdict{
		{"the tag", `"threats":{"add":["threat_guard: Two guards"]}`, ``, "DUPLICATE_ADDITION threatsAdded"},
		{"the text", `"threats":{"add":["THREAT_WATCH: a  GUARD patrols"]}`, ``, "DUPLICATE_ADDITION threatsAdded"},
		{"one text under two new tags", `"threats":{"add":["THREAT_A: Ants","THREAT_B: ants"]}`, `"threatsAdded":["THREAT_A: Ants"]`, "DUPLICATE_ADDITION threatsAdded"},
		{"by a replacement", `"inventory":{"replace":[{"removeId":"inv-1","addText":"locket"}]}`, ``, "DUPLICATE_ADDITION inventoryAdded"},
		{"unless it is removed", `"health":{"add":["Fever"],"removeIds":["hp-1"]}`, `"healthAdded":["Fever"],"healthRemoved":["hp-1"]`, ""},
		{
			"a chain falls with the removal at its end", `"threats":{"replace":[{"removeId":"THREAT_WOLVES","addText":"THREAT_A: A guard patrols"},
			{"removeId":"THREAT_GUARD","addText":"THREAT_CURSE: Worse"}],"removeIds":["THREAT_CURSE"]}`, ``, "PINNED_ENTRY threatsRemoved",
		},
		{"another category's text", `"inventory":{"add":["Fever"]}`, `"inventoryAdded":["Fever"]`, ""},
		{
			"the same character's only", `"characterState":{"add":[{"characterName":"BETTY","states":["collapsed","Drunk"]}]}`,
			`"characterStateChangesAdded":[{"characterName":"Betty","states":["Drunk"]}]`, "DUPLICATE_ADDITION characterStateChangesAdded",
		},
	})
}

func TestNearlyRepeatedThreads(t *testing.T) {
	thread := func(text, threadType string) string {
		return `[{"text":"THREAD_NEW: ` + text + `","threadType":"` + threadType + `","urgency":"LOW"}]`
	}
	threeOfFive, threeOfSix := thread("Silver keys are stolen by crows", "MYSTERY"), thread("Silver keys are stolen by crows at dusk", "MYSTERY")
	quest := thread("Steal the silver cellar key", "QUEST")
	checkPlans(t, []verdict{
		{"0.6", `"threads":{"add":` + threeOfFive + `}`, ``, "THREAD_DUPLICATE_LIKE_ADD threadsAdded"},
		{"0.5", `"threads":{"add":` + threeOfSix + `}`, `"threadsAdded":` + threeOfSix, ""},
		{"another type", `"threads":{"add":` + quest + `}`, `"threadsAdded":` + quest, ""},
		{"resolved", `"threads":{"resolveIds":["THREAD_KEY"],"add":` + threeOfFive + `}`, `"threadsAdded":` + threeOfFive + `,"threadsResolved":["THREAD_KEY"]`, ""},
	})
}
