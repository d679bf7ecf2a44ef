package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/fabula-engine/fabula/game"
	"github.com/fabula-engine/fabula/internal/bridge"
)

func init() { register(newBridgeCommand) }

func newBridgeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "bridge GAME",
		Short: "Let a program play a quest or a story, in lines of JSON",
		Long: `Let a program play a quest or a story. GAME is a .qm or .qmm file, "demo", or a story's id.

The bridge prints the first observation, then answers each line of input with one line of JSON:

  456  or  {"op":"step","choice":"456"}   take a choice
  get_state  or  {"op":"state"}           look again, and learn the seed
  {"op":"reset","seed":"s"}               start again
  {"op":"save"}                           get a save
  {"op":"load","save":"..."}              return to one`,
		Example: "  echo -1 | fabula bridge demo --seed 1\n  fabula bridge Boat.qm --parse",
		GroupID: groupTools,
		Args:    cobra.ExactArgs(1),
	}
	flags := addQuestFlags(cmd)
	cmd.Flags().BoolVar(&flags.options.Raw, "raw", false, "keep a quest's markup and line ends")
	parse := cmd.Flags().Bool("parse", false, `print the first observation with the game's "structure", and exit`)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		out := cmd.OutOrStdout()
		serve := func(g game.Game, structure func() any) error {
			if *parse {
				return bridge.Describe(g, structure(), out)
			}
			return bridge.Serve(cmd.Context(), g, flags.seed, cmd.InOrStdin(), out)
		}
		refuse := func(cause error) error {
			// A new error, since the protocol gives status 1 even for unreadable input.
			return errors.Join(errors.New(cause.Error()), bridge.Refuse(cause, out))
		}
		g, program, err := flags.newGame(args[0])
		if err != nil {
			return refuse(err)
		}
		return serve(g, func() any { return bridge.QuestStructure(g.Title(), program) })
	}
	return cmd
}
