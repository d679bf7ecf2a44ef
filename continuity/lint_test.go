package continuity_test

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/fabula-engine/fabula/continuity"
)

const (
	sheathed = "inventory: VANE -> longsword (status=equipped, container=back_sheath)"
	drawn    = "inventory: VANE -> longsword (status=held, container=hand_right)"
	carried  = "inventory: ARTIE -> wallet (status=carried, container=pocket)"
	dropped  = "inventory: world -> wallet (status=dropped)"
	hp       = "HP 12/20"

	draws     = `{"character_id":"vane","inventory":[{"item":"longsword","status":"held","container":"hand_right"}],"containers":[]}`
	drops     = `{"character_id":"ARTIE","inventory":[],"containers":[]}`
	takes     = `{"character_id":"VANE","inventory":[{"item":"longsword","status":"equipped","container":"back_sheath"},{"item":"Wallet"}]}`
	halfDraws = `{"character_id":"VANE","inventory":[{"item":"longsword","status":"held","container":"hand_right"}]}`
)

func cast() []continuity.Character {
	one := func(id string, item continuity.Item, invariants ...string) continuity.Character {
		return continuity.Character{
			ID: id, Inventory: []continuity.Item{item}, Invariants: invariants,
			Containers: []continuity.Container{{Container: item.Container, Contents: []string{item.Item}}},
		}
	}
	return []continuity.Character{
		one("VANE", continuity.Item{Item: "longsword", Status: "equipped", Container: "back_sheath"}, sheathed, hp),
		one("ARTIE", continuity.Item{Item: "wallet", Status: "carried", Container: "pocket"}, carried),
	}
}

func adds(id string, lines ...string) string {
	update, _ := json.Marshal(continuity.Update{CharacterID: id, InvariantsAdd: lines})
	return string(update)
}

func TestLint(t *testing.T) {
	type list = []string
	unchanged := list{sheathed, hp, carried}
	for _, c := range []struct {
		name             string
		updates, summary list
		// invariants are Vane's, then Artie's. issues are "character: part of the message".
		invariants, issues list
	}{
		{"an empty patch", nil, nil, unchanged, nil},
		{"the wallet incident", list{drops}, list{"REMOVE: " + carried, dropped}, list{sheathed, hp}, nil},
		{"the sword incident", list{draws, adds("VANE", drawn)}, list{drawn}, list{hp, drawn, carried}, nil},
		{"a canonical line is added if missing", list{draws}, list{drawn}, list{hp, drawn, carried}, nil},
		{"a stale line cannot be added back", list{draws, adds("ARTIE", sheathed)}, list{drawn}, list{hp, drawn, carried}, nil},
		{"opaque lines go only by REMOVE", list{adds("VANE", "HP 9/20")}, list{" remove :hp  12/20", "HP 1/20"}, list{sheathed, "HP 9/20", carried}, nil},
		{"REMOVE takes whole lines", nil, list{"REMOVE: HP 12", "REMOVE: inventory: VANE -> longsword", "REMOVE:"}, unchanged, nil},
		{"REMOVE ignores spacing", nil, list{"REMOVE:inventory:vane->LONGSWORD(equipped,container=back_sheath)"}, list{hp, carried}, nil},
		{"REMOVE comes before additions", list{adds("ARTIE", hp)}, list{"REMOVE: " + hp}, list{sheathed, carried, hp}, nil},
		{"duplicates go", list{adds("VANE", "hp 12/20 ", "", strings.ToUpper(sheathed))}, list{strings.ReplaceAll(sheathed, " ", "")}, unchanged, nil},
		{"the world takes an item with no REMOVE", list{drops}, list{dropped}, list{sheathed, hp}, nil},
		{"another takes an item with no REMOVE", list{drops, takes}, list{"inventory: VANE -> wallet"}, list{sheathed, hp, "inventory: VANE -> wallet"}, nil},
		{"two may have like items", list{takes}, list{"inventory: VANE -> wallet"}, list{sheathed, hp, "inventory: VANE -> wallet", carried}, nil},
		{"a world line gives way to a holder", list{adds("VANE", dropped)}, list{carried}, unchanged, nil},
		{"an earlier line is superseded", list{draws}, list{sheathed, drawn}, list{hp, drawn, carried}, nil},
		{"a later false line is an issue", list{draws}, list{drawn, sheathed}, list{hp, drawn, carried}, list{"VANE: summary"}},
		{"a false line supersedes nothing", nil, list{drawn, "inventory: VANE -> longsword (lost)"}, unchanged, list{"VANE: held", "VANE: lost"}},
		{"a summary moves nothing", nil, list{drawn}, unchanged, list{"VANE: the inventory says"}},
		{"a summary drops nothing", nil, list{dropped}, unchanged, list{"ARTIE: ARTIE still has it"}},
		{"a summary gives nothing", nil, list{"inventory: VANE -> wallet"}, unchanged, list{"VANE: ARTIE has it"}},
		{"labels match whole", nil, list{"inventory: VANE -> sword", "inventory: world -> wall"}, unchanged, list{"VANE: no such item"}},
		{"a field left out agrees", nil, list{"inventory: ARTIE -> wallet (carried)"}, append(unchanged[:3:3], "inventory: ARTIE -> wallet (carried)"), nil},
		{"a stale line that no summary settles", list{draws}, nil, unchanged, list{"VANE: invariant"}},
		{
			"a container still lists the item", list{halfDraws}, list{drawn}, unchanged,
			list{"VANE: summary", "VANE: invariant", `VANE: is in "hand_right", but the container "back_sheath"`},
		},
		{
			"a container keeps an item from the world", list{`{"character_id":"ARTIE","inventory":[]}`}, list{dropped}, unchanged,
			list{"ARTIE: still has it", "ARTIE: invariant"},
		},
		{
			"an item with no container is in the one that lists it",
			list{`{"character_id":"ARTIE","inventory":[{"item":"wallet","status":"carried"}]}`}, list{carried}, unchanged, nil,
		},
		{
			"an item with no container is not in two that list it",
			list{`{"character_id":"ARTIE","inventory":[{"item":"wallet"}],"containers":[{"container":"Bag","contents":["wallet"]},{"container":"Hat","contents":["wallet"]}]}`},
			list{"REMOVE: " + carried}, list{sheathed, hp}, list{`ARTIE: is in "Bag", but the container "Hat"`},
		},
		{"strangers", list{adds("Nobody", hp)}, list{"inventory: Nemo -> hat"}, unchanged, list{"Nobody: update", "Nemo: no character"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			// The ring is given a line that would change every case, were it read.
			patch := continuity.Patch{SummaryUpdate: continuity.SummaryUpdate{MustStayTrue: c.summary, KeyFactsRingAdd: list{drawn, "REMOVE: " + hp}}}
			if err := json.Unmarshal([]byte("["+strings.Join(c.updates, ",")+"]"), &patch.CharacterUpdates); err != nil {
				t.Fatal(err)
			}
			characters := cast()
			result := continuity.Lint(characters, patch)
			if got := slices.Concat(result.Characters[0].Invariants, result.Characters[1].Invariants); !slices.Equal(got, c.invariants) {
				t.Errorf("invariants %q\nwant %q", got, c.invariants)
			}
			if !slices.EqualFunc(result.Issues, c.issues, func(issue continuity.Issue, want string) bool {
				character, part, _ := strings.Cut(want, ": ")
				return issue.Code == "pipeline_state_incoherent" && issue.Character == character && strings.Contains(issue.Message, part)
			}) {
				t.Errorf("issues %q\nwant %q", result.Issues, c.issues)
			}
			result.Characters[1].Containers = append(result.Characters[1].Containers[:0], continuity.Container{})
			if !reflect.DeepEqual(characters, cast()) {
				t.Errorf("the input became %+v", characters)
			}
		})
	}
}

