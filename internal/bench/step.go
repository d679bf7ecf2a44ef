package bench

import (
	"math"

	"github.com/fabula-engine/fabula/game"
	"github.com/fabula-engine/fabula/internal/bench/agent"
)

// An Outcome is how an episode ended: a [game.Status], or one of those below.
type Outcome string

// Error and Unfinished say nothing of the agent, and count in no rate.
const (
	Won                = Outcome(game.Won)
	StepLimit  Outcome = "step_limit"
	Timeout    Outcome = "timeout"
	Unreadable Outcome = "unreadable"
	GaveUp     Outcome = "gave_up"
	Error      Outcome = "error"
	Unfinished Outcome = "unfinished"
)

// Counts reports whether the episode was played to an end that is the agent's own.
func (o Outcome) Counts() bool { return o != Error && o != Unfinished }

// A Step is one move, as it is stored.
type Step struct {
	agent.Decision
	ChoiceID string   `json:"choiceId"` // for the bridge
	Digest   string   `json:"screenDigest,omitempty"`
	Progress *float64 `json:"progress"` // after the move; nil where the quest is unsolved
	Seconds  float64  `json:"seconds"`
}

// A Result sums up an episode.
type Result struct {
	Outcome    Outcome     `json:"outcome"`
	Error      string      `json:"error,omitempty"`
	Progress   *float64    `json:"progress"`
	Steps      int         `json:"steps"`
	Decisions  int         `json:"decisions"` // steps with more than one choice
	Repeats    int         `json:"repeats"`   // decisions for a choice that had been taken before
	Unreadable int         `json:"unreadable"`
	Seconds    float64     `json:"seconds"`
	Usage      agent.Usage `json:"usage"`
	// LastAnswers holds what was said on a last screen where no choice came of it.
	LastAnswers []string `json:"lastAnswers,omitempty"`
	// Log is the end of what a program wrote beside its answers, where it failed to give one.
	Log string `json:"log,omitempty"`
}

// charge counts a decision, whether or not it led to a move.
func (r *Result) charge(decision agent.Decision, seconds float64) {
	r.Usage.Add(decision.Usage)
	r.Unreadable += len(decision.Unreadable)
	r.Seconds = math.Round((r.Seconds+seconds)*1e6) / 1e6
}
