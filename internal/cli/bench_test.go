package cli

import (
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/fabula-engine/fabula/internal/bench/benchtest"
)

// TestBenchScript is apart from the other transcripts, since it needs a quest that is quick to solve.
func TestBenchScript(t *testing.T) {
	t.Parallel()
	testscript.Run(t, testscript.Params{
		Files:               []string{"testdata/bench.txtar"},
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			benchtest.WriteQuest(t, env.WorkDir)
			env.Setenv("FABULA_DB", filepath.Join(env.WorkDir, "fabula.db"))
			env.Setenv("XDG_CACHE_HOME", env.WorkDir)
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status},
	})
}
