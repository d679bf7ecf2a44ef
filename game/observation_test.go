package game

import (
	"errors"
	"testing"
)

func TestCheckAllowsOnlyOpenChoices(t *testing.T) {
	screen := Observation{Choices: []Choice{{ID: "456"}, {ID: "7"}}, LockedChoices: []Choice{{ID: "9"}}}
	if err := screen.CheckChoice("7"); err != nil {
		t.Error(err)
	}
	if err := screen.CheckChoice("9"); err == nil || err.Error() != "Invalid choice 9. Valid: [456, 7]" {
		t.Errorf("a locked choice gave %v", err)
	}
	if err := (Observation{GameEnded: true}).CheckChoice("7"); !errors.Is(err, ErrEnded) {
		t.Errorf("an ended game gave %v", err)
	}
}
