package cli

import (
	"github.com/spf13/cobra"

	"github.com/fabula-engine/fabula/internal/guards"
)

func newLintCommand() *cobra.Command {
	return guardCommand(&cobra.Command{
		Use:   "lint [FILE]",
		Short: "Apply a scene's patch to its characters, and report who-holds-what contradictions",
		Long: "Clears the invariant lines that the characters' inventories disprove, and reports what is still\n" +
			"incoherent. A document has the keys characters and patch.",
		Example: `  echo '{"characters": [{"id": "VANE", "inventory": [{"item": "sword", "status": "held"}]}],
         "patch": {"summary_update": {"must_stay_true": ["inventory: VANE -> sword (held)"]}}}' | fabula lint
  fabula lint scenes.jsonl`,
	}, func(document []byte) (any, bool, error) {
		result, err := guards.Lint(document)
		return result, len(result.Issues) == 0, err
	})
}
