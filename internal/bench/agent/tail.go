package agent

import (
	"bytes"
	"slices"
	"strings"
	"sync"
)

const maxLogBytes = 2000

// A tail keeps the end of a program's log. It is stored and shown, so it holds no key that the
// program was given.
type tail struct {
	mu      sync.Mutex
	text    []byte
	secrets []string
}

func (t *tail) hideIfSecret(variable, value string) {
	const shortest = 8
	says := func(word string) bool { return strings.Contains(strings.ToUpper(variable), word) }
	if value = strings.TrimSpace(value); len(value) >= shortest && slices.ContainsFunc([]string{"KEY", "TOKEN", "SECRET", "PASS"}, says) {
		t.secrets = append(t.secrets, value)
	}
}

func (t *tail) Write(text []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.text = append(t.text, text...)
	for _, secret := range t.secrets {
		t.text = bytes.ReplaceAll(t.text, []byte(secret), []byte("[hidden]"))
	}
	t.text = t.text[max(0, len(t.text)-maxLogBytes):]
	return len(text), nil
}

func (t *tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return strings.TrimSpace(strings.ToValidUTF8(string(t.text), ""))
}
