//go:build unix

package cli

import (
	"bufio"
	"bytes"
	"database/sql"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/fabula-engine/fabula/internal/bench"
	"github.com/fabula-engine/fabula/internal/bench/benchtest"
	"github.com/fabula-engine/fabula/internal/bench/report"
	"github.com/fabula-engine/fabula/internal/llm/llmtest"
	"github.com/fabula-engine/fabula/internal/store/storetest"
)

// A fleet is fabula processes on one database, each in an empty folder of its own.
type fleet struct {
	testing.TB
	database string
}

func (f fleet) command(args ...string) *exec.Cmd {
	process := exec.CommandContext(f.Context(), "fabula", args...)
	process.Dir = f.TempDir()
	process.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + process.Dir, "FABULA_DB=" + f.database, "GORACE=atexit_sleep_ms=0"}
	return process
}

// start returns a process, and its first line, once it has written that.
func (f fleet) start(args ...string) (*exec.Cmd, string) {
	process := f.command(args...)
	output, err := process.StdoutPipe()
	process.Stderr = process.Stdout
	benchtest.Check(f, err)
	benchtest.Check(f, process.Start())
	lines := bufio.NewReader(output)
	f.Cleanup(func() { // the test's end has killed it
		if rest, _ := io.ReadAll(lines); f.Failed() {
			f.Logf("fabula %s:\n%s", args[0], rest)
		}
		_ = process.Wait()
	})
	line, err := lines.ReadString('\n')
	benchtest.Check(f, err)
	return process, strings.TrimSpace(line)
}

func (f fleet) worker(model *llmtest.Server) *exec.Cmd {
	process, line := f.start("worker", "--parallel", "1", "--base-url", model.URL)
	if !strings.HasPrefix(line, "Waiting for episodes") {
		f.Fatal(line)
	}
	return process
}

func modelConfig(t testing.TB, model *llmtest.Server, episodes, parallel int) string {
	return benchtest.WriteConfig(t, fmt.Sprintf("seeds: %d\nmax_workers: %d\nagents: [{model: m, base_url: '%s'}]", episodes, parallel, model.URL))
}

// bench starts a run. The function that it returns waits, and checks that every episode is whole.
func (f fleet) bench(config string, episodes int) (wait func()) {
	var stdout, stderr bytes.Buffer
	process := f.command("bench", config, "--json")
	process.Stdout, process.Stderr = &stdout, &stderr
	benchtest.Check(f, process.Start())
	return func() {
		f.Helper()
		var r report.Report
		if err := process.Wait(); err != nil || json.Unmarshal(stdout.Bytes(), &r) != nil || len(r.Episodes) != episodes {
			f.Fatalf("%v: %s%s", err, &stderr, &stdout)
		}
		for _, e := range r.Episodes {
			if e.Outcome != bench.Won || e.Usage.Calls != benchtest.Decisions || len(e.Choices) != e.Steps || e.ReplayFault != "" {
				f.Errorf("episode %d is not one whole win: %+v", e.Number, e)
			}
		}
	}
}

// stallingModel wins the quest. It keeps one call, in the middle of an episode, until resume is called.
func stallingModel(t *testing.T) (model *llmtest.Server, stalled <-chan struct{}, resume func()) {
	reached, resumed := make(chan struct{}), make(chan struct{})
	var calls atomic.Int32
	model = llmtest.New(t, func(llmtest.Request) llmtest.Reply {
		if calls.Add(1) == benchtest.Decisions+3 {
			close(reached)
			<-resumed
		}
		return llmtest.Reply{Text: "1"}
	})
	resume = sync.OnceFunc(func() { close(resumed) })
	t.Cleanup(resume)
	return model, reached, resume
}

func expectCalls(t testing.TB, model *llmtest.Server, episodes, cut int) {
	t.Helper()
	if got, want := len(model.Requests()), episodes*benchtest.Decisions+cut; got != want {
		t.Errorf("the model was called %d times, want %d", got, want)
	}
}

func TestAWorkerThatEndsMidEpisodeLosesAndDoublesNothing(t *testing.T) {
	t.Parallel()
	for _, signal := range []syscall.Signal{syscall.SIGKILL, syscall.SIGTERM} {
		t.Run(signal.String(), func(t *testing.T) {
			t.Parallel()
			f := fleet{t, storetest.Postgres(t)}
			model, stalled, _ := stallingModel(t)
			doomed, wait := f.worker(model), f.bench(modelConfig(t, model, 4, 0), 4)
			<-stalled
			benchtest.Check(t, doomed.Process.Signal(signal))
			f.worker(model)
			wait()
			expectCalls(t, model, 4, 1)
		})
	}
}

