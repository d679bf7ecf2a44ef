package cli

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"
)

func filesUnder(t *testing.T, dir string) map[string]string {
	t.Helper()
	files, tree := map[string]string{}, os.DirFS(dir)
	err := fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			var data []byte
			data, err = fs.ReadFile(tree, name)
			files[name] = string(data)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// aimedKills are fewer by default, since each of them falls in the work.
func aimedKills() int {
	if os.Getenv("FABULA_TEST_KILLS") == "" {
		return 2
	}
	return kills()
}

// waitFor polls, so that a kill falls in the work and not in the start of the process.
func waitFor(t *testing.T, happened func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !happened(); time.Sleep(100 * time.Microsecond) {
		if time.Now().After(deadline) {
			t.Fatal("the process did not begin its work")
		}
	}
}

func TestAKilledMigrationLosesNothingAndCanBeRunAgain(t *testing.T) {
	t.Parallel()
	const stories = 40
	dir, before, want := t.TempDir(), fstest.MapFS{}, map[string]string{}
	moves := map[string]string{}
	add := func(from, to, name, content string) {
		before[path.Join(from, name)], want[path.Join(to, name)] = &fstest.MapFile{Data: []byte(content)}, content
		moves[filepath.Join(dir, from)] = filepath.Join(dir, to)
	}
	add("old-stories/tale00", "old-stories/tale00", "notes.txt", "here first")
	for n := range stories {
		from, to, key := fmt.Sprintf("stories/tale%02d", n), fmt.Sprintf("old-stories/tale%02d", n), "stateChanges"
		if n == 0 {
			to += "-2"
		} else if n%4 == 3 {
			to, key = from, "activeStateChanges"
		}
		add(from, to, "page_1.json", fmt.Sprintf(`{"narrativeText":%q,%q:{}}`, strings.Repeat(from, 1000), key))
		add(from, to, "art/cover.txt", from)
	}
	if err := os.CopyFS(dir, before); err != nil {
		t.Fatal(err)
	}

	random, cutShort := rand.New(rand.NewPCG(11, 12)), 0
	exists := func(name string) bool { _, err := os.Stat(filepath.Join(dir, name)); return err == nil }
	for range aimedKills() {
		migrating := process(t, "", "migrate", dir)
		if err := migrating.Start(); err != nil {
			t.Fatal(err)
		}
		mark := fmt.Sprintf("stories/tale%02d", 4*random.IntN(stories/8))
		waitFor(t, func() bool { return !exists(mark) })
		_ = migrating.Process.Kill() // it may have finished
		_ = migrating.Wait()
		if exists(fmt.Sprintf("stories/tale%02d", stories-2)) {
			cutShort++
		}

		if output, err := process(t, "", "migrate", dir).CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
		if diff := cmp.Diff(want, filesUnder(t, dir)); diff != "" {
			t.Fatalf("after a second run (-want +got):\n%.2000s", diff)
		}
		for from, to := range moves {
			if from == to {
				continue
			}
			if err := os.Rename(to, from); err != nil {
				t.Fatal(err)
			}
		}
	}
	t.Logf("%d of %d kills fell between the first move and the last", cutShort, aimedKills())
}
