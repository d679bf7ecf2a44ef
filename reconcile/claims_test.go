package reconcile_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/fabula-engine/fabula/reconcile"
)

func TestEveryKindOfIntentNeedsEvidence(t *testing.T) {
	// The decoy has the category words, the characters, the ids and the words that are on every page.
	const decoy = "Betty, Tom and Ivor take the threat, the thread and the constraint, and go to inv 1 in the cs."
	for _, c := range []struct{ intents, field, shownBy string }{
		{`"threats":{"add":["THREAT_BIG_FIRE: It takes the barn"]}`, "threatsAdded", "fires"},
		{`"threats":{"removeIds":["THREAT_WOLVES: Betty"]}`, "threatsRemoved", "wolf"},
		{`"threats":{"replace":[{"removeId":"THREAT_GUARD","addText":"THREAT_ALARM: Bells"}]}`, "threatsAdded", "patrolling"},
		{`"threats":{"replace":[{"removeId":"THREAT_GUARD","addText":"THREAT_ALARM: Bells"}]}`, "threatsAdded", "bell"},
		{`"constraints":{"add":["CONSTRAINT_IVOR: Ivor blocks the stairs"]}`, "constraintsAdded", "stair"},
		{`"constraints":{"removeIds":["CONSTRAINT_DARK"]}`, "constraintsRemoved", "darker"},
		{`"threads":{"add":[{"text":"THREAD_LETTER: Whose?","threadType":"QUEST","urgency":"LOW"}]}`, "threadsAdded", "letters"},
		{`"threads":{"resolveIds":["THREAD_KEY"]}`, "threadsResolved", "key"},
		{`"inventory":{"add":["Tom's brass lantern"]}`, "inventoryAdded", "brass"},
		{`"inventory":{"removeIds":["inv-1"]}`, "inventoryRemoved", "coiled"},
		{`"inventory":{"move":[{"item":"inv-1","holder":"Betty"}]}`, "itemsMoved", "rope"},
		{`"health":{"add":["Burnt left hand"]}`, "healthAdded", "burns"},
		{`"health":{"removeIds":["hp-1"]}`, "healthRemoved", "fever"},
		{`"characterState":{"add":[{"characterName":"Betty","states":["Breathing again"]}]}`, "characterStateChangesAdded", "breathes"},
		{`"characterState":{"removeIds":["cs-1"]}`, "characterStateChangesRemoved", "collapse"},
		{`"canon":{"worldAdd":["The mill burned"]}`, "newCanonFacts", "mill"},
		{`"canon":{"characterAdd":[{"characterName":"Tom","facts":["Is a thief"]}]}`, "newCharacterCanonFacts", "thieves"},
	} {
		plan := planOf(t, c.intents)
		refused := reconcile.Reconcile(plan, reconcile.Prose{Narrative: decoy, SceneSummary: decoy}, kitchen())
		verdict{c.intents, "", "", "MISSING_NARRATIVE_EVIDENCE " + c.field}.check(t, refused)

		checked := reconcile.CheckPlan(plan, kitchen())
		for _, claim := range checked.Claims {
			if len(refused.Diagnostics) > 0 && !strings.Contains(refused.Diagnostics[0].Message, strings.Join(claim.Anchors, ", ")) {
				t.Errorf("%q does not list %q", refused.Diagnostics[0].Message, claim.Anchors)
			}
		}
		for _, prose := range []reconcile.Prose{{Narrative: decoy + " " + c.shownBy}, {Narrative: decoy, SceneSummary: c.shownBy}} {
			if shown := reconcile.Reconcile(plan, prose, kitchen()); string(encode(t, shown)) != string(encode(t, checked)) {
				t.Errorf("%s is not shown by %q: %v", c.intents, c.shownBy, shown.Diagnostics)
			}
		}
	}
}

func TestEntriesWithoutAnchors(t *testing.T) {
	for _, v := range []verdict{
		{"are refused", `"health":{"add":["It is so"]}`, ``, "MISSING_NARRATIVE_EVIDENCE healthAdded"},
		{
			"are shown by their character", `"characterState":{"add":[{"characterName":"Tom","states":["Gone"]}]}`,
			`"characterStateChangesAdded":[{"characterName":"Tom","states":["Gone"]}]`, "",
		},
	} {
		v.check(t, reconcile.Reconcile(planOf(t, v.intents), reconcile.Prose{Narrative: "Tom left. It is so."}, kitchen()))
		v.check(t, reconcile.CheckPlan(planOf(t, v.intents), kitchen()))
	}
	edit := verdict{"may be an author's", `"health":{"add":["It is so"]}`, `"healthAdded":["It is so"]`, ""}
	edit.check(t, reconcile.CheckEdit(planOf(t, edit.intents), kitchen()))
}

func TestClaimsQuoteTheirSentences(t *testing.T) {
	plan := planOf(t, `"inventory":{"replace":[{"removeId":"inv-1","addText":"Noose"}],"move":[{"item":"inv-2","holder":"Tom"}]},"canon":{"worldAdd":["Crows talk"]}`)
	prose := reconcile.Prose{Narrative: "You knot the rope.  Tom pockets the locket!", SceneSummary: "A locket is lost. A crow speaks."}
	var got []string
	for _, c := range reconcile.Reconcile(plan, prose, kitchen()).Claims {
		got = append(got, fmt.Sprintf("%s|%s|%s|%s|%s|%s", c.Action, c.Category, c.Entry.ID, c.Entry.Text, c.Entry.Holder, c.Sentence))
	}
	if want := []string{
		"removed|inventory|inv-1|Coil of rope||You knot the rope.",
		"added|inventory||Noose||You knot the rope.",
		"moved|inventory|inv-2|Locket|Tom|Tom pockets the locket!",
		"added|||Crows talk||A crow speaks.",
	}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
