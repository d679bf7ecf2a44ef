package config

import (
	"slices"
	"strings"
	"testing"
)

func FuzzACommandIsSplitAsItWasTypedAndJoinedAgain(f *testing.F) {
	for line, want := range map[string]string{
		`.venv\Scripts\python.exe agents\mine.py`: `.venv\Scripts\python.exe|agents\mine.py`,
		`"C:\Program Files\py.exe"  'a b\' $HOME`: `C:\Program Files\py.exe|a b\|$HOME`,
		`a "it's" ''`: `a|it's|`,
	} {
		if got, err := SplitCommand(line); err != nil || strings.Join(got, "|") != want {
			f.Errorf("%s: got %q, %v", line, got, err)
		}
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		if command, err := SplitCommand(line); err == nil {
			if again, _ := SplitCommand(JoinCommand(command)); !slices.Equal(again, command) {
				t.Errorf("%q became %q", command, again)
			}
		}
	})
}
