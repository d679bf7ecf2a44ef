package store_test

import (
	"context"
	"database/sql"
	"sync"
	"testing"

	"github.com/fabula-engine/fabula/internal/store"
	"github.com/fabula-engine/fabula/internal/store/storetest"
)

func TestProcessesThatStartAtOnceAllGetTheQueue(t *testing.T) {
	location := storetest.Postgres(t)
	var all sync.WaitGroup
	for range 4 {
		db := storetest.Open(t, location)
		all.Go(func() {
			if _, err := db.Queue(t.Context()); err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
}

func TestEachWaitingEpisodeHasOneJobAndAWorkerGetsOnlyItsNeeds(t *testing.T) {
	location := storetest.Postgres(t)
	db, ctx := storetest.Open(t, location), t.Context()
	queue, err := db.Queue(ctx)
	benchOK(t, err)
	raw, err := sql.Open("pgx", location)
	benchOK(t, err)
	defer raw.Close()
	run := planRun(t, db, store.Spending{}, "a", "b", "c")
	dispatch := func(want int) {
		t.Helper()
		benchOK(t, queue.Dispatch(ctx, run))
		var jobs int
		if benchOK(t, raw.QueryRowContext(ctx, "SELECT COUNT(*) FROM river_job WHERE state = 'available'").Scan(&jobs)); jobs != want {
			t.Errorf("%d jobs, want %d", jobs, want)
		}
	}
	dispatch(3)
	dispatch(3)
	held := claimEpisode(t, db, run, "a")
	dispatch(2)
	benchOK(t, db.Release(ctx, held))
	dispatch(3)

	working, stop := context.WithCancel(ctx)
	defer stop()
	benchOK(t, queue.Work(working, []string{"c", "c", "d"}, 1, func(_ context.Context, gotRun, episode string) error {
		if stop(); gotRun != run || episode != "c" {
			t.Errorf("the worker got episode %s of %s", episode, gotRun)
		}
		return nil
	}))
	benchOK(t, db.HaltRun(ctx, run))
	dispatch(0)
}
