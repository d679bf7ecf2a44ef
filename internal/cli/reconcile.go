package cli

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/fabula-engine/fabula/internal/guards"
)

func newReconcileCommand() *cobra.Command {
	return guardCommand(&cobra.Command{
		Use:   "reconcile [FILE]",
		Short: "Check a plan against a state and its prose, and print the accepted changes",
		Long: "Turns a planner's intents into changes of state, or refuses them with reasons. No model is called.\n" +
			"A document has the keys plan, writerOutput and previousState. With \"apply\": true, the result also has\n" +
			"nextState, the previousState of the next page.",
		Example: `  echo '{"plan": {"stateIntents": {"inventory": {"add": ["Brass lantern"]}}},
         "writerOutput": {"narrative": "You lift the lantern from its hook."}}' | fabula reconcile
  fabula reconcile pages.jsonl`,
	}, func(document []byte) (any, bool, error) {
		result, err := guards.Reconcile(document)
		return result, len(result.Diagnostics) == 0, err
	})
}

// guard judges one document.
type guard func(document []byte) (result any, passed bool, err error)

// guardCommand completes a command that prints a guard's verdict on each document of its input.
func guardCommand(cmd *cobra.Command, judge guard) *cobra.Command {
	cmd.Long += "\n\nReads FILE, or standard input: one JSON document, or many in a row. Prints one line of JSON for\n" +
		"each. Exit status: 0 all passed, 1 something was refused, 2 the input could not be read.\n" +
		"docs/guards.md has the format and the rules."
	cmd.GroupID, cmd.Args = groupTools, cobra.MaximumNArgs(1)
	cmd.Flags().Bool("json", true, "print the result as JSON, as this command always does")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 || args[0] == "-" {
			return judgeAll(cmd, "standard input", cmd.InOrStdin(), judge)
		}
		file, err := os.Open(args[0])
		if err != nil {
			return badInput(err)
		}
		defer file.Close()
		return judgeAll(cmd, args[0], file, judge)
	}
	return cmd
}

func judgeAll(cmd *cobra.Command, name string, input io.Reader, judge guard) error {
	var verdict error
	for stream := guards.NewStream(input); ; {
		document, err := stream.Next()
		if errors.Is(err, io.EOF) {
			return verdict
		} else if err != nil {
			return badInput(fmt.Errorf("%s: %w", name, err))
		}
		result, passed, err := judge(document)
		if err != nil {
			return badInput(fmt.Errorf("%s: %w", name, stream.Locate(err)))
		}
		if !passed {
			verdict = errReported
		}
		if err := printJSON(cmd, result); err != nil {
			return err
		}
	}
}
