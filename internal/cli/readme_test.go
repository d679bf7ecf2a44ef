package cli

import (
	"bufio"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/fabula-engine/fabula/internal/store/storetest"
)

func TestTheCommandsInTheReadmeWork(t *testing.T) {
	t.Parallel()
	readme, err := os.ReadFile("../../README.md")
	if err != nil {
		t.Fatal(err)
	}
	ran := 0
	for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(string(readme), -1) {
		for line := range strings.Lines(block[1]) {
			line, _, _ = strings.Cut(strings.Replace(line, "go run ./cmd/fabula", "fabula", 1), " #")
			shell := exec.CommandContext(t.Context(), "sh", "-c", line)
			shell.Dir, shell.Stdin = "../..", strings.NewReader(strings.Repeat("1\n", 50))
			shell.Env = append(testEnvironment(), "FABULA_DB="+storetest.SQLite(t), "XDG_CACHE_HOME="+t.TempDir())
			if ran++; strings.HasPrefix(line, "fabula serve") {
				requireServing(t, shell)
			} else if output, err := shell.Output(); err != nil || len(output) == 0 {
				t.Errorf("%s: %v, and it printed %q", line, err, output)
			}
		}
	}
	if ran < 2 {
		t.Errorf("the README has %d commands", ran)
	}
}

// requireServing starts the server on a free port, and asks for the app at the address that it prints.
func requireServing(t *testing.T, shell *exec.Cmd) {
	shell.Args[2] = "exec " + shell.Args[2] + " --addr 127.0.0.1:0 2>&1"
	output, err := shell.StdoutPipe()
	if err == nil {
		err = shell.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _, _ = shell.Process.Kill(), shell.Wait() }()
	first, _ := bufio.NewReader(output).ReadString('\n')
	response, err := http.Get(regexp.MustCompile(`http://127\.0\.0\.1:\d+`).FindString(first))
	if err != nil {
		t.Fatalf("it printed %q: %v", first, err)
	}
	if response.Body.Close(); response.StatusCode != http.StatusOK {
		t.Errorf("the app gave %s", response.Status)
	}
}
