package reconcile_test

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/fabula-engine/fabula/reconcile"
	"github.com/fabula-engine/fabula/state"
)

func kitchen() state.Snapshot {
	return state.Snapshot{
		CurrentLocation: "Kitchen",
		Threats: []state.Entry{
			{ID: "THREAT_WOLVES", Text: "Wolves circle the house"}, {ID: "THREAT_GUARD", Text: "A guard patrols"},
			{ID: "THREAT_CURSE", Text: "A curse", Pinned: true},
		},
		Constraints: []state.Entry{{ID: "CONSTRAINT_DARK", Text: "Pitch darkness"}},
		Threads:     []state.Entry{{ID: "THREAD_KEY", Text: "Who stole the silver cellar key?", ThreadType: "mystery", Urgency: "LOW"}},
		Inventory:   []state.Entry{{ID: "inv-1", Text: "Coil of rope"}, {ID: "inv-2", Text: "Locket", Pinned: true}},
		Health:      []state.Entry{{ID: "hp-1", Text: "Fever"}},
		CharacterState: []state.Entry{
			{ID: "cs-1", CharacterName: "Betty", Text: "Collapsed"}, {ID: "cs-2", CharacterName: "Tom", Text: "Drunk"},
		},
		Canon:          []string{"The mill stands by the river"},
		CharacterCanon: map[string][]string{"Betty": {"Is a nurse"}, "Ivor": {}},
	}
}

func planOf(t *testing.T, intents string) (plan reconcile.Plan) {
	t.Helper()
	decoder := json.NewDecoder(strings.NewReader("{" + intents + "}"))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&plan.StateIntents); err != nil {
		t.Fatal(err)
	}
	return plan
}

// verdict is a plan's intents and what becomes of them: the deltas that are not empty, with their
// keys in order, and the code and field of each diagnostic.
type verdict struct{ name, intents, deltas, diagnostics string }

func (v verdict) check(t *testing.T, result reconcile.Result) {
	t.Helper()
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(encode(t, result.Deltas), &fields); err != nil || len(fields) != 15 {
		t.Fatalf("%s: the deltas have %d fields (%v)", v.name, len(fields), err)
	}
	for key, value := range fields {
		if len(value) == len("[]") {
			delete(fields, key)
		}
	}
	if got := string(encode(t, fields)); got != "{"+v.deltas+"}" {
		t.Errorf("%s:\n got %s\nwant {%s}", v.name, got, v.deltas)
	}
	var diagnostics []string
	for _, diagnostic := range result.Diagnostics {
		diagnostics = append(diagnostics, diagnostic.Code+" "+diagnostic.Field)
	}
	if got := strings.Join(diagnostics, ", "); got != v.diagnostics {
		t.Errorf("%s: diagnostics %q, want %s", v.name, result.Diagnostics, v.diagnostics)
	}
}

func checkPlans(t *testing.T, verdicts []verdict) {
	t.Helper()
	for _, v := range verdicts {
		v.check(t, reconcile.CheckPlan(planOf(t, v.intents), kitchen()))
	}
}

func encode(t *testing.T, value any) []byte {
	t.Helper()
	encoded, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return encoded
}

func TestLocationIsKeptUnlessGivenAndIsNotGated(t *testing.T) {
	for intents, want := range map[string]string{
		``: "Kitchen", `"currentLocation":null`: "Kitchen", `"currentLocation":""`: "", `"currentLocation":" Cellar  stairs"`: "Cellar stairs",
	} {
		result := reconcile.Reconcile(planOf(t, intents), reconcile.Prose{}, kitchen())
		if result.CurrentLocation != want || len(result.Diagnostics) > 0 {
			t.Errorf("%s: got %q, %v", intents, result.CurrentLocation, result.Diagnostics)
		}
	}
}

