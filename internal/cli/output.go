package cli

import (
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/fabula-engine/fabula/internal/plain"
)

func addJSONFlag(cmd *cobra.Command) { cmd.Flags().Bool("json", false, "print the result as JSON") }

func wantsJSON(cmd *cobra.Command) bool {
	wanted, _ := cmd.Flags().GetBool("json") // false where there is no such flag
	return wanted
}

// printJSON prints a value as one line.
func printJSON(cmd *cobra.Command, value any) error {
	encoder := json.NewEncoder(cmd.OutOrStdout())
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// printText prints a result for a person to read.
func printText(cmd *cobra.Command, format string, args ...any) error {
	_, err := fmt.Fprint(cmd.OutOrStdout(), plain.Text(fmt.Sprintf(format, args...)))
	return err
}

// notify prints a line of progress or a warning.
func notify(cmd *cobra.Command, format string, args ...any) {
	cmd.PrintErrln(plain.Text(fmt.Sprintf(format, args...)))
}

func warn(cmd *cobra.Command, warnings []string) {
	for _, warning := range warnings {
		notify(cmd, "warning: %s", warning)
	}
}
