package cli

import (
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
	engine, closeStore, err := openEngine(cmd)
	if err != nil {
		return nil, nil, err
	}
	reading, err := engine.Game(cmd.Context(), id, story.Options{Settings: settings})
	if err != nil {
		closeStore()
		return nil, nil, err
	}
	return reading, closeStore, nil
}
