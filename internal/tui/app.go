package tui

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"sync"

	"charm.land/bubbles/v2/spinner"
	"charm.land/bubbles/v2/textinput"
	"charm.land/bubbles/v2/viewport"
	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"github.com/fabula-engine/fabula/internal/story"
)

// Play runs the full-screen app until the player leaves it.
func Play(ctx context.Context, setup Setup) error {
	ctx, cancel := context.WithCancel(ctx)
	app := newApp(ctx, &setup)
	defer app.working.Wait() // so that what a cancelled page cost is recorded
	defer cancel()
	options := []tea.ProgramOption{tea.WithContext(ctx)}
	if os.Getenv("NO_COLOR") != "" {
		options = append(options, tea.WithColorProfile(colorprofile.ASCII))
	}
	if _, err := tea.NewProgram(app, options...).Run(); err != nil && ctx.Err() == nil {
		return err
	}
	return app.fatal
}

// app is the Bubble Tea model.
type app struct {
	ctx     context.Context
	setup   *Setup
	working sync.WaitGroup
	fatal   error

	at     spot // nil until the first one is open
	shown  view
	cursor int

	job     *job
	failed  *job
	failure string
	// typing is the verb that the line being typed is for, or 0.
	typing verb

	width, height int
	panelOpen     bool
	body          viewport.Model
	input         textinput.Model
	spinner       spinner.Model
}

// A job is an order being carried out.
type job struct {
	run     func(context.Context, func(story.Event)) (spot, error)
	action  string
	cancel  context.CancelFunc
	updates chan tea.Msg

	stage   story.Stage
	retried string
	draft   string
}

type outcome struct {
	next spot
	err  error
}

func newApp(ctx context.Context, setup *Setup) *app {
	input := textinput.New()
	input.CharLimit, input.Prompt = story.MaxLineLength, "› "
	input.SetStyles(textinput.Styles{Cursor: textinput.CursorStyle{Blink: false}})
	return &app{
		ctx: ctx, setup: setup, width: 80, height: 24,
		body: viewport.New(), input: input, spinner: spinner.New(spinner.WithSpinner(spinner.MiniDot)),
	}
}

func (a *app) Init() tea.Cmd { return a.start(&job{run: a.setup.open}) }

func (a *app) Update(message tea.Msg) (tea.Model, tea.Cmd) {
	var command tea.Cmd
	switch message := message.(type) {
	case tea.WindowSizeMsg:
		a.width, a.height = message.Width, message.Height
	case tea.KeyPressMsg:
		command = a.press(message)
	case story.Event:
		a.job.note(message)
		command = a.job.next
	case outcome:
		command = a.finish(message)
	case spinner.TickMsg:
		if a.job != nil {
			a.spinner, command = a.spinner.Update(message)
		}
		return a, command
	default:
		a.input, command = a.input.Update(message)
	}
	a.layOut()
	return a, command
}

func (a *app) give(order order) tea.Cmd {
	at, action := a.at, ""
	switch {
	case order.verb == regenerate:
		action = a.shown.action
	case order.verb == say && a.shown.question == "":
		action = order.text
	case order.verb == choose && order.index < len(a.shown.choices):
		action = plainText(a.shown.choices[order.index].text)
	}
	return a.start(&job{action: action, run: func(ctx context.Context, watch func(story.Event)) (spot, error) {
		return a.setup.carryOut(ctx, at, order, watch)
	}})
}

func (a *app) start(order *job) tea.Cmd {
	ctx, cancel := context.WithCancel(a.ctx)
	started := &job{run: order.run, action: order.action, cancel: cancel, updates: make(chan tea.Msg)}
	a.job, a.failed, a.failure = started, nil, ""
	a.stopTyping()
	send := func(message tea.Msg) {
		select {
		case started.updates <- message:
		case <-a.ctx.Done():
		}
	}
	a.working.Go(func() {
		defer cancel()
		next, err := started.run(ctx, func(event story.Event) { send(event) })
		send(outcome{next, err})
	})
	return tea.Batch(started.next, a.spinner.Tick)
}

func (j *job) next() tea.Msg { return <-j.updates }

func (j *job) note(event story.Event) {
	j.stage, j.draft = event.Stage, j.draft+event.Text
	if event.Stage == story.StageRefused {
		j.draft, j.retried = "", story.Explain(event.Diagnostics[0].Code)
	}
}

