package play_test

import (
	"context"
	"fmt"

	"github.com/fabula-engine/fabula/quest"
	"github.com/fabula-engine/fabula/quest/play"
)

// A real quest comes from quest.Read.
var twoDoors = &quest.Quest{
	TaskText: "Get out, <Ranger>.",
	Locations: []quest.Location{
		{ID: 1, Flags: quest.Start, Texts: []quest.Text{{Text: "Two doors."}}},
		{ID: 2, Flags: quest.Death, Texts: []quest.Text{{Text: "A tiger."}}},
		{ID: 3, Flags: quest.Success, Texts: []quest.Text{{Text: "Daylight."}}},
	},
	Jumps: []quest.Jump{
		{ID: 1, From: 1, To: 2, Text: "Left", Priority: 1, Order: 1},
		{ID: 2, From: 1, To: 3, Text: "Right", Priority: 1, Order: 2},
	},
}

func ExampleGame() {
	program, _ := play.Compile(twoDoors)
	g, _ := play.NewGame(program, "a seed", play.Options{Names: play.Names{Ranger: "Ada"}})
	fmt.Println(g.Observe().Text)
	screen, _ := g.Step(context.Background(), "-1")
	fmt.Println(screen.Text, screen.Choices)
	// Output:
	// Get out, Ada.
	// Two doors. [{1 Left} {2 Right}]
}

func ExampleState() {
	program, _ := play.Compile(twoDoors)
	state, _ := program.Start("a seed")
	_ = state.Step(0)

	trial := state.Clone()
	for choice := range state.Choices() {
		trial.CopyFrom(state)
		_ = trial.Step(choice)
		fmt.Println(state.ChoiceID(choice), trial.Location(), trial.Status())
	}
	// Output:
	// 1 location 2 dead
	// 2 location 3 running
}
