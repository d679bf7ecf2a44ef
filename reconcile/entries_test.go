package reconcile_test

import (
	"strings"
	"testing"

	"github.com/fabula-engine/fabula/reconcile"
	"github.com/fabula-engine/fabula/state"
)

func TestIDsMustExistInTheirCategory(t *testing.T) {
	checkPlans(t, []verdict{
		{"threats", `"threats":{"removeIds":["CONSTRAINT_DARK"," threat_wolves "]}`, `"threatsRemoved":["THREAT_WOLVES"]`, "UNKNOWN_STATE_ID threatsRemoved"},
		{"constraints", `"constraints":{"removeIds":["CONSTRAINT_D","CONSTRAINT_DARK"]}`, `"constraintsRemoved":["CONSTRAINT_DARK"]`, "UNKNOWN_STATE_ID constraintsRemoved"},
		{"threads", `"threads":{"resolveIds":["THREAD_X","thread_x","THREAD_KEY"]}`, `"threadsResolved":["THREAD_KEY"]`, "UNKNOWN_STATE_ID threadsResolved"},
		{"inventory", `"inventory":{"removeIds":["Coil of rope","INV-1"]}`, `"inventoryRemoved":["inv-1"]`, "UNKNOWN_STATE_ID inventoryRemoved"},
		{"health", `"health":{"removeIds":["inv-1","hp-1"]}`, `"healthRemoved":["hp-1"]`, "UNKNOWN_STATE_ID healthRemoved"},
		{"characters", `"characterState":{"removeIds":["cs-3","cs-1"]}`, `"characterStateChangesRemoved":["cs-1"]`, "UNKNOWN_STATE_ID characterStateChangesRemoved"},
		{"a replacement falls whole", `"health":{"replace":[{"removeId":"hp-9","addText":"Chills"}]}`, ``, "UNKNOWN_STATE_ID healthRemoved"},
		{"an id added by the same plan", `"threats":{"add":["THREAT_A: Ants"],"removeIds":["THREAT_A"]}`, `"threatsAdded":["THREAT_A: Ants"]`, "UNKNOWN_STATE_ID threatsRemoved"},
	})
}

func TestAnEntryWithNoIDCannotBeRemoved(t *testing.T) {
	previous := state.Snapshot{Health: []state.Entry{{Text: "Fever"}}}
	v := verdict{"no id", `"health":{"removeIds":[": Fever"]}`, ``, "UNKNOWN_STATE_ID healthRemoved"}
	v.check(t, reconcile.CheckPlan(planOf(t, v.intents), previous))
}

func TestAMessageQuotesOnlyTheStartOfALongEntry(t *testing.T) {
	long := strings.Repeat("я", 5000)
	result := reconcile.CheckPlan(planOf(t, `"health":{"add":["`+long+`"]}`), state.Snapshot{Health: []state.Entry{{ID: "hp-1", Text: long}}})
	if message := result.Diagnostics[0].Message; len(message) > 1000 || !strings.Contains(message, `я…". Leave it out, or replace hp-1.`) {
		t.Errorf("got %s", message)
	}
}

func TestAReplacementIsARemovalAndAnAddition(t *testing.T) {
	checkPlans(t, []verdict{
		{
			"a tag kept", `"threats":{"replace":[{"removeId":"THREAT_GUARD","addText":"THREAT_GUARD: Alarm"}],"add":["THREAT_A: Ants"]}`,
			`"threatsAdded":["THREAT_A: Ants","THREAT_GUARD: Alarm"],"threatsRemoved":["THREAT_GUARD"]`, "",
		},
		{
			"a thread", `"threads":{"replace":[{"resolveId":"THREAD_KEY","add":{"text":"THREAD_THIEF: Who stole the silver key?","threadType":"mystery","urgency":" High"}}]}`,
			`"threadsAdded":[{"text":"THREAD_THIEF: Who stole the silver key?","threadType":"MYSTERY","urgency":"HIGH"}],"threadsResolved":["THREAD_KEY"]`, "",
		},
		{
			"a character", `"characterState":{"add":[{"characterName":"tom","states":["Wet"]}],"replace":[{"removeId":"cs-2","add":{"characterName":"Tom","states":["Asleep","Wet"]}}]}`,
			`"characterStateChangesAdded":[{"characterName":"Tom","states":["Asleep","Wet"]}],"characterStateChangesRemoved":["cs-2"]`, "",
		},
		{
			"two into one", `"threats":{"replace":[{"removeId":"THREAT_GUARD","addText":"THREAT_A: Siege"},{"removeId":"THREAT_WOLVES","addText":"THREAT_A: Siege"}]}`,
			`"threatsAdded":["THREAT_A: Siege"],"threatsRemoved":["THREAT_GUARD","THREAT_WOLVES"]`, "",
		},
	})
}

