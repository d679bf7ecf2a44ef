package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fabula-engine/fabula/internal/plain"
	"github.com/fabula-engine/fabula/internal/story"
	"github.com/fabula-engine/fabula/internal/teller"
	"github.com/fabula-engine/fabula/state"
)

func newShowCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "show STORY [PAGE]",
		Short: "Print a page, or what lies behind it",
		Long:  "Print a page, by default the newest, or what lies behind it. No model is called.",
		Example: "  fabula show k3x7m2qa\n  fabula show k3x7m2qa 3 --prompt 0\n" +
			"  fabula show k3x7m2qa 3 --say \"I ask about the mill\"\n  fabula show k3x7m2qa 3 --state",
		GroupID:           groupStories,
		Args:              cobra.RangeArgs(1, 2),
		ValidArgsFunction: completeStory,
		RunE:              withStory(show),
	}
	flags := cmd.Flags()
	flags.Int("prompt", 0, "print the planner's prompt for the choice with this `INDEX`, and what was recalled")
	flags.String("say", "", "print the planner's prompt for this action of your own, as `TEXT`")
	flags.Bool("state", false, "print every entry and fact that is true, with its id and the page that added it")
	flags.Bool("outline", false, "print the acts and beats still to come")
	flags.Bool("attempts", false, "print every attempt at the page, or at a page after it: prompts, replies, refusals and cost")
	cmd.MarkFlagsMutuallyExclusive("prompt", "state", "outline", "attempts")
	cmd.MarkFlagsMutuallyExclusive("say", "state", "outline", "attempts")
	addNoteFlag(cmd)
	addModelFlags(cmd)
	addJSONFlag(cmd)
	return cmd
}

func show(cmd *cobra.Command, engine *story.Engine, args []string) error {
	told, err := engine.Story(cmd.Context(), args[0])
	pageID := told.NewestPage
	if err == nil && len(args) == 2 {
		pageID, err = wholeNumber("PAGE", args[1])
	}
	if err != nil {
		return err
	}
	page, err := engine.Page(cmd.Context(), told.ID, pageID)
	if err != nil {
		return err
	}
	switch given := cmd.Flags().Changed; {
	case given("prompt") || given("say"):
		return showPrompt(cmd, engine, page)
	case given("state"):
		return showState(cmd, engine, page)
	case given("outline"):
		return showOutline(cmd, engine, page)
	case given("attempts"):
		return showAttempts(cmd, engine, page)
	}
	return printPage(cmd, engine, page)
}

func showPrompt(cmd *cobra.Command, engine *story.Engine, page story.Page) error {
	move := story.Move{StoryID: page.StoryID, PageID: page.ID}
	move.Index, _ = cmd.Flags().GetInt("prompt")
	move.Say, _ = cmd.Flags().GetString("say")
	options, err := storyOptions(cmd, engine, page.StoryID)
	if err != nil {
		return err
	}
	scene, err := engine.Scene(cmd.Context(), move, options)
	if err != nil {
		return err
	}
	prompt, err := teller.PlanPrompt(scene)
	if err != nil {
		return err
	}
	if wantsJSON(cmd) {
		return printJSON(cmd, prompt)
	}
	// Standard output has the prompt and nothing else, so that it can be measured and searched.
	defer func() {
		notify(cmd, "About %d tokens, of a budget of %d.", prompt.Tokens, prompt.Budget)
		for _, memory := range prompt.Recalled {
			notify(cmd, "Recalled: %s", describeMemory(memory))
		}
		for _, memory := range prompt.Omitted {
			notify(cmd, "Did not fit: %s", describeMemory(memory))
		}
	}()
	return printText(cmd, "%s\n\n%s\n", prompt.System, prompt.User)
}

func describeMemory(memory story.Memory) string {
	origin := string(memory.Kind)
	if memory.PageID != 0 {
		origin += fmt.Sprintf(", page %d", memory.PageID)
	}
	return plain.Line(memory.String()) + " [" + origin + "]"
}

func showState(cmd *cobra.Command, engine *story.Engine, page story.Page) error {
	canon, err := engine.Canon(cmd.Context(), page, 0)
	if err != nil {
		return err
	}
	if wantsJSON(cmd) {
		return printJSON(cmd, struct {
			State state.Snapshot `json:"state"`
			Canon []story.Memory `json:"canon"`
		}{page.State, append([]story.Memory{}, canon...)})
	}
	var text strings.Builder
	for _, section := range page.Panel() {
		for _, line := range section.Lines {
			switch {
			case section.Category == "":
				fmt.Fprintf(&text, "%s: %s\n", section.Title, plain.Line(line.String()))
			case section.Category != story.Canon && line.Mark() != "-":
				fmt.Fprintf(&text, "%s: %s [page %d]\n", line.Entry.ID, plain.Line(line.String()), line.Entry.Page)
			}
		}
	}
	for _, fact := range canon {
		fmt.Fprintln(&text, describeMemory(fact))
	}
	return printText(cmd, "%s", text.String())
}

func showOutline(cmd *cobra.Command, engine *story.Engine, page story.Page) error {
	outline, err := engine.Outline(cmd.Context(), page)
	if err != nil {
		return err
	}
	if outline.Acts = append([]story.Act{}, outline.Acts...); wantsJSON(cmd) {
		return printJSON(cmd, outline)
	}
	if page.Progress.LeftOutline {
		notify(cmd, "The story has left this outline; the next page rewrites it.")
	} else if len(outline.Acts) == 0 {
		notify(cmd, "No beats remain.")
	}
	var text strings.Builder
	for _, act := range outline.Acts {
		fmt.Fprintln(&text, strings.TrimSuffix(act.Name+": "+act.Objective, ": "))
		for _, beat := range act.Beats {
			fmt.Fprintf(&text, "  - %s\n", plain.Line(beat.Description))
		}
	}
	return printText(cmd, "%s", text.String())
}

// showAttempts prints those that made the page, and those after it that made none.
func showAttempts(cmd *cobra.Command, engine *story.Engine, page story.Page) error {
	attempts := []story.Attempt{}
	for _, wanted := range []struct{ parent, made int }{{page.ParentID, page.ID}, {page.ID, 0}} {
		for attempt, err := range engine.Attempts(cmd.Context(), page.StoryID, wanted.parent) {
			if err != nil {
				return err
			}
			if attempt.PageID == wanted.made {
				attempts = append(attempts, attempt)
			}
		}
	}
	if wantsJSON(cmd) {
		return printJSON(cmd, attempts)
	}
	var text strings.Builder
	for _, attempt := range attempts {
		goal := fmt.Sprintf("page %d", page.ID)
		if attempt.PageID == 0 {
			goal = fmt.Sprintf("%q, which made no page", attempt.Action)
		}
		if attempt.Outline != nil {
			goal = "the outline for " + goal
		}
		fmt.Fprintf(&text, "=== Attempt %d at %s: %s\n", attempt.Number, goal, story.TotalUsage([]story.Attempt{attempt}))
		for _, call := range attempt.Calls {
			fmt.Fprintf(&text, "--- %s, by %s: %s\n%s\n\n%s\n--- reply\n%s\n", call.Stage, call.Model, call.Usage, call.Prompt.System, call.Prompt.User, call.Reply)
		}
		for _, diagnostic := range attempt.Diagnostics {
			fmt.Fprintf(&text, "--- refused: %s: %s\n", diagnostic.Code, diagnostic.Message)
		}
		if attempt.Error != "" {
			fmt.Fprintf(&text, "--- failed: %s\n", attempt.Error)
		}
	}
	return printText(cmd, "%s", text.String())
}