func TestACharacterGivenTwiceIsAnIssue(t *testing.T) {
	patch := continuity.Patch{SummaryUpdate: continuity.SummaryUpdate{MustStayTrue: []string{sheathed}}}
	result := continuity.Lint(append(cast(), continuity.Character{ID: "vane"}), patch)
	if len(result.Issues) != 1 || result.Issues[0].Character != "vane" || len(result.Characters[2].Invariants) != 0 {
		t.Errorf("got %+v", result)
	}
}

func TestLintTwiceIsLintOnceAndTextMovesNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	pick := func(words ...string) string { return words[random.IntN(len(words))] }
	item := func() continuity.Item {
		return continuity.Item{Item: pick("axe", "Axe", "map (old)", "map"), Status: pick("", "held", "old"), Container: pick("", "bag", "hand")}
	}
	line := func() string {
		if random.IntN(5) == 0 {
			return pick("HP 1", "hp 1", "HP 2")
		}
		return continuity.Line(pick("A", "b", "world"), item())
	}
	container := func() continuity.Container {
		return continuity.Container{Container: pick("bag", "hand"), Contents: []string{item().Item}}
	}
	for range 1500 {
		var characters []continuity.Character
		var patch continuity.Patch
		for _, id := range []string{"A", "B"} {
			characters = append(characters, continuity.Character{ID: id, Inventory: some(random, 3, item), Containers: some(random, 2, container), Invariants: some(random, 5, line)})
			patch.CharacterUpdates = append(patch.CharacterUpdates, continuity.Update{CharacterID: id, Inventory: some(random, 3, item), InvariantsAdd: some(random, 3, line)})
		}
		silent := continuity.Lint(characters, patch)
		patch.SummaryUpdate.MustStayTrue = some(random, 8, func() string { return pick("", "", "REMOVE: ") + line() })
		once := continuity.Lint(characters, patch)
		if twice := continuity.Lint(once.Characters, patch); !reflect.DeepEqual(once, twice) {
			t.Fatalf("%q\n%q\nonce  %q\ntwice %q", characters, patch, once, twice)
		}
		for i, character := range once.Characters {
			if character.Invariants = silent.Characters[i].Invariants; !reflect.DeepEqual(character, silent.Characters[i]) {
				t.Fatalf("the summary %q changed the structured state", patch.SummaryUpdate)
			}
		}
	}
}

func some[T any](random *rand.Rand, limit int, next func() T) (list []T) {
	for range random.IntN(limit) {
		list = append(list, next())
	}
	return list
}
