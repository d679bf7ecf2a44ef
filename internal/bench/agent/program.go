package agent

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/fabula-engine/fabula/game"
	"github.com/fabula-engine/fabula/internal/llm"
	"github.com/fabula-engine/fabula/internal/plain"
)

const (
	maxLineBytes   = 1 << 20
	maxStderrBytes = 1000
	// exitGrace is how long a program may take to exit once its input has ended.
	exitGrace = 2 * time.Second
	// An answer that is left over is awaited for twice the program's slowest, within these bounds.
	leastWait, mostWait = 250 * time.Millisecond, 30 * time.Second
)

// A Program is an outside program that plays one episode, in lines of JSON on its standard I/O.
type Program struct {
	process *exec.Cmd
	home    string
	input   io.WriteCloser
	output  *os.File
	lines   *bufio.Scanner
	stderr  tail
	exited  chan struct{}

	askedAgain bool
	slowest    time.Duration // of its answers
}

// MayPass reports whether a program may be given an environment variable. Fabula's own and
// PostgreSQL's lead to the database, which holds the seeds.
func MayPass(variable string) bool {
	variable = strings.ToUpper(variable)
	return !strings.HasPrefix(variable, "FABULA_") && !strings.HasPrefix(variable, "PG")
}

// StartProgram starts a command in a folder. Of the environment it gets only what any program needs
// and the variables named. Its home is a new, empty folder, since the default database is in the user's.
func StartProgram(command []string, dir string, variables []string) (*Program, error) {
	home, err := os.MkdirTemp("", "fabula-agent-")
	if err != nil {
		return nil, err
	}
	p := &Program{process: exec.Command(command[0], command[1:]...), home: home, exited: make(chan struct{})}
	p.process.Dir, p.process.Stderr, p.process.WaitDelay = dir, &p.stderr, exitGrace
	p.process.Env = []string{"HOME=" + home, "USERPROFILE=" + home, "PYTHONUNBUFFERED=1", "PYTHONUTF8=1"}
	for _, name := range slices.Concat([]string{"PATH", "LANG", "LC_ALL", "TMPDIR", "TEMP", "TMP", "SYSTEMROOT", "PATHEXT"}, variables) {
		if value, set := os.LookupEnv(name); set && MayPass(name) {
			p.process.Env = append(p.process.Env, name+"="+value)
		}
	}
	ownGroup(p.process)
	if err := p.start(); err != nil {
		return nil, errors.Join(fmt.Errorf("the program did not start: %w", err), os.Remove(home))
	}
	return p, nil
}

func (p *Program) start() (err error) {
	// Unlike exec's own pipe, this one can still be read after the program has exited.
	var theirs *os.File
	if p.output, theirs, err = os.Pipe(); err != nil {
		return err
	}
	defer theirs.Close()
	p.process.Stdout = theirs
	if p.input, err = p.process.StdinPipe(); err == nil {
		err = p.process.Start()
	}
	if err != nil {
		return errors.Join(err, p.output.Close())
	}
	p.lines = bufio.NewScanner(p.output)
	p.lines.Buffer(nil, maxLineBytes)
	go func() {
		_ = p.process.Wait() // ProcessState says how it ended
		close(p.exited)
	}()
	return nil
}

// A message is a line to the program. Its ids are places on the screen, not the quest's own.
type message struct {
	Step          int           `json:"step"`
	Text          string        `json:"text"`
	Panel         []string      `json:"panel"`
	Choices       []game.Choice `json:"choices"`
	LockedChoices []string      `json:"lockedChoices"`
	GameEnded     bool          `json:"gameEnded"`
	Status        game.Status   `json:"status"`
	Error         string        `json:"error,omitempty"`
}

func newMessage(step int, screen Screen, status game.Status) message {
	choices := make([]game.Choice, len(screen.Choices))
	for i, text := range screen.Choices {
		choices[i] = game.Choice{ID: strconv.Itoa(i + 1), Text: text}
	}
	return message{step, screen.Text, screen.Panel, choices, screen.Locked, status != game.Running, status, ""}
}

