package game_test

import (
	"context"
	"fmt"
	"log"

	"github.com/fabula-engine/fabula/game"
	"github.com/fabula-engine/fabula/quest"
	"github.com/fabula-engine/fabula/quest/play"
)

// An agent needs only the interface. This one always takes the first choice.
func Example() {
	agent := func(ctx context.Context, g game.Game) (game.Status, error) {
		for !g.Observe().GameEnded {
			choice := g.Observe().Choices[0]
			fmt.Println(g.Observe().Text, ">", choice.Text)
			if _, err := g.Step(ctx, choice.ID); err != nil {
				return "", err
			}
		}
		return g.Observe().Status, nil
	}

	program, err := play.Compile(&quest.Quest{
		TaskText:  "Wake up.",
		Locations: []quest.Location{{Flags: quest.Start | quest.Success, Texts: []quest.Text{{Text: "You are awake."}}}},
	})
	if err != nil {
		log.Fatal(err)
	}
	g, err := play.NewGame(program, "a seed", play.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(agent(context.Background(), g))
	// Output:
	// Wake up. > I agree
	// You are awake. > Go back to ship
	// won <nil>
}

func ExampleSpans() {
	for _, span := range game.Spans("Fuel: <clr>20<clrEnd><br><fix>[##  ]</fix>") {
		fmt.Printf("%q highlight=%t fixed=%t\n", span.Text, span.Highlight, span.Fixed)
	}
	// Output:
	// "Fuel: " highlight=false fixed=false
	// "20" highlight=true fixed=false
	// "\n" highlight=false fixed=false
	// "[##  ]" highlight=false fixed=true
}
