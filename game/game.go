// Package game is all that a player of any kind sees: a person at a terminal, a browser, or an
// agent behind the bridge. A [Game] holds the only copy of its state and hands out an
// [Observation] after each move. Quests and stories are both games; this package knows the rules
// of neither.
package game

import (
	"context"
	"errors"
	"fmt"
	"strings"
)

// A Game is one playthrough. A call that fails changes nothing, and the Observation that comes with
// an error means nothing: [Game.Observe] still has the screen. A Game is not safe for concurrent use.
//
// The interface will never gain a method, so other packages may implement it.
type Game interface {
	// Title names the game for a person.
	Title() string

	// Seed is the text that the game's random numbers come from, if it has any.
	Seed() string

	// Observe returns what the player sees now. Looking never changes the game.
	Observe() Observation

	// Step takes the choice with the given id. It fails with [ErrEnded] after the end, and with an
	// [*InvalidChoiceError] for an id that is not on offer.
	Step(ctx context.Context, choice string) (Observation, error)

	// Reset starts again from the given seed.
	Reset(ctx context.Context, seed string) (Observation, error)

	// Save returns the state as opaque text that other processes and later releases can load.
	Save() (string, error)

	// Load returns to a saved state. It fails with [ErrBadSave] where the text is not a save of
	// this game.
	Load(ctx context.Context, save string) (Observation, error)
}

var (
	// ErrEnded is the error for a step in a game that is over.
	ErrEnded = errors.New("the game has ended")

	// ErrBadSave is wrapped by the error for a save that is damaged or belongs to another game.
	ErrBadSave = errors.New("bad save")
)

// An InvalidChoiceError reports a choice that is not on offer.
type InvalidChoiceError struct {
	Choice string
	Valid  []string // the ids that are
}

func (e *InvalidChoiceError) Error() string {
	return fmt.Sprintf("Invalid choice %.100s. Valid: [%s]", e.Choice, strings.Join(e.Valid, ", "))
}
