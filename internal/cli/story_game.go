package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/fabula-engine/fabula/game"
	"github.com/fabula-engine/fabula/internal/story"
)

// openStoryGame opens a story at its first page. The function that it returns closes the database.
func openStoryGame(cmd *cobra.Command, id string) (game.Game, func(), error) {
	settings, err := modelSettings(cmd)
	if err != nil {
		return nil, nil, err
	}
	db, closeStore, err := openStore(cmd)
	if err != nil {
		return nil, nil, err
	}
	reading, err := newEngine(db).Game(cmd.Context(), id, story.Options{Settings: settings})
	if err != nil {
		closeStore()
		return nil, nil, err
	}
	return signalSafe{reading}, closeStore, nil
}

// signalSafe lets a page that is being made record its cost before a signal ends the process.
type signalSafe struct{ game.Game }

func (s signalSafe) Step(ctx context.Context, choice string) (game.Observation, error) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	observation, err := s.Game.Step(ctx, choice)
	stop()
	if signal.Stop(signals); len(signals) > 0 {
		os.Exit(statusFailed) // every write is committed, and the bridge would go back to waiting for a line
	}
	return observation, err
}
