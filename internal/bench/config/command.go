package config

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"
)

// SplitCommand splits a command line at spaces outside quotes, alike on every system. Nothing in it
// is expanded, and a backslash is itself, as in a Windows path.
func SplitCommand(line string) ([]string, error) {
	const backslash = "\x00" // hidden from the splitter; no command can hold this
	command, err := shellquote.Split(strings.ReplaceAll(line, `\`, backslash))
	if err != nil || len(command) == 0 {
		return nil, fmt.Errorf("%.200q is not a command: it is empty, or a quote is left open", line)
	}
	for i := range command {
		command[i] = strings.ReplaceAll(command[i], backslash, `\`)
	}
	return command, nil
}

// JoinCommand is the line that [SplitCommand] splits into these words.
func JoinCommand(command []string) string {
	words := slices.Clone(command)
	for i, word := range words {
		if word == "" || strings.ContainsAny(word, " \t\n'\"") {
			words[i] = "'" + strings.ReplaceAll(word, "'", `'"'"'`) + "'"
		}
	}
	return strings.Join(words, " ")
}

func namesFileIn(dir string, command []string) bool {
	return slices.ContainsFunc(command, func(word string) bool {
		info, err := os.Stat(filepath.Join(dir, word))
		return err == nil && !info.IsDir()
	})
}
