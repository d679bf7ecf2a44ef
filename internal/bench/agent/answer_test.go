package agent

import "testing"

func TestAnAnswerIsReadOnlyWhereItNamesOneChoice(t *testing.T) {
	for text, want := range map[string]int{
		`{"choice": "2"}`: 2, `{"Choice": 3, "plan": ["a", "b"], "memo": null}`: 3, "```json\n{\"choice\": \"1.\"}\n```": 1,
		"2": 2, " **3.**\n": 3, "Choice: 2": 2, `"1"`: 1, "[2]": 2,
		"": 0, "0": 0, "4": 0, "-1": 0, "1.5": 0, "1 or 2": 0, "Not 1, surely": 0, "{}": 0,
		`{"choice": null}`: 0, `{"choice": true}`: 0, `{"choice": [1, 2]}`: 0, `{"choice": "Left"}`: 0, `{"choice": "2"`: 0,
	} {
		if got, err := readAnswer(text, 3, false); got.choice != want || (err == nil) != (want > 0) {
			t.Errorf("%q: got %d, %v; want %d", text, got.choice, err, want)
		}
	}
}

func FuzzAnAnswerNamesAToolOrAChoiceOnTheScreen(f *testing.F) {
	for _, seed := range []string{`{"choice":"2","plan":[1]}`, "**3.**", `{"tool":"search","input":null}`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if got, err := readAnswer(text, 3, true); err == nil && got.tool == "" && (got.choice < 1 || got.choice > 3) {
			t.Errorf("got %+v", got)
		}
	})
}
