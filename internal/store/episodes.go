package store

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
)

// An EpisodeState says whether an episode needs more work.
type EpisodeState string

// Halted and Failed episodes wait again when their run is next planned.
const (
	Waiting EpisodeState = "waiting"
	Running EpisodeState = "running"
	Halted  EpisodeState = "halted"
	Failed  EpisodeState = "failed"
	Done    EpisodeState = "done"
)

// ErrNotHeld is the error for an episode that is finished, halted or in another's hands.
var ErrNotHeld = errors.New("the episode is not this process's to play")

// A Claim is the right to write one episode. Only the latest is honoured, so a holder that was
// given up for dead cannot double anything.
//
// River cannot stand in for claims and their beats. It takes a job from a dead worker only once the
// longest that any job may run has passed, which for an episode is hours; it does not stop a worker
// that was only cut off from writing afterwards; and a run on SQLite has no River.
type Claim struct {
	Run, Episode string
	holder       string
}

// A HeldEpisode is an episode as its new holder finds it.
type HeldEpisode struct {
	Claim
	Task   json.RawMessage
	Result json.RawMessage // the one last saved, or null
	Claims int             // since anything was last saved, this one included
	Spent  Spending
}

// ClaimEpisode takes a waiting episode, or fails with [ErrNotHeld].
func (db *DB) ClaimEpisode(ctx context.Context, run, episode string) (HeldEpisode, error) {
	held := HeldEpisode{Claim: Claim{run, episode, rand.Text()}}
	err := db.patientWrite(ctx, func(tx session) error {
		columns := []any{asJSON{&held.Task}, asJSON{&held.Result}, &held.Claims, &held.Spent.Cost, &held.Spent.Tokens}
		return orNotHeld(tx.one(ctx, "claim episode", columns, run, episode, held.holder))
	})
	return held, err
}

// Beat shows that a claim's holder lives, or fails with [ErrNotHeld].
func (db *DB) Beat(ctx context.Context, claim Claim) error {
	return orNotHeld(db.change(ctx, "beat episode", claim.Run, claim.Episode, claim.holder))
}

// Release ends a claim. An episode that was still running waits again, with its steps.
func (db *DB) Release(ctx context.Context, claim Claim) error {
	_, err := db.change(ctx, "release episode", claim.Run, claim.Episode, claim.holder)
	return err
}

// An EpisodeUpdate is all that has become of an episode. Saving one twice does no harm.
type EpisodeUpdate struct {
	State  EpisodeState
	Spent  Spending // in all
	Result any
	Kept   int   // how many of the stored steps stay
	Steps  []any // those that follow them
}

// SaveEpisode stores an update, or fails with [ErrNotHeld].
func (db *DB) SaveEpisode(ctx context.Context, claim Claim, update EpisodeUpdate) error {
	return db.patientWrite(ctx, func(tx session) error {
		err := orNotHeld(tx.exec(ctx, "save episode", claim.Run, claim.Episode, claim.holder,
			string(update.State), update.Spent.Cost, update.Spent.Tokens, asJSON{update.Result}))
		if err == nil {
			_, err = tx.exec(ctx, "delete steps from", claim.Run, claim.Episode, update.Kept)
		}
		for i := 0; err == nil && i < len(update.Steps); i++ {
			_, err = tx.exec(ctx, "insert step", claim.Run, claim.Episode, update.Kept+i, asJSON{update.Steps[i]})
		}
		return err
	})
}

// Steps returns an episode's steps as JSON, in order.
func (db *DB) Steps(ctx context.Context, run, episode string) (steps [][]byte, err error) {
	err = db.patiently(ctx, func() (err error) {
		steps, err = column[[]byte](ctx, db.session, "episode steps", run, episode)
		return err
	})
	return steps, err
}

func orNotHeld(found bool, err error) error {
	if err == nil && !found {
		return ErrNotHeld
	}
	return err
}
