// Package benchtest gives tests a quest that is quick to solve, and benchmarks of it.
package benchtest

import (
	"bytes"
	_ "embed"
	"os"
	"path/filepath"
	"testing"

	"github.com/fabula-engine/fabula/internal/bench"
	"github.com/fabula-engine/fabula/internal/bench/config"
	"github.com/fabula-engine/fabula/internal/progress"
	"github.com/fabula-engine/fabula/internal/questyaml"
	"github.com/fabula-engine/fabula/internal/store"
	"github.com/fabula-engine/fabula/quest"
	"github.com/fabula-engine/fabula/quest/play"
)

// Decisions is how many a win of the quest takes. Each time, choice 1 goes on, 2 waits and 3 is death.
const Decisions = 4

//go:embed stairs.yaml
var source string

// WriteConfig writes a config of the quest, and the quest, into a new folder. It returns the config's path.
func WriteConfig(t testing.TB, yaml string) string {
	t.Helper()
	var file bytes.Buffer
	Check(t, quest.Write(&file, stairs(t)))
	dir := t.TempDir()
	Check(t, os.WriteFile(filepath.Join(dir, "stairs.qmm"), file.Bytes(), 0o600))
	path := filepath.Join(dir, "trial.yaml")
	Check(t, os.WriteFile(path, []byte("quests: [stairs.qmm]\noutput_dir: '"+dir+"'\n"+yaml), 0o600))
	return path
}

func stairs(t testing.TB) *quest.Quest {
	q, err := questyaml.Parse(source)
	Check(t, err)
	return q
}

// Prepare reads such a config, and joins it to its run.
func Prepare(t testing.TB, db *store.DB, yaml string) *bench.Bench {
	t.Helper()
	c, err := config.Read(WriteConfig(t, yaml), "")
	Check(t, err)
	program, err := play.Compile(stairs(t))
	Check(t, err)
	q, err := bench.NewQuest("stairs", c.Quests[0], program)
	Check(t, err)
	b, err := bench.Prepare(t.Context(), db, c, []bench.Quest{q}, false)
	Check(t, err)
	return b
}

// Play plays such a config as far as it goes.
func Play(t testing.TB, db *store.DB, yaml string) (*bench.Bench, []bench.Result) {
	t.Helper()
	b := Prepare(t, db, yaml)
	Check(t, b.Play(t.Context(), progress.Derive, Silent()))
	results, err := b.Results(t.Context())
	Check(t, err)
	return b, results
}

// Silent is a watcher that does nothing.
func Silent() bench.Watcher {
	return bench.Watcher{Note: func(string, ...any) {}, Tally: func(store.Tally) {}, Finished: func(bench.Task, bench.Result) {}}
}

// Check ends a test on an error.
func Check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