func TestAKilledRunGoesOnWithoutPayingTwice(t *testing.T) {
	t.Parallel()
	f := fleet{t, storetest.SQLite(t)}
	model, stalled, _ := stallingModel(t)
	config := modelConfig(t, model, 3, 1)
	doomed, _ := f.start("bench", config)
	<-stalled
	benchtest.Check(t, doomed.Process.Kill())
	f.bench(config, 3)()
	expectCalls(t, model, 3, 1)
}

func TestADatabaseThatCrashesMidRunLosesAndDoublesNothing(t *testing.T) {
	t.Parallel()
	server := newPrivatePostgres(t)
	f := fleet{t, server.url}
	model, stalled, resume := stallingModel(t)
	f.worker(model)
	wait := f.bench(modelConfig(t, model, 4, 0), 4)
	<-stalled
	server.crash()
	resume() // so that a paid step is in hand while the server is away
	time.Sleep(time.Second)
	server.start()
	wait()
	expectCalls(t, model, 4, 0)
}

func TestTwoServersAskedForOneChoiceGiveOnePage(t *testing.T) {
	t.Parallel()
	f := fleet{t, storetest.Postgres(t)}
	var first struct{ StoryID string }
	created, err := f.command("new", "--character", "A ferryman", "--json").Output()
	benchtest.Check(t, err)
	benchtest.Check(t, json.Unmarshal(created, &first))

	// Neither can commit until both have written a page.
	db, err := sql.Open("pgx", f.database)
	benchtest.Check(t, err)
	defer db.Close()
	gate, err := db.BeginTx(t.Context(), nil)
	benchtest.Check(t, err)
	_, err = gate.Exec("LOCK TABLE stories IN EXCLUSIVE MODE")
	benchtest.Check(t, err)
	answers := make(chan string, 2)
	for range 2 {
		_, line := f.start("serve", "--addr", "127.0.0.1:0")
		go func() {
			url := strings.TrimPrefix(line, "Serving on ") + "/api/v1/stories/" + first.StoryID + "/pages/1/choices"
			response, err := http.Post(url, "application/json", strings.NewReader(`{"index":0}`))
			if err != nil {
				answers <- err.Error()
				return
			}
			defer response.Body.Close()
			body, _ := io.ReadAll(response.Body) // a short one fails below
			answers <- string(body)
		}()
	}
	for waiting := 0; waiting < 2 && len(answers) == 0; time.Sleep(20 * time.Millisecond) {
		benchtest.Check(t, db.QueryRow("SELECT COUNT(*) FROM pg_locks WHERE NOT granted AND relation = 'stories'::regclass").Scan(&waiting))
	}
	benchtest.Check(t, gate.Commit())

	var pages [2]struct {
		ID            int
		NarrativeText string
	}
	for i := range pages {
		if answer := <-answers; json.Unmarshal([]byte(answer), &pages[i]) != nil || pages[i].ID != 2 {
			t.Fatalf("the answer is not page 2: %s", answer)
		}
	}
	var stored int
	benchtest.Check(t, db.QueryRow("SELECT COUNT(*) FROM pages").Scan(&stored))
	if pages[0] != pages[1] || stored != 2 {
		t.Errorf("%d pages are stored, and the answers are %+v", stored, pages)
	}
}

// BenchmarkFourWorkers times a whole `fabula bench` with one worker, then with four, against a slow model.
func BenchmarkFourWorkers(b *testing.B) {
	const episodes, delay = 48, 250 * time.Millisecond
	timeWith := func(workers int) float64 {
		model := llmtest.New(b, func(llmtest.Request) llmtest.Reply {
			time.Sleep(delay)
			return llmtest.Reply{Text: "1"}
		})
		f := fleet{b, storetest.Postgres(b)}
		for range workers {
			worker := f.worker(model)
			defer func() { benchtest.Check(b, worker.Process.Kill()) }()
		}
		began := time.Now()
		f.bench(modelConfig(b, model, episodes, 0), episodes)()
		expectCalls(b, model, episodes, 0)
		return time.Since(began).Seconds()
	}
	for b.Loop() {
		one, four := timeWith(1), timeWith(4)
		b.ReportMetric(one, "s-one")
		b.ReportMetric(four, "s-four")
		b.ReportMetric(one/four, "times-as-fast")
	}
}