func TestMalformedEntries(t *testing.T) {
	checkPlans(t, []verdict{
		{"no tag", `"threats":{"add":["Fire spreads"]}`, ``, "MALFORMED_ENTRY threatsAdded"},
		{"another's tag", `"constraints":{"add":["THREAT_FIRE: Fire"]}`, ``, "MALFORMED_ENTRY constraintsAdded"},
		{"no description", `"threats":{"add":["THREAT_FIRE: "]}`, ``, "MALFORMED_ENTRY threatsAdded"},
		{"an unknown type", `"threads":{"add":[{"text":"THREAD_A: Ants","threadType":"ROMANCE","urgency":"LOW"}]}`, ``, "MALFORMED_ENTRY threadsAdded"},
		{"no urgency", `"threads":{"add":[{"text":"THREAD_A: Ants","threadType":"QUEST"}]}`, ``, "MALFORMED_ENTRY threadsAdded"},
		{"no new side", `"health":{"replace":[{"removeId":"hp-1","addText":" "}]}`, ``, "MALFORMED_ENTRY healthAdded"},
		{"no old side", `"health":{"replace":[{"addText":"Chills"}]}`, ``, "MALFORMED_ENTRY healthRemoved"},
		{"no states", `"characterState":{"replace":[{"removeId":"cs-1","add":{"characterName":"Tom"}}]}`, ``, "MALFORMED_ENTRY characterStateChangesAdded"},
		{"nobody's state", `"characterState":{"add":[{"states":["Wet"]}]}`, ``, "MALFORMED_ENTRY characterStateChangesAdded"},
	})
}

func TestContradictionsRefuseBothSides(t *testing.T) {
	checkPlans(t, []verdict{
		{"one id", `"health":{"replace":[{"removeId":"hp-1","addText":"Chills"},{"removeId":"HP-1","addText":"Rash"}]}`, ``, "CONTRADICTORY_UPDATE healthAdded"},
		{
			"one tag, first by a side of another contradiction", `"threats":{"replace":[{"removeId":"THREAT_GUARD","addText":"THREAT_A: Ants"},
			{"removeId":"THREAT_GUARD","addText":"THREAT_B: Bees"},{"removeId":"THREAT_WOLVES","addText":"THREAT_A: Adders"}]}`,
			``, "CONTRADICTORY_UPDATE threatsAdded, CONTRADICTORY_UPDATE threatsAdded",
		},
		{"one tag", `"threats":{"add":["THREAT_A: Ants","threat_a: Adders"]}`, ``, "CONTRADICTORY_UPDATE threatsAdded"},
		{
			"one tag, once by a replacement", `"threats":{"add":["THREAT_GUARD: Asleep"],"replace":[{"removeId":"THREAT_GUARD","addText":"THREAT_GUARD: Alarm"}]}`,
			``, "CONTRADICTORY_UPDATE threatsAdded",
		},
	})
}

func TestPinnedEntriesStay(t *testing.T) {
	checkPlans(t, []verdict{
		{"removed", `"inventory":{"removeIds":["inv-2","inv-2"]}`, ``, "PINNED_ENTRY inventoryRemoved"},
		{"replaced", `"threats":{"replace":[{"removeId":"THREAT_CURSE","addText":"THREAT_CURSE: Worse"}]}`, ``, "PINNED_ENTRY threatsRemoved"},
		{"removed and added", `"threats":{"removeIds":["THREAT_CURSE"],"add":["THREAT_CURSE: Worse"]}`, ``, "PINNED_ENTRY threatsRemoved"},
	})
}

func TestHarmlessNoiseGetsNoDiagnostic(t *testing.T) {
	checkPlans(t, []verdict{
		{
			"blanks", `"threats":{"add":[" "],"removeIds":[""],"replace":[{}]},"threads":{"add":[{"threadType":"?"}]},"inventory":{"move":[{}]},
			"characterState":{"add":[{"characterName":"Tom","states":[""]}]},"canon":{"worldAdd":["",""],"characterAdd":[{"facts":[" "]}]}`, ``, "",
		},
		{
			"repeats", `"threats":{"add":[" THREAT_A :Ants\n swarm","THREAT_A: ants swarm"],"removeIds":["THREAT_GUARD: Whatever","threat_guard"]}`,
			`"threatsAdded":["THREAT_A: Ants swarm"],"threatsRemoved":["THREAT_GUARD"]`, "",
		},
		{
			"a replacement said three times",
			`"health":{"add":["Chills"],"removeIds":["hp-1: Fever"],"replace":[{"removeId":"hp-1","addText":"Chills"},{"removeId":"hp-1","addText":"chills"}]}`,
			`"healthAdded":["Chills"],"healthRemoved":["hp-1"]`, "",
		},
	})
}
