package store_test

import (
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/fabula-engine/fabula/internal/store"
	"github.com/fabula-engine/fabula/internal/store/storetest"
)

func benchOK(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// planRun plans a run whose episodes each need their own name.
func planRun(t *testing.T, db *store.DB, budget store.Spending, ids ...string) string {
	t.Helper()
	run, err := db.NextRun(t.Context(), store.Run{Name: "trial"}, "2026-01-01")
	benchOK(t, err)
	var episodes []store.PlannedEpisode
	for _, id := range ids {
		episodes = append(episodes, store.PlannedEpisode{ID: id, Need: id, Task: id})
	}
	benchOK(t, db.PlanRun(t.Context(), run.ID, budget, episodes))
	return run.ID
}

func claimEpisode(t *testing.T, db *store.DB, run, id string) store.Claim {
	t.Helper()
	held, err := db.ClaimEpisode(t.Context(), run, id)
	benchOK(t, err)
	return held.Claim
}

func TestOfManyWhoClaimAnEpisodeOneGetsIt(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, location string) {
		db := storetest.Open(t, location)
		run := planRun(t, db, store.Spending{}, "a")
		var holders atomic.Int32
		var all sync.WaitGroup
		for range 8 {
			all.Go(func() {
				if _, err := db.ClaimEpisode(t.Context(), run, "a"); err == nil {
					holders.Add(1)
				} else if !errors.Is(err, store.ErrNotHeld) {
					t.Error(err)
				}
			})
		}
		if all.Wait(); holders.Load() != 1 {
			t.Errorf("%d holders", holders.Load())
		}
	})
}

func TestOnlyTheLatestClaimWritesAndWritingTwiceDoublesNothing(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, location string) {
		db, ctx := storetest.Open(t, location), t.Context()
		run := planRun(t, db, store.Spending{}, "a")
		old := claimEpisode(t, db, run, "a")
		benchOK(t, db.SaveEpisode(ctx, old, store.EpisodeUpdate{State: store.Running, Steps: []any{1, 2}}))
		benchOK(t, db.Release(ctx, old))
		latest := claimEpisode(t, db, run, "a")

		end := store.EpisodeUpdate{State: store.Done, Spent: store.Spending{Cost: 0.5, Tokens: 7}, Kept: 2, Steps: []any{3}}
		if saved, beaten := db.SaveEpisode(ctx, old, end), db.Beat(ctx, old); !errors.Is(saved, store.ErrNotHeld) || !errors.Is(beaten, store.ErrNotHeld) {
			t.Errorf("the old claim got %v and %v", saved, beaten)
		}
		benchOK(t, errors.Join(db.Release(ctx, old), db.SaveEpisode(ctx, latest, end), db.SaveEpisode(ctx, latest, end), db.Release(ctx, latest)))
		steps, err := db.Steps(ctx, run, "a")
		benchOK(t, err)
		tally, err := db.Tally(ctx, run)
		if err != nil || fmt.Sprintf("%s", steps) != "[1 2 3]" || tally.Spent != end.Spent || tally.Episodes[store.Done] != 1 {
			t.Errorf("steps %s, tally %+v, %v", steps, tally, err)
		}
	})
}
