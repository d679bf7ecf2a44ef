// Package plain reads text as people save it, and makes any text safe to print in a terminal.
package plain

import (
	"strings"
	"unicode"
)

// Text drops every character that a terminal would obey rather than show, but for line feeds and
// tabs. Without its ESC an escape sequence is only text, however a stream has split it.
func Text(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && (unicode.IsControl(r) || overridesDirection(r)) {
			return -1
		}
		return r
	}, text)
}

// Prose is [Text] with line feeds for any line ends, and no blanks around it.
func Prose(text string) string {
	return strings.TrimSpace(Text(strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")))
}

// Line is [Text] on one line, with single spaces.
func Line(text string) string {
	return strings.Join(strings.Fields(Text(text)), " ")
}

func overridesDirection(r rune) bool {
	return '\u202a' <= r && r <= '\u202e' || '\u2066' <= r && r <= '\u2069'
}
