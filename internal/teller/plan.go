package teller

import (
	"context"
	"fmt"

	"github.com/fabula-engine/fabula/internal/llm"
	"github.com/fabula-engine/fabula/internal/plain"
	"github.com/fabula-engine/fabula/internal/story"
	"github.com/fabula-engine/fabula/state"
)

const planReplyTokens = 700

// How a page leaves the outline.
const (
	progressOngoing = "ongoing"
	progressDone    = "done"
	progressOff     = "off-outline"
	progressEnding  = "ending"
)

// planReply is the flat form in which a model plans.
type planReply struct {
	Brief    string
	Location string
	Add      []struct{ Kind, Text, Who string }
	Threads  []struct{ Text, Type, Urgency string }
	NewItems []placement
	Moves    []placement
	Update   []struct{ ID, Text string }
	Remove   []string
	Progress string
}

type placement struct{ Item, Holder, Status, Container string }

// PlanPrompt returns what a model would be sent to plan a scene. It needs no key and calls nothing.
func PlanPrompt(scene story.Scene) (story.Prompt, error) {
	settings := scene.Settings
	templates, err := loadTemplates(settings.PromptDir)
	if err != nil {
		return story.Prompt{}, err
	}
	return templates.fit(planQuestion(scene), contextSize(settings, settings.Model, settings.BaseURL))
}

// Plan proposes the changes of the next page.
func (t *Teller) Plan(ctx context.Context, scene story.Scene) (story.Plan, story.Call, error) {
	var reply planReply
	call, err := t.ask(ctx, t.planner, planQuestion(scene), &reply)
	if err != nil {
		return story.Plan{}, call, err
	}
	brief := plain.Line(reply.Brief)
	if brief == "" {
		return story.Plan{}, call, fmt.Errorf(`%w: the plan has no "brief"`, story.ErrUnreadable)
	}
	intents, err := reply.intents(scene.State)
	if err != nil {
		return story.Plan{}, call, fmt.Errorf("%w: %w", story.ErrUnreadable, err)
	}
	progress := state.Key(reply.Progress)
	return story.Plan{
		Intents: intents, Brief: brief,
		BeatDone: progress == progressDone, LeftOutline: progress == progressOff, Ending: progress == progressEnding,
	}, call, nil
}

func planQuestion(scene story.Scene) question {
	v := newView(scene)
	return question{stage: story.StagePlan, view: v, schema: planSchema(v), replyTokens: planReplyTokens}
}

// planSchema leaves out each list that could only be empty.
func planSchema(v view) llm.Schema {
	most := v.MostChanges()
	few := max(1, most/3)
	text := llm.String("text", 3, sentenceLength)
	place := func(item llm.Schema) llm.Schema {
		return llm.Object("", item, llm.String("holder", 1, nameLength), llm.Enum("status", statuses()...), llm.String("container", 0, nameLength))
	}
	fields := []llm.Schema{
		llm.String("brief", 1, briefLength),
		llm.String("location", 1, sentenceLength),
		llm.List("add", 0, most, llm.Object("", llm.Enum("kind", kinds()...), text, llm.String("who", 0, nameLength))),
		llm.List("threads", 0, few, llm.Object("", text,
			llm.Enum("type", "MYSTERY", "QUEST", "RELATIONSHIP", "DANGER", "INFORMATION", "RESOURCE", "MORAL"),
			llm.Enum("urgency", "LOW", "MEDIUM", "HIGH"))),
		llm.List("newItems", 0, few+1, place(llm.String("item", 1, nameLength))),
	}
	if items := ids(v.State.Inventory, true); len(items) > 0 {
		fields = append(fields, llm.List("moves", 0, min(few+1, len(items)), place(offer("item", items))))
	}
	var changeable []string
	for _, category := range state.Categories() {
		changeable = append(changeable, ids(v.State.Entries(category), false)...)
	}
	if len(changeable) > 0 {
		fields = append(fields,
			llm.List("update", 0, few, llm.Object("", offer("id", changeable), text)),
			llm.List("remove", 0, min(most+len(v.Stale), len(changeable)), offer("", changeable)))
	}
	return llm.Object("plan", append(fields, llm.Enum("progress", progresses(v)...))...)
}

func progresses(v view) []string {
	values := []string{progressDone}
	if !v.BeatDue {
		values = []string{progressOngoing, progressDone}
	}
	if v.Depth > 1 {
		values = append(values, progressOff)
	}
	if v.MayEnd() {
		values = append(values, progressEnding)
	}
	return values
}

// statuses are few, so that the planner and the writer have the same word for the same thing.
func statuses() []string { return []string{unstated, "held", "worn", "stowed", "hidden"} }

func ids(entries []state.Entry, pinnedToo bool) []string {
	var ids []string
	for _, entry := range entries {
		if pinnedToo || !entry.Pinned {
			ids = append(ids, entry.ID)
		}
	}
	return ids
}
