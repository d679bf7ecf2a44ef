//go:build unix

package cli

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestAReadOnlyDatabaseCanBeReadAndCostsNoModelCall(t *testing.T) {
	t.Parallel()
	model := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the model was called") }))
	defer model.Close()
	for _, folderMode := range []os.FileMode{0o555, 0o777} {
		folder, err := os.MkdirTemp("", "fabula") // another user could not enter t.TempDir
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _, _ = os.Chmod(folder, 0o700), os.RemoveAll(folder) })
		location, binary := filepath.Join(folder, "fabula.db"), filepath.Join(folder, "fabula")
		making := process(t, location, "new", "--character", "A knight", "--json")
		id := pageFrom(t, making).StoryID
		if err := errors.Join(os.Link(making.Path, binary), os.Chmod(location, 0o444), os.Chmod(folder, folderMode)); err != nil {
			t.Fatal(err)
		}
		unprivileged := func(args ...string) *exec.Cmd {
			cmd := process(t, location, args...)
			if os.Geteuid() == 0 { // root may write anything
				cmd.Path, cmd.Dir = binary, folder
				cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
			}
			return cmd
		}

		if page := pageFrom(t, unprivileged("show", id, "--json")); page.ID != 1 {
			t.Errorf("got page %d", page.ID)
		}
		output, err := unprivileged("choose", id, "1", "0", "--model", "openai:any", "--base-url", model.URL).CombinedOutput()
		if err == nil || !strings.Contains(string(output), location+": it is read-only") {
			t.Errorf("got %v:\n%s", err, output)
		}
		if files, _ := os.ReadDir(folder); len(files) != 2 {
			t.Errorf("reading left files behind: %v", files)
		}
		requireCleanAudit(t, location, id)
	}
}
