package cli

import (
	"cmp"
	"os"
	"path/filepath"

	"github.com/adrg/xdg"
	"github.com/spf13/cobra"

	"github.com/fabula-engine/fabula/internal/store"
	"github.com/fabula-engine/fabula/internal/story"
)

// databaseLocation is the file or URL that the flag, the environment or the default names.
func databaseLocation(cmd *cobra.Command) string {
	flag, _ := cmd.Flags().GetString("db") // the root command declares it
	return cmp.Or(flag, os.Getenv("FABULA_DB"), filepath.Join(xdg.DataHome, "fabula", "fabula.db"))
}

// openStore opens the database. The function that it returns closes it.
func openStore(cmd *cobra.Command) (*store.DB, func(), error) {
	db, err := store.Open(cmd.Context(), databaseLocation(cmd))
	if err != nil {
		return nil, nil, err
	}
	return db, func() {
		if err := db.Close(); err != nil {
			notify(cmd, "warning: closing the database: %v", err)
		}
	}, nil
}

// openEngine opens the database, with a story engine on it. The function that it returns closes it.
func openEngine(cmd *cobra.Command) (*story.Engine, func(), error) {
	db, closeStore, err := openStore(cmd)
	if err != nil {
		return nil, nil, err
	}
	return story.NewEngine(db, newTeller), closeStore, nil
}

// withEngine is the RunE of a command that works on stories. Ctrl-C cancels the command's context.
func withEngine(run func(cmd *cobra.Command, engine *story.Engine, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		ctx, stop := interruptible(cmd)
		defer stop()
		cmd.SetContext(ctx)
		engine, closeStore, err := openEngine(cmd)
		if err != nil {
			return err
		}
		defer closeStore()
		return run(cmd, engine, args)
	}
}

// completeStory offers the ids of stories for a command's first argument.
func completeStory(cmd *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	db, closeStore, err := openStore(cmd)
	if err != nil {
		return nil, cobra.ShellCompDirectiveError
	}
	defer closeStore()
	stories, err := db.Stories(cmd.Context())
	if err != nil {
		return nil, cobra.ShellCompDirectiveError
	}
	var ids []cobra.Completion
	for _, listed := range stories {
		ids = append(ids, cobra.CompletionWithDesc(listed.ID, listed.Title))
	}
	return ids, cobra.ShellCompDirectiveNoFileComp
}
