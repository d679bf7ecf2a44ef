package agent

import "testing"

func FuzzAProgramsLineNamesAChoiceOnlyIfItIsAnAnswer(f *testing.F) {
	for line, want := range map[string]int{
		"2": 2, `"3"`: 3, `{"choice":"1"}`: 1, `{"choice": 2, "reasoning": ["a"], "cost": null}`: 2,
		"0": 0, "4": 0, "Choice: 2": 0, `DEBUG {"choice":"2"}`: 0, `{"choice":null}`: 0, "[2]": 0, "null": 0, `{"level":1}`: 0,
	} {
		said, _ := parseReply(line)
		if got, _ := said.choice(3); got != want {
			f.Errorf("%s: got %d, want %d", line, got, want)
		}
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		said, isAnswer := parseReply(line)
		if got, err := said.choice(3); err == nil && (!isAnswer || got < 1 || got > 3) {
			t.Errorf("it names choice %d", got)
		}
		if usage, _ := said.usage(); usage.Tokens() < 0 || !(usage.KnownCost >= 0) {
			t.Errorf("it costs %+v", usage)
		}
	})
}
