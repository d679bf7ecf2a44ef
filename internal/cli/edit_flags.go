package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fabula-engine/fabula/internal/guards"
	"github.com/fabula-engine/fabula/internal/plain"
	"github.com/fabula-engine/fabula/internal/story"
	"github.com/fabula-engine/fabula/reconcile"
	"github.com/fabula-engine/fabula/state"
)

const maxEditBytes = 4 << 20

// addEditFlags declares the flags that [readEdit] reads.
func addEditFlags(cmd *cobra.Command) {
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
}

func readEdit(cmd *cobra.Command) (story.Edit, error) {
	var edit story.Edit
	var outline *story.Outline
	err := cmp.Or(
		readEditFile(cmd, "from", func(text []byte) error { return guards.Decode(text, &edit) }),
		readEditFile(cmd, "outline", func(text []byte) error { return guards.Decode(text, &outline) }),
		readEditFile(cmd, "narrative-file", func(text []byte) error { edit.Narrative = new(string(text)); return nil }),
		addEditedEntries(cmd, &edit),
	)
	edit.Outline = cmp.Or(outline, edit.Outline)
	for name, target := range map[string]**string{"narrative": &edit.Narrative, "summary": &edit.Summary, "location": &edit.Intents.CurrentLocation} {
		if text, _ := cmd.Flags().GetString(name); cmd.Flags().Changed(name) {
			*target = &text
		}
	}
	return edit, err
}

// readEditFile gives take the text of the file that a flag names, if it names one.
func readEditFile(cmd *cobra.Command, flag string, take func([]byte) error) (err error) {
	var text []byte
	path, _ := cmd.Flags().GetString(flag)
	switch path {
	case "":
		return nil
	case "-":
		text, err = plain.ReadAll(cmd.InOrStdin(), maxEditBytes)
	default:
		text, err = plain.ReadFile(path, maxEditBytes)
	}
	if err != nil {
		return fmt.Errorf("--%s: %w", flag, err)
	}
	if len(bytes.TrimSpace(text)) == 0 {
		return fmt.Errorf("--%s %s: it is empty", flag, path)
	}
	if err := take(text); err != nil {
		return fmt.Errorf("--%s %s: %w", flag, path, err)
	}
	return nil
}

// addEditedEntries reads the flags that can be repeated.
func addEditedEntries(cmd *cobra.Command, edit *story.Edit) error {
	intents := &edit.Intents
	each := func(name string) []string {
		values, _ := cmd.Flags().GetStringArray(name)
		return values
	}
	var faults []error
	split := func(flag, value, separator, form string) (string, string) {
		before, after, found := strings.Cut(value, separator)
		if !found {
			faults = append(faults, fmt.Errorf("--%s %.200q: write it as %s", flag, value, form))
		}
		return before, after
	}
	for name, target := range map[string]*[]string{
		"add-threat": &intents.Threats.Add, "add-constraint": &intents.Constraints.Add, "add-item": &intents.Inventory.Add,
		"add-health": &intents.Health.Add, "add-canon": &intents.Canon.WorldAdd, "remove": &edit.Remove, "pin": &edit.Pin, "unpin": &edit.Unpin,
	} {
		*target = append(*target, each(name)...)
	}
	for _, text := range each("retract") {
		edit.Retract = append(edit.Retract, state.Fact{Text: text})
	}
	for _, text := range each("add-thread") {
		intents.Threads.Add = append(intents.Threads.Add, state.Thread{Text: text, ThreadType: "MYSTERY", Urgency: "MEDIUM"})
	}
	for _, value := range each("add-state") {
		name, text := split("add-state", value, ":", `"NAME: text"`)
		intents.CharacterState.Add = append(intents.CharacterState.Add, state.CharacterStates{CharacterName: name, States: []string{text}})
	}
	for _, value := range each("add-character-canon") {
		name, text := split("add-character-canon", value, ":", `"NAME: text"`)
		intents.Canon.CharacterAdd = append(intents.Canon.CharacterAdd, reconcile.CharacterFacts{CharacterName: name, Facts: []string{text}})
	}
	for _, value := range each("move") {
		item, place := split("move", value, "=", "ID=HOLDER,STATUS,CONTAINER")
		move := state.Move{Item: item}
		move.Holder, place, _ = strings.Cut(place, ",")
		move.Status, move.Container, _ = strings.Cut(place, ",")
		intents.Inventory.Move = append(intents.Inventory.Move, move)
	}
	return errors.Join(faults...)
}
