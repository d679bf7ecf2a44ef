package cli

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/fabula-engine/fabula/internal/bench/benchtest"
)

// TestBenchScript is apart from the other transcripts, since it needs a quest that is quick to solve.
func TestBenchScript(t *testing.T) {
	t.Parallel()
	params := scriptParams("", func(env *testscript.Env) error {
		benchtest.WriteQuest(t, env.WorkDir)
		return nil
	})
	params.Files = []string{"testdata/bench.txtar"}
	testscript.Run(t, params)
}
