package store_test

import (
	"slices"
	"testing"

	"github.com/fabula-engine/fabula/internal/store"
	"github.com/fabula-engine/fabula/internal/store/storetest"
)

func TestPlanningAgainReopensAllButWhatIsDone(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, location string) {
		db, ctx, budget := storetest.Open(t, location), t.Context(), store.Spending{Cost: 3}
		run := planRun(t, db, budget, "done", "failed", "halted", "dropped")
		for _, state := range []store.EpisodeState{store.Done, store.Failed, store.Halted} {
			update := store.EpisodeUpdate{State: state, Spent: store.Spending{Cost: 1}}
			benchOK(t, db.SaveEpisode(ctx, claimEpisode(t, db, run, string(state)), update))
		}
		if spent, err := db.BudgetIsSpent(ctx, run); !spent || err != nil {
			t.Errorf("at $3 of $3: %t, %v", spent, err)
		}

		planRun(t, db, store.Spending{Cost: 3.5}, "new", "halted", "failed", "done")
		waiting, err := db.WaitingEpisodes(ctx, run)
		if err != nil || !slices.Equal(waiting, []string{"new", "halted", "failed"}) {
			t.Errorf("waiting: %q, %v", waiting, err)
		}
		if spent, err := db.BudgetIsSpent(ctx, run); spent || err != nil {
			t.Errorf("at $3 of $3.50: %t, %v", spent, err)
		}
	})
}
