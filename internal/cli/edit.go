package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/fabula-engine/fabula/internal/story"
	"github.com/fabula-engine/fabula/reconcile"
	"github.com/fabula-engine/fabula/state"
)

const maxEditBytes = 4 << 20

func newEditCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "edit STORY PAGE",
		Short: "Correct a page's state, prose, canon or outline by hand",
		Long: "Correct a page by hand. The edit goes through the same rules as a plan, less the evidence gate, and\n" +
			"makes a sibling page that is recorded as yours. `fabula show STORY PAGE --state` gives the ids.\n" +
			"Flags that add, remove, move, pin or retract can be repeated. A FILE of - is standard input.",
		Example: "  fabula edit k3x7m2qa 4 --remove THREAT_WOLVES --add-item \"Brass lantern\"\n" +
			"  fabula edit k3x7m2qa 4 --move inv-2=Betty,held,hand_left --pin THREAD_LETTER\n" +
			"  fabula edit k3x7m2qa 4 --retract \"The mill burned in spring\"\n" +
			"  fabula show k3x7m2qa 4 --outline --json > rest.json; fabula edit k3x7m2qa 4 --outline rest.json",
		GroupID:           groupStories,
		Args:              cobra.ExactArgs(2),
		ValidArgsFunction: completeStory,
		RunE:              withStory(edit),
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.String("narrative", "", "the page's new prose, as `TEXT`")
	flags.String("narrative-file", "", "the page's new prose, from a `FILE`")
	flags.String("summary", "", "the page's new summary, as `TEXT`")
	flags.String("location", "", "the `PLACE` where the page ends")
	flags.StringArray("add-threat", nil, "add a threat, as `\"THREAT_TAG: text\"`")
	flags.StringArray("add-constraint", nil, "add a constraint, as `\"CONSTRAINT_TAG: text\"`")
	flags.StringArray("add-thread", nil, "open a thread (a mystery of medium urgency), as `\"THREAD_TAG: text\"`")
	flags.StringArray("add-item", nil, "give the protagonist an `ITEM`")
	flags.StringArray("add-health", nil, "add a `CONDITION` of the protagonist's")
	flags.StringArray("add-state", nil, "add a character's state, as `\"NAME: text\"`")
	flags.StringArray("add-canon", nil, "add a `FACT` about the world")
	flags.StringArray("add-character-canon", nil, "add a fact about a character, as `\"NAME: text\"`")
	flags.StringArray("remove", nil, "remove or resolve the entry with this `ID`")
	flags.StringArray("move", nil, "move an item, as `ID=HOLDER[,STATUS[,CONTAINER]]`; the holder is a name, protagonist or world")
	flags.StringArray("pin", nil, "keep plans from removing the entry with this `ID`")
	flags.StringArray("unpin", nil, "let plans remove the entry with this `ID`")
	flags.StringArray("retract", nil, "take a `FACT` out of canon on this branch; a character's is \"NAME: text\"")
	flags.String("outline", "", "a JSON `FILE` with the acts and beats still to come")
	flags.String("from", "", "a JSON `FILE` with a whole edit, to which the other flags add")
	cmd.MarkFlagsMutuallyExclusive("narrative", "narrative-file")
	addJSONFlag(cmd)
	return cmd
}

func edit(cmd *cobra.Command, engine *story.Engine, args []string) error {
	pageID, err := wholeNumber("PAGE", args[1])
	if err != nil {
		return err
	}
	page, err := engine.Page(cmd.Context(), args[0], pageID)
	if err != nil {
		return err
	}
	var correction story.Edit
	if err := readEditFiles(cmd, &correction); err != nil {
		return badInput(err)
	}
	if err := readEditFlags(cmd, page.State, &correction); err != nil {
		return printMade(cmd, engine, page, err)
	}
	if retractions, _ := cmd.Flags().GetStringArray("retract"); len(retractions) > 0 {
		canon, err := engine.Canon(cmd.Context(), page, 0)
		if err != nil {
			return err
		}
		for _, text := range retractions {
			correction.Retract = append(correction.Retract, factNamed(text, canon))
		}
	}
	page, err = engine.Edit(cmd.Context(), page.StoryID, page.ID, correction)
	return printMade(cmd, engine, page, err)
}

