package check

import (
	"strings"
	"testing"
)

func TestTheGraphMarksTheWinAndTheFaults(t *testing.T) {
	dot := Draw(checked(t, faultyQuest(t), 1000))
	for _, want := range []string{
		`L0 [label="1 The \"hall\" \\N" style="filled" fillcolor=lightblue color=forestgreen`,
		`L0 -> L1 [label=" 1 Win\l" color=forestgreen`,
		`L0 -> "no location 99" [label=" 4 Nowhere\l" color=red`,
		`L0 -> L0 [label=" 2 Broken\l 3 Missing\l" color=red`,
		`L4 [label="5 Island" style="filled,dashed"`,
	} {
		if !strings.Contains(dot, want) {
			t.Errorf("no %s in\n%s", want, dot)
		}
	}
}
