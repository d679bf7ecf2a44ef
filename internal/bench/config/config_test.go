package config

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"
)

// read reads a config that lies beside these empty files.
func read(t *testing.T, yaml string, files ...string) (Config, error) {
	t.Helper()
	dir := t.TempDir()
	for _, file := range files {
		path := filepath.Join(dir, file)
		if os.MkdirAll(filepath.Dir(path), 0o700) != nil || os.WriteFile(path, nil, 0o600) != nil {
			t.Fatal("cannot write", path)
		}
	}
	path := filepath.Join(dir, "trial.yaml")
	if err := os.WriteFile(path, []byte(yaml), 0o600); err != nil {
		t.Fatal(err)
	}
	c, err := Read(path, "")
	for i := range c.Quests {
		c.Quests[i] = filepath.ToSlash(strings.TrimPrefix(c.Quests[i], dir+string(filepath.Separator)))
	}
	return c, err
}

const sample = `name: pilot
quests:
  - demo
agents:
  - model: random_choice
    harness: random_choice
    skip_single: true
  - &mini
    model: gpt-5-mini
    harness: memo_compact
    temperature: 0.4
    runs: 3
  - <<: *mini
    temperature: 0
debug: false
quest_timeout: 600
max_workers: 2
output_dir: results/benchmarks
`

func TestAConfigOfTheOtherBenchmarkIsReadHoweverItWasSaved(t *testing.T) {
	want := Config{
		Name: "pilot", Quests: []string{Demo}, Seeds: []string{"1", "2", "3"},
		MaxSteps: 300, Timeout: 10 * time.Minute, Parallel: 2, OutputDir: "results/benchmarks",
		Agents: []Agent{
			{Name: "random", Model: Random, Runs: 1},
			{Name: "gpt-5-mini (memo_compact) t=0.4", Model: "openai:gpt-5-mini", Harness: "memo_compact", Temperature: new(0.4), Runs: 3},
			{Name: "gpt-5-mini (memo_compact) t=0", Model: "openai:gpt-5-mini", Harness: "memo_compact", Temperature: new(0.0), Runs: 3},
		},
		Warnings: []string{"these keys mean nothing to fabula, and are ignored: agents.skip_single, debug"},
	}
	for _, changes := range [][]string{
		{},
		{"name:", "\ufeffname:", "\n", "\r\n"},
		{"name:", "---\nName:", "max_workers", "Max-Workers", "memo_compact", "Memo-Compact", "demo", "DEMO", "gpt-5", "GPT-5"},
		{"600", "10m", "runs: 3", `runs: "3"`, "0.4", "'0.40'", "\n  - demo", " demo", "benchmarks\n", "benchmarks\nbudget:\n---\n"},
	} {
		if got, err := read(t, strings.NewReplacer(changes...).Replace(sample)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("with %q: got %+v, %v", changes, got, err)
		}
	}
}

func TestRunsAreTheFirstSeeds(t *testing.T) {
	c, err := read(t, "quests: demo\nseeds: [007, b, 1.50]\nagents: [{model: random, runs: 2}, solver]")
	if err != nil || !reflect.DeepEqual(c.Seeds, []string{"007", "b", "1.50"}) || c.Agents[0].Runs != 2 || c.Agents[1].Runs != 3 {
		t.Errorf("got %+v, %v", c, err)
	}
}

func TestQuestsAreFilesFoldersAndPatternsEachOnce(t *testing.T) {
	c, err := read(t, `{agents: random, quests: ['sr\b.QMM', sr, '**/Boat.qm', odd.bin]}`,
		"sr/a.qm", "sr/b.QMM", "sr/deep/c.qm.gz", "sr/notes.txt", "sr/._a.qm", "x/y/Boat.qm", "odd.bin")
	if want := []string{"sr/b.QMM", "sr/a.qm", "sr/deep/c.qm.gz", "x/y/Boat.qm", "odd.bin"}; err != nil || !reflect.DeepEqual(c.Quests, want) {
		t.Errorf("got %q, %v", c.Quests, err)
	}
}

func TestBudgetsAreDollarsOrTokens(t *testing.T) {
	for text, want := range map[string]Budget{"2.5": {Dollars: 2.5}, "$3": {Dollars: 3}, "1 USD": {Dollars: 1}, "5e5 tokens": {Tokens: 500_000}} {
		if c, err := read(t, "quests: demo\nagents: random\nbudget: "+text); err != nil || c.Budget != want {
			t.Errorf("%s: got %+v, %v", text, c.Budget, err)
		}
	}
}

func TestABadConfigIsRefusedWithTheCause(t *testing.T) {
	const good = "quests: demo\nagents:\n- model: gpt-5\n"
	for yaml, want := range map[string]string{
		"":                                     "the file is empty",
		"- demo":                               "line 1: expected keys",
		"quests:\n\t- demo":                    "look for a tab",
		"agents: random":                       "names no quests",
		"quests: demo":                         "names no agents",
		"quests: [gone.qm]":                    `line 1: there is no quest file or folder "gone.qm"`,
		"quests: demo\nagents: [{runs: 1}]":    "line 2: an agent needs a model or a command",
		"quests: demo\nagents: [llama]":        `whose model is "llama"?`,
		good + "  temperature: 0,4":            `line 4: temperature: "0,4" must be a number`,
		good + "  temperature: .nan":           "must be a number",
		good + "  runs: 0":                     "line 4: runs:",
		good + "  runs: 3\nseeds: [a]":         "3 runs, but there are only 1 seeds",
		good + "  harness: backtracking":       "use one of minimal, reasoning_recent",
		good + "  base_url: http://u:p@a.test": "no password",
		good + "  env: [FABULA_DB]":            "env cannot pass FABULA_DB",
		good + "  command: a 'b":               "a quote is left open",
		good + "seeds: [a, a]":                 `"a" is listed twice`,
		good + "budget: 0":                     "line 4: budget:",
		good + "budget: 1,500":                 "line 4: budget:",
		good + "quest_timeout: -1":             "line 4: quest_timeout:",
		good + "date: 01/02/2026":              "YYYY-MM-DD",
		good + "Quests: demo":                  "given twice",
		good + "quests: demo":                  "already defined",
		good + "---\nname: b":                  "a second YAML document",
		good + "- random\nseeds: 100000":       "200000 episodes, and the limit is 100000",
		good + strings.Repeat("#", 1<<20):      "over the limit",
	} {
		if _, err := read(t, yaml); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80q: got %v, want %q", yaml, err, want)
		}
	}
}
