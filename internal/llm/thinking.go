package llm

import "strings"

// thinkingTags are the tags around the thinking that a local model may put before its answer.
var thinkingTags = [...][2]string{
	{"<think>", "</think>"}, {"<thinking>", "</thinking>"}, {"<reasoning>", "</reasoning>"}, {"[THINK]", "[/THINK]"},
}

// thinkingFilter takes thinking blocks off the front of a stream, however it is split.
type thinkingFilter struct {
	// taken counts all bytes written.
	taken     int
	held      string
	closing   string
	answering bool
}

// write returns the part of the answer that is now certain.
func (f *thinkingFilter) write(text string) string {
	f.taken += len(text)
	if f.answering {
		return text
	}
	f.held += text
	for {
		if f.closing != "" {
			_, rest, closed := strings.Cut(f.held, f.closing)
			if !closed {
				f.held = f.held[max(0, len(f.held)-len(f.closing)):]
				return ""
			}
			f.held, f.closing = rest, ""
		}
		f.held = strings.TrimLeft(f.held, " \t\r\n")
		for _, tags := range thinkingTags {
			if strings.HasPrefix(f.held, tags[0]) {
				f.closing = tags[1]
			} else if strings.HasPrefix(tags[0], f.held) {
				return ""
			}
		}
		if f.closing == "" {
			return f.flush()
		}
	}
}

// flush returns what was held back in case it opened a block.
func (f *thinkingFilter) flush() string {
	if f.answering || f.closing != "" {
		return ""
	}
	f.answering = true
	return f.held
}

// afterThinking drops a block that has no opening tag, since the server's chat template wrote it.
// A closing tag that does not end its line is only a word of the answer.
func afterThinking(text string) string {
	if _, answer, found := strings.Cut(text, "</think>\n"); found {
		return strings.TrimSpace(answer)
	}
	return text
}