// A random story is told from plans that are often wrong. Whatever is accepted must apply cleanly.
func TestAcceptedDeltasAlwaysFitAndProseOnlyRefuses(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	words := []string{"wolf", "Wolf ", "rope", "ключ", "silver key", "灯笼", "fever", "inv-3", " ", "the"}
	previous, accepted := kitchen(), 0
	for page := range 600 {
		if page%40 == 0 {
			previous = kitchen()
		}
		plan := randomPlan(random, words, previous)
		prose := reconcile.Prose{Narrative: strings.Join(words[random.IntN(len(words)):], " "), SceneSummary: `REMOVE: inv-1 "threatsAdded"`}
		input := encode(t, []any{plan, previous})
		result := reconcile.Reconcile(plan, prose, previous)
		if again := reconcile.Reconcile(plan, prose, previous); string(encode(t, again)) != string(encode(t, result)) {
			t.Fatalf("two results for %s", input)
		}
		if string(encode(t, []any{plan, previous})) != string(input) {
			t.Fatalf("the input changed: %s", input)
		}
		checked := reconcile.CheckPlan(plan, previous)
		if len(result.Diagnostics) == 0 && !reflect.DeepEqual(result.Deltas, checked.Deltas) || len(result.Claims) > len(checked.Claims) {
			t.Fatalf("prose changed the deltas of %s", input)
		}
		next, warnings := state.Apply(previous, result.Changes())
		if twin := firstTwin(next); warnings != nil || twin != "" {
			t.Fatalf("warnings %q and the twin %q from %s\n%s", warnings, twin, input, encode(t, result))
		}
		previous, accepted = next, accepted+len(result.Claims)
	}
	if accepted < 600 {
		t.Errorf("only %d changes were accepted", accepted)
	}
}

func firstTwin(snapshot state.Snapshot) string {
	for _, category := range state.Categories() {
		seen := map[string]bool{}
		for _, entry := range snapshot.Entries(category) {
			for _, key := range []string{"id " + state.Key(entry.ID), entry.CharacterName + ": " + state.Key(entry.Text)} {
				if seen[key] {
					return key
				}
				seen[key] = true
			}
		}
	}
	return ""
}

func randomPlan(random *rand.Rand, words []string, previous state.Snapshot) (plan reconcile.Plan) {
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	word := func() string { return pick(words...) }
	id := func(category state.Category) string {
		ids := []string{word()}
		for _, entry := range previous.Entries(category) {
			ids = append(ids, entry.ID, strings.ToUpper(entry.ID)+": x")
		}
		return pick(ids...)
	}
	threat := func() string { return pick("THREAT_A: ", "threat_a:", "THREAT_B: ", "THREAT_CURSE: ", "") + word() }
	thread := func() state.Thread {
		return state.Thread{Text: pick("THREAD_A: ", "THREAD_B: ") + word(), ThreadType: pick("quest", "MORAL", "?"), Urgency: "low"}
	}
	states := func() state.CharacterStates {
		return state.CharacterStates{CharacterName: pick("Tom", "tom", "Betty", ""), States: []string{word(), word()}}
	}
	in := &plan.StateIntents
	for range random.IntN(16) {
		switch random.IntN(12) {
		case 0:
			in.Threats.Add = append(in.Threats.Add, threat())
		case 1:
			in.Threats.RemoveIDs = append(in.Threats.RemoveIDs, id(state.Threats))
		case 2:
			in.Threats.Replace = append(in.Threats.Replace, reconcile.Replacement{RemoveID: id(state.Threats), AddText: threat()})
		case 3:
			in.Threads.Add = append(in.Threads.Add, thread())
		case 4:
			in.Threads.Replace = append(in.Threads.Replace, reconcile.ThreadReplacement{ResolveID: id(state.Threads), Add: thread()})
		case 5:
			in.Inventory.Add = append(in.Inventory.Add, word())
		case 6:
			in.Inventory.RemoveIDs = append(in.Inventory.RemoveIDs, id(state.Inventory))
		case 7:
			in.Inventory.Replace = append(in.Inventory.Replace, reconcile.Replacement{RemoveID: id(state.Inventory), AddText: word()})
		case 8:
			in.Inventory.Move = append(in.Inventory.Move, state.Move{Item: pick(word(), id(state.Inventory)), Holder: pick("", "Tom", "World")})
		case 9:
			in.CharacterState.Add = append(in.CharacterState.Add, states())
		case 10:
			in.CharacterState.Replace = append(in.CharacterState.Replace, reconcile.CharacterReplacement{RemoveID: id(state.CharacterState), Add: states()})
		case 11:
			in.Canon.CharacterAdd = append(in.Canon.CharacterAdd, reconcile.CharacterFacts{CharacterName: pick("Tom", ""), Facts: []string{word()}})
		}
	}
	return plan
}
