package cli

import (
	"errors"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"github.com/fabula-engine/fabula/internal/exchange"
	"github.com/fabula-engine/fabula/internal/story"
)

func newImportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "import PATH",
		GroupID: groupStories,
		Short:   "Import a character card, lore, story folders or fabula's JSON",
		Long: "Import a character card (JSON, PNG or CHARX), a World Info file, fabula's own JSON, a story folder,\n" +
			"a folder above several, or a zip of them. It calls no model, overwrites no story, and adds nothing\n" +
			"if any part fails. With --model, the imported stories go on with that model and its other flags.",
		Example: "  fabula import Aurora.png --player Tom\n  fabula import world.json --into k3v9x2ab\n  fabula import ~/adventures/stories",
		Args:    cobra.ExactArgs(1),
	}
	var options exchange.Options
	cmd.Flags().StringVar(&options.Player, "player", "", "your `NAME`, which a card's {{user}} stands for (default "+exchange.DefaultPlayer+")")
	cmd.Flags().StringVar(&options.Character, "character", "", "`TEXT` that says who you are, in a card's story")
	cmd.Flags().StringVar(&options.Into, "into", "", "the `STORY` that gets the lore of a World Info file or a card")
	addModelFlags(cmd)
	addJSONFlag(cmd)
	cmd.RunE = withEngine(func(cmd *cobra.Command, engine *story.Engine, args []string) error {
		result, err := importPath(cmd, engine, args[0], options)
		if err != nil {
			return err
		}
		warn(cmd, result.Warnings)
		if wantsJSON(cmd) {
			return printImportJSON(cmd, result)
		}
		if options.Into != "" {
			return printText(cmd, "Added to %s: %s of lore\n", options.Into, english.Plural(result.Lore, "entry", "entries"))
		}
		for _, told := range result.Stories {
			if err := printText(cmd, "Imported %s: %s (%s)\n", told.ID, told.Title, english.Plural(told.PageCount, "page", "pages")); err != nil {
				return err
			}
		}
		notify(cmd, "Go on with: fabula play %s", result.Stories[0].ID)
		return nil
	})
	return cmd
}

// importPath checks the model first, so that a mistake in its name adds no story. FABULA_MODEL alone
// does not alter what is imported.
func importPath(cmd *cobra.Command, engine *story.Engine, path string, options exchange.Options) (exchange.Result, error) {
	settings, err := modelSettings(cmd)
	configure := cmd.Flags().Changed("model")
	if err == nil && configure {
		_, err = newTeller(settings)
	}
	if err != nil {
		return exchange.Result{}, err
	}
	result, err := exchange.ImportPath(cmd.Context(), engine, path, options)
	if errors.Is(err, exchange.ErrOldFormat) {
		return result, errors.New(err.Error()) // the story could be read, and is refused
	}
	for i := 0; configure && err == nil && i < len(result.Stories); i++ {
		result.Stories[i], err = engine.Configure(cmd.Context(), result.Stories[i].ID, settings)
	}
	return result, err
}

func printImportJSON(cmd *cobra.Command, result exchange.Result) error {
	stories := make([]story.StoryJSON, len(result.Stories))
	for i, told := range result.Stories {
		stories[i] = told.JSON()
	}
	return printJSON(cmd, struct {
		StoryID  string            `json:"storyId"`
		ID       string            `json:"id"`
		Stories  []story.StoryJSON `json:"stories"`
		Lore     int               `json:"lore"`
		Warnings []string          `json:"warnings"`
	}{stories[0].ID, stories[0].ID, stories, result.Lore, result.Warnings})
}

func warn(cmd *cobra.Command, warnings []string) {
	for _, warning := range warnings {
		notify(cmd, "warning: %s", warning)
	}
}
