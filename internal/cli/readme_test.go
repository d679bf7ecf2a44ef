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

// requireServing runs the server on a free port, and asks for the app.
func requireServing(t *testing.T, shell *exec.Cmd) {
	shell.Args[2] = "exec " + shell.Args[2] + " --addr 127.0.0.1:0"
	response, err := http.Get(startServing(t, shell))
	if err != nil {
		t.Fatal(err)
	}
	if response.Body.Close(); response.StatusCode != http.StatusOK {
		t.Errorf("the app gave %s", response.Status)
	}
}

// startServing runs a server until the test ends, and returns the address that it prints.
func startServing(t *testing.T, server *exec.Cmd) string {
	t.Helper()
	output, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = server.Process.Kill(), server.Wait() })
	first, _ := bufio.NewReader(output).ReadString('\n')
	address := regexp.MustCompile(`http://127\.0\.0\.1:\d+`).FindString(first)
	if address == "" {
		t.Fatalf("it printed %q", first)
	}
	return address
}
