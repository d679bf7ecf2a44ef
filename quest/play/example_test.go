package play_test

import (
	"context"
	"fmt"
	"log"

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

func Example() {
	program, err := play.Compile(twoDoors)
	if err != nil {
		log.Fatal(err)
	}
	g, err := play.NewGame(program, "a seed", play.Options{Names: play.Names{Ranger: "Ada"}})
	if err != nil {
		log.Fatal(err)
	}
	screen := g.Observe()
	fmt.Println(screen.Text, screen.Choices)
	if screen, err = g.Step(context.Background(), screen.Choices[0].ID); err != nil {
		log.Fatal(err)
	}
	fmt.Println(screen.Text, screen.Choices)
	// Output:
	// Get out, Ada. [{-1 I agree}]
	// Two doors. [{1 Left} {2 Right}]
}

func ExampleGame_Save() {
	program, _ := play.Compile(twoDoors)
	g, _ := play.NewGame(program, "a seed", play.Options{})
	ctx := context.Background()
	_, _ = g.Step(ctx, "-1")
	save, _ := g.Save()

	screen, _ := g.Step(ctx, "1")
	fmt.Println(screen.Text, screen.Status)
	screen, _ = g.Load(ctx, save)
	fmt.Println(screen.Text, screen.Status)
	// Output:
	// A tiger. dead
	// Two doors. running
}

func ExampleState() {
	program, _ := play.Compile(twoDoors)
	state, _ := program.Start("a seed")
	_ = state.Step(0)

	trial := state.Clone()
	for choice := range state.NumChoices() {
		trial.CopyFrom(state)
		_ = trial.Step(choice)
		fmt.Println(state.ChoiceID(choice), trial.Location(), trial.Status())
	}
	// Output:
	// 1 location 2 dead
	// 2 location 3 running
}
