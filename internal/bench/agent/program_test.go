//go:build unix

package agent

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/fabula-engine/fabula/game"
)

func shell(t *testing.T, dir, script string, variables ...string) *Program {
	t.Helper()
	program, err := StartProgram([]string{"sh", "-c", script}, dir, variables)
	if err != nil {
		t.Fatal(err)
	}
	return program
}

func TestAProgramIsAskedAgainAndShownTheEnd(t *testing.T) {
	dir := t.TempDir()
	program := shell(t, dir, `echo 7; echo; echo '{"choice":"2","reasoning":"why","inputTokens":5,"cost":0.5}'; cat >seen`)
	got, err := program.Decide(t.Context(), nil, fork)
	if want := (Usage{Calls: 1, InputTokens: 5, KnownCost: 0.5}); err != nil || got.Choice != 2 || got.Reasoning != "why" || len(got.Unreadable) != 1 || got.Usage != want {
		t.Errorf("got %+v, %v", got, err)
	}
	program.Close(2, See(game.Observation{Text: "Won.", Panel: []string{}}), game.Won)
	const screen = `{"step":1,"text":"A fork.","panel":["Gold: 5"],"choices":[{"id":"1","text":"Left"},{"id":"2","text":"Right"}],` +
		`"lockedChoices":["Fly"],"gameEnded":false,"status":"running"`
	want := screen + "}\n" + screen + `,"error":"\"choice\" must be a number from 1 to 2"}` + "\n" +
		`{"step":2,"text":"Won.","panel":[],"choices":[],"lockedChoices":[],"gameEnded":true,"status":"won"}` + "\n"
	if seen, _ := os.ReadFile(filepath.Join(dir, "seen")); string(seen) != want {
		t.Errorf("it saw\n%s\nwant\n%s", seen, want)
	}
}

func TestAProgramInheritsNoWayToTheDatabaseAndNoKeyUnasked(t *testing.T) {
	for _, name := range []string{"FABULA_DB", "PGPASSWORD", "XDG_DATA_HOME", "HOME", "DATABASE_URL", "OPENAI_API_KEY"} {
		t.Setenv(name, "not-for-agents")
	}
	t.Setenv("AGENT_KEY", "asked-for")
	dir := t.TempDir()
	shell(t, dir, "env >seen", "AGENT_KEY", "FABULA_DB", "PGPASSWORD").Close(1, fork, game.Running)
	if seen, _ := os.ReadFile(filepath.Join(dir, "seen")); strings.Contains(string(seen), "not-for-agents") || !strings.Contains(string(seen), "AGENT_KEY=asked-for") {
		t.Errorf("its environment is\n%s", seen)
	}
}

func TestAProgramThatFailsSaysHow(t *testing.T) {
	for script, want := range map[string]string{
		"echo no such module >&2; exit 3":      "(exit status 3): no such module",
		"head -c 2000000 /dev/zero":            "a line of more than",
		"while read -r line; do echo no; done": ErrUnreadable.Error(),
	} {
		program := shell(t, "", script)
		if _, err := program.Decide(t.Context(), nil, fork); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", script, err, want)
		}
		program.kill()
		program.Close(1, fork, game.Running)
	}
}

func TestAProgramThatNeverAnswersIsKilled(t *testing.T) {
	program := shell(t, "", "sleep 600 & wait")
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	if _, err := program.Decide(ctx, nil, fork); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
	program.Close(1, fork, game.Running)
	if _, err := os.Stat(program.home); err == nil || program.process.ProcessState.Exited() {
		t.Errorf("its home: %v; its end: %v", err, program.process.ProcessState)
	}
}
