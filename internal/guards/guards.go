// Package guards runs the reconciler and the continuity lint on JSON documents, for the command
// line, HTTP and MCP alike. Decoding is strict: a misspelt key would otherwise pass in silence.
// Every error from this package means that the input could not be read.
package guards

import (
	"fmt"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/fabula-engine/fabula/continuity"
	"github.com/fabula-engine/fabula/reconcile"
	"github.com/fabula-engine/fabula/state"
)

// Every new thread is compared with every open one.
const (
	maxNewThreads  = 1_000
	maxOpenThreads = 10_000
)

type reconcileDocument struct {
	Plan struct {
		reconcile.Plan
		pipelineFields
	} `json:"plan"`
	WriterOutput struct {
		reconcile.Prose
		pipelineFields
	} `json:"writerOutput"`
	PreviousState state.Snapshot `json:"previousState"`
}

// pipelineFields are what a planner or a writer returns for other stages. They are never read.
type pipelineFields struct {
	WriterBrief       jsontext.Value `json:"writerBrief"`
	Brief             jsontext.Value `json:"brief"`
	SceneIntent       jsontext.Value `json:"sceneIntent"`
	Choices           jsontext.Value `json:"choices"`
	ProtagonistAffect jsontext.Value `json:"protagonistAffect"`
	Affect            jsontext.Value `json:"affect"`
	ContinuityAnchors jsontext.Value `json:"continuityAnchors"`
	BeatDone          jsontext.Value `json:"beatDone"`
	LeftOutline       jsontext.Value `json:"leftOutline"`
	Holdings          jsontext.Value `json:"holdings"`
	Ending            jsontext.Value `json:"ending"`
	IsEnding          jsontext.Value `json:"isEnding"`
}

// Reconcile runs the reconciler on {"plan", "writerOutput", "previousState"}.
func Reconcile(document []byte) (reconcile.Result, error) {
	var in reconcileDocument
	if err := decode(document, &in); err != nil {
		return reconcile.Result{}, err
	}
	if threads := in.Plan.StateIntents.Threads; len(threads.Add)+len(threads.Replace) > maxNewThreads {
		return reconcile.Result{}, fmt.Errorf("plan.stateIntents.threads: more than the limit of %d new threads", maxNewThreads)
	}
	if len(in.PreviousState.Threads) > maxOpenThreads {
		return reconcile.Result{}, fmt.Errorf("previousState.threads: more than the limit of %d threads", maxOpenThreads)
	}
	for _, key := range slices.Sorted(maps.Keys(in.PreviousState.LastNumbers)) {
		if !slices.Contains(state.Categories(), key) {
			return reconcile.Result{}, fmt.Errorf("previousState.lastNumbers: unknown key %q", key)
		}
	}
	return reconcile.Reconcile(in.Plan.Plan, in.WriterOutput.Prose, in.PreviousState), nil
}

type lintDocument struct {
	Characters []struct {
		continuity.Character
		Invariants invariants `json:"invariants"`
	} `json:"characters"`
	Patch continuity.Patch `json:"patch"`
}

// invariants is a list of texts. Anything but a list counts as empty.
type invariants []string

func (i *invariants) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	if decoder.PeekKind() != '[' {
		return decoder.SkipValue()
	}
	return json.UnmarshalDecode(decoder, (*[]string)(i))
}

// Lint runs the continuity lint on {"characters", "patch"}.
func Lint(document []byte) (continuity.Result, error) {
	var in lintDocument
	if err := decode(document, &in); err != nil {
		return continuity.Result{}, err
	}
	characters := make([]continuity.Character, len(in.Characters))
	for i, character := range in.Characters {
		characters[i] = character.Character
		characters[i].Invariants = character.Invariants
	}
	return continuity.Lint(characters, in.Patch), nil
}
