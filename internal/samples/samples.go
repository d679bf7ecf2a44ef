// Package samples finds the quests and reference results that tests read in place. They belong to
// others and are not part of the repository, so a test that needs them skips where they are absent.
package samples

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/fabula-engine/fabula/quest"
)

// Files returns the files that match a pattern under $FABULA_SAMPLES, or by default under
// ../shared/data from the repository's root.
func Files(t testing.TB, pattern string) []string {
	t.Helper()
	folder := os.Getenv("FABULA_SAMPLES")
	if folder == "" {
		_, thisFile, _, _ := runtime.Caller(0)
		folder = filepath.Join(filepath.Dir(thisFile), "../../../shared/data")
	}
	files, _ := filepath.Glob(filepath.Join(folder, pattern))
	if len(files) == 0 {
		t.Skipf("no %s in %s", pattern, folder)
	}
	return files
}

// Quest reads a quest file.
func Quest(t testing.TB, path string) *quest.Quest {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	q, err := quest.Read(file)
	if err != nil {
		t.Fatalf("%s: %v", path, err)
	}
	return q
}