func readEditFiles(cmd *cobra.Command, correction *story.Edit) error {
	decodeInto := func(value any) func(string) error {
		return func(text string) error {
			decoder := json.NewDecoder(strings.NewReader(text))
			decoder.DisallowUnknownFields()
			if err := decoder.Decode(value); err != nil || !decoder.More() {
				return err
			}
			return errors.New("there is more after its first JSON document")
		}
	}
	for _, file := range []struct {
		flag string
		take func(string) error
	}{
		{"from", decodeInto(correction)},
		{"outline", func(text string) error { correction.Outline = nil; return decodeInto(&correction.Outline)(text) }},
		{"narrative-file", func(text string) error { correction.Narrative = &text; return nil }},
	} {
		if path, _ := cmd.Flags().GetString(file.flag); path != "" {
			text, err := readText(cmd, path)
			if err == nil && strings.TrimSpace(text) == "" {
				err = errors.New("it is empty")
			}
			if err == nil {
				err = file.take(text)
			}
			if err != nil {
				return fmt.Errorf("--%s %s: %w", file.flag, path, err)
			}
		}
	}
	return nil
}

func readText(cmd *cobra.Command, path string) (string, error) {
	source := cmd.InOrStdin()
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return "", err
		}
		defer file.Close()
		source = file
	}
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(source, unicode.BOMOverride(encoding.UTF8Validator)), maxEditBytes+1))
	if errors.Is(err, encoding.ErrInvalidUTF8) {
		return "", errors.New("it is not UTF-8 text: save it as UTF-8")
	}
	if len(text) > maxEditBytes {
		return "", fmt.Errorf("it is over the limit of %d MB", maxEditBytes>>20)
	}
	return string(text), err
}

func readEditFlags(cmd *cobra.Command, now state.Snapshot, correction *story.Edit) error {
	flags, intents := cmd.Flags(), &correction.Intents
	for name, target := range map[string]**string{"narrative": &correction.Narrative, "summary": &correction.Summary, "location": &intents.CurrentLocation} {
		if text, _ := flags.GetString(name); flags.Changed(name) {
			*target = &text
		}
	}
	each := func(name string) []string {
		values, _ := flags.GetStringArray(name)
		return values
	}
	for name, target := range map[string]*[]string{
		"add-threat": &intents.Threats.Add, "add-constraint": &intents.Constraints.Add, "add-item": &intents.Inventory.Add,
		"add-health": &intents.Health.Add, "add-canon": &intents.Canon.WorldAdd, "pin": &correction.Pin, "unpin": &correction.Unpin,
	} {
		*target = append(*target, each(name)...)
	}
	for _, text := range each("add-thread") {
		intents.Threads.Add = append(intents.Threads.Add, state.Thread{Text: text, ThreadType: "MYSTERY", Urgency: "MEDIUM"})
	}
	for _, flag := range []string{"add-state", "add-character-canon"} {
		for _, value := range each(flag) {
			switch name, text, found := strings.Cut(value, ":"); {
			case !found:
				return story.Invalid("--%s %q: write it as \"NAME: text\"", flag, value)
			case flag == "add-state":
				intents.CharacterState.Add = append(intents.CharacterState.Add, state.CharacterStates{CharacterName: name, States: []string{text}})
			default:
				intents.Canon.CharacterAdd = append(intents.Canon.CharacterAdd, reconcile.CharacterFacts{CharacterName: name, Facts: []string{text}})
			}
		}
	}
	for _, value := range each("move") {
		item, place, found := strings.Cut(value, "=")
		if !found {
			return story.Invalid("--move %q: write it as ID=HOLDER,STATUS,CONTAINER", value)
		}
		move := state.Move{Item: item}
		move.Holder, place, _ = strings.Cut(place, ",")
		move.Status, move.Container, _ = strings.Cut(place, ",")
		intents.Inventory.Move = append(intents.Inventory.Move, move)
	}
	removals := map[state.Category]*[]string{
		state.Threats: &intents.Threats.RemoveIDs, state.Constraints: &intents.Constraints.RemoveIDs, state.Threads: &intents.Threads.ResolveIDs,
		state.Inventory: &intents.Inventory.RemoveIDs, state.Health: &intents.Health.RemoveIDs, state.CharacterState: &intents.CharacterState.RemoveIDs,
	}
	for _, id := range each("remove") {
		category, entry, found := story.FindEntry(now, state.RemovalID(id))
		if !found {
			message := fmt.Sprintf("there is no entry %q to remove; `fabula show STORY PAGE --state` gives the ids", id)
			return &story.RefusedError{Code: story.CodeEditRefused, Diagnostics: []reconcile.Diagnostic{{Code: reconcile.CodeUnknownStateID, Message: message}}}
		}
		*removals[category] = append(*removals[category], entry.ID)
	}
	return nil
}

// factNamed reads "NAME: text" as a character's fact, where canon has one like that.
func factNamed(text string, canon []story.Memory) state.Fact {
	for _, memory := range canon {
		if memory.CharacterName != "" && (state.Key(text) == state.Key(memory.String()) || state.Key(text) == state.Key(memory.Text)) {
			return state.Fact{CharacterName: memory.CharacterName, Text: memory.Text}
		}
	}
	return state.Fact{Text: text}
}