func (a *app) finish(result outcome) tea.Cmd {
	ended := a.job
	a.job = nil
	refused := errors.As(result.err, new(*story.RefusedError))
	switch {
	case result.err == nil:
		a.at, a.shown, a.panelOpen = result.next, result.next.view(), false
		a.cursor = a.shown.cursor
		a.body.GotoTop()
		a.body.SetXOffset(0)
	case a.at == nil && !refused:
		a.fatal = result.err
		return tea.Quit
	case errors.Is(result.err, context.Canceled):
	case isMistake(result.err):
		a.failure = explain(result.err)
	default:
		a.failure, a.failed = explain(result.err), ended
	}
	if a.shown.question != "" && a.failed == nil {
		return a.startTyping(say)
	}
	return nil
}

func (a *app) startTyping(purpose verb) tea.Cmd {
	if !slices.Contains(a.shown.verbs, purpose) {
		return nil
	}
	a.typing = purpose
	return a.input.Focus()
}

func (a *app) stopTyping() {
	a.typing = 0
	a.input.Reset()
	a.input.Blur()
}

func (a *app) press(key tea.KeyPressMsg) tea.Cmd {
	name := key.String()
	switch {
	case name == "ctrl+c" || name == "q" && a.typing == 0:
		return tea.Quit
	case a.typing != 0:
		return a.pressTyping(key)
	case a.scroll(name):
		return nil
	case a.job != nil:
		if name == "esc" {
			a.job.cancel()
		}
		return nil
	case a.failed != nil && name == "enter":
		return a.start(a.failed)
	case a.at == nil:
		return nil
	case a.failure != "":
		a.failed, a.failure = nil, ""
		if a.shown.question != "" {
			return a.startTyping(say)
		} else if name == "esc" {
			return nil
		}
	}
	return a.pressReading(name)
}

func (a *app) pressReading(name string) tea.Cmd {
	open := a.shown.openChoices()
	verbs := map[string]verb{"b": back, "u": back, "backspace": back, "r": regenerate, "R": restart}
	switch name {
	case "up", "k":
		a.cursor = (a.cursor + open - 1) % max(open, 1)
	case "down", "j":
		a.cursor = (a.cursor + 1) % max(open, 1)
	case "enter":
		if open == 0 {
			return a.startTyping(say)
		}
		return a.give(order{verb: choose, index: a.cursor})
	case "1", "2", "3", "4", "5", "6", "7", "8", "9":
		if index := int(name[0] - '1'); index < open {
			return a.give(order{verb: choose, index: index})
		}
	case "a", "/":
		return a.startTyping(say)
	case "n":
		return a.startTyping(regenerate)
	case "l", "esc":
		return a.give(order{verb: toLibrary})
	default:
		if slices.Contains(a.shown.verbs, verbs[name]) {
			return a.give(order{verb: verbs[name]})
		}
	}
	return nil
}

func (a *app) pressTyping(key tea.KeyPressMsg) tea.Cmd {
	text := strings.TrimSpace(a.input.Value())
	switch name := key.String(); {
	case name == "enter" && (text != "" || a.shown.question != ""):
		return a.give(order{verb: a.typing, text: text})
	case name == "esc" && a.shown.question != "":
		return a.give(order{verb: toLibrary})
	case name == "esc" || name == "enter":
		a.stopTyping()
		return nil
	}
	var command tea.Cmd
	a.input, command = a.input.Update(key)
	return command
}

// scroll says whether the key was one that only changes what is in sight.
func (a *app) scroll(name string) bool {
	const columns = 8
	switch name {
	case "space", "pgdown":
		a.body.ScrollDown(max(a.body.Height()-2, 1))
	case "pgup", "shift+space":
		a.body.ScrollUp(max(a.body.Height()-2, 1))
	case "left":
		a.body.ScrollLeft(columns)
	case "right":
		a.body.ScrollRight(columns)
	case "tab":
		a.panelOpen = !a.panelOpen && len(a.shown.panel) > 0
		a.body.GotoTop()
	case "esc":
		wasOpen := a.panelOpen
		a.panelOpen = false
		return wasOpen
	default:
		return false
	}
	return true
}
