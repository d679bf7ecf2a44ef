package reconcile_test

import (
	"encoding/json"
	"errors"
	"hash/fnv"
	"io/fs"
	"os"
	"testing"

	"github.com/fabula-engine/fabula/reconcile"
	"github.com/fabula-engine/fabula/state"
)

// TestRatesOnTales adds, as canon, one fact that a page of a tale shows and one from another tale.
// Tales are split by a hash of their names, and only the first half was looked at while tuning.
func TestRatesOnTales(t *testing.T) {
	file, err := os.Open("../../shared/data/evidence/pairs.jsonl")
	if errors.Is(err, fs.ErrNotExist) {
		t.Skip("the FairytaleQA pairs are not in ../shared/data/evidence")
	} else if err != nil {
		t.Fatal(err)
	}
	defer file.Close()

	var halves [2]struct{ pages, refused, passed float64 }
	for decoder := json.NewDecoder(file); decoder.More(); {
		var pair struct{ Tale, Narrative, Shown, NotShown string }
		if err := decoder.Decode(&pair); err != nil {
			t.Fatal(err)
		}
		passes := func(fact string) bool {
			plan := reconcile.Plan{StateIntents: reconcile.Intents{Canon: reconcile.CanonIntents{WorldAdd: []string{fact}}}}
			return len(reconcile.Reconcile(plan, reconcile.Prose{Narrative: pair.Narrative}, state.Snapshot{}).Diagnostics) == 0
		}
		hash := fnv.New32a()
		hash.Write([]byte(pair.Tale))
		half := &halves[hash.Sum32()>>8%2]
		half.pages++
		if !passes(pair.Shown) {
			half.refused++
		}
		if passes(pair.NotShown) {
			half.passed++
		}
	}
	for i, name := range []string{"tuning", "held-out"} {
		half := halves[i]
		refused, passed := 100*half.refused/half.pages, 100*half.passed/half.pages
		t.Logf("%s tales, %.0f pages: %.1f%% of shown facts refused, %.1f%% of unrelated ones passed", name, half.pages, refused, passed)
		if half.pages == 0 || refused > 2 || passed > 12 {
			t.Errorf("%s tales: want at most 2%% refused and 12%% passed", name)
		}
	}
}