// Decide implements [Agent]. If ctx ends first, the program is killed.
func (p *Program) Decide(ctx context.Context, past []Turn, now Screen) (Decision, error) {
	defer context.AfterFunc(ctx, p.kill)()
	var decision Decision
	question := newMessage(len(past)+1, now, game.Running)
	for len(decision.Unreadable) < maxTries {
		began := time.Now()
		line, err := p.ask(question)
		p.slowest = max(p.slowest, time.Since(began))
		if ctx.Err() != nil {
			return decision, context.Cause(ctx)
		} else if err != nil {
			return decision, err
		}
		decision.Usage.Add(reportedUsage(line))
		said, err := readAnswer(line, len(now.Choices), false)
		if err == nil {
			decision.Choice, decision.Reasoning = said.choice, clip(said.reasoning, maxQuoteLength)
			return decision, nil
		}
		decision.Unreadable, question.Error = append(decision.Unreadable, clip(line, maxQuoteLength)), err.Error()
		p.askedAgain = true
	}
	return decision, ErrUnreadable
}

// CheckInStep is an error if the program has an answer left over after the last decision. Then a
// line of its log was taken for an unreadable answer, it answered that screen twice, and every later
// answer went to a screen that it was not meant for.
func (p *Program) CheckInStep(ctx context.Context) error {
	if !p.askedAgain {
		return nil
	}
	leftOver := make(chan bool, 1)
	go func() { // until Close, at the latest
		found := false
		for !found && p.lines.Scan() {
			_, err := readAnswer(p.lines.Text(), math.MaxInt, false)
			found = err == nil
		}
		leftOver <- found
	}()
	select {
	case found := <-leftOver:
		if found {
			return errors.New("the program wrote more lines than it was asked for, so its answers went to the wrong screens: " +
				"write only answers to standard output, and all else to standard error")
		}
	case <-time.After(min(max(2*p.slowest, leastWait), mostWait)):
	case <-ctx.Done():
	}
	return ctx.Err()
}

// ask writes a line, and reads the next one that is not blank.
func (p *Program) ask(question message) (string, error) {
	_ = json.NewEncoder(p.input).Encode(question) // a program that has gone shows in the reading
	for p.lines.Scan() {
		if line := strings.TrimSpace(p.lines.Text()); line != "" {
			return line, nil
		}
	}
	if errors.Is(p.lines.Err(), bufio.ErrTooLong) {
		return "", fmt.Errorf("the program wrote a line of more than %d bytes", maxLineBytes)
	}
	p.stop()
	reason := fmt.Sprintf("the program ended without an answer (%s)", p.process.ProcessState)
	if said := plain.Line(string(p.stderr)); said != "" {
		reason += ": " + said
	}
	return "", errors.New(reason)
}

// reportedUsage is what a program says that its answer cost, if it says.
func reportedUsage(line string) Usage {
	const absurd = 1e9
	var report struct {
		InputTokens, OutputTokens uint32
		Cost                      *float64
	}
	if llm.Decode(line, &report) != nil || report.InputTokens == 0 && report.OutputTokens == 0 && report.Cost == nil {
		return Usage{}
	}
	if report.Cost != nil && (*report.Cost < 0 || *report.Cost > absurd) {
		report.Cost = nil
	}
	return usageOf(llm.Usage{InputTokens: int(report.InputTokens), OutputTokens: int(report.OutputTokens), Cost: report.Cost})
}

// Close shows the program the last screen, if the game reached one, and ends it and its children.
func (p *Program) Close(step int, last Screen, status game.Status) {
	if status != game.Running {
		deaf := time.AfterFunc(exitGrace, p.kill)
		_ = json.NewEncoder(p.input).Encode(newMessage(step, last, status)) // it need not be listening
		deaf.Stop()
	}
	p.stop()
	_ = os.RemoveAll(p.home) // the episode stands, whatever the program left there
}

func (p *Program) stop() {
	_ = p.input.Close()
	select {
	case <-p.exited:
	case <-time.After(exitGrace):
	}
	p.kill()
	<-p.exited
}

// kill also closes the pipes, which a child that left the group could hold open.
func (p *Program) kill() {
	killGroup(p.process.Process)
	_, _ = p.input.Close(), p.output.Close()
}

// A tail keeps the end of what is written to it.
type tail []byte

func (t *tail) Write(text []byte) (int, error) {
	*t = append(*t, text...)
	*t = (*t)[max(0, len(*t)-maxStderrBytes):]
	return len(text), nil
}
