package cli

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/fabula-engine/fabula/internal/questyaml"
	"github.com/fabula-engine/fabula/quest"
)

// TestSolvingScripts runs the transcripts that need quests of their own.
func TestSolvingScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/solving",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("XDG_CACHE_HOME", filepath.Join(env.WorkDir, "cache"))
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status, "buildquest": buildQuest},
	})
}

// buildquest NAME.yaml... writes NAME.qmm for each.
func buildQuest(ts *testscript.TestScript, _ bool, args []string) {
	for _, source := range args {
		q, err := questyaml.Parse(ts.ReadFile(source))
		ts.Check(err)
		var file bytes.Buffer
		ts.Check(quest.Write(&file, q))
		ts.Check(os.WriteFile(ts.MkAbs(strings.TrimSuffix(source, ".yaml")+".qmm"), file.Bytes(), 0o600))
	}
}
