package state

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Tagged is a threat, constraint or thread in its written form, "TAG: description".
type Tagged struct {
	Prefix      string `json:"prefix"`
	Description string `json:"description"`
	// Raw is the whole entry, trimmed.
	Raw string `json:"raw"`
}

// ParseTagged reads "TAG: description". It reports false where there is no colon, no tag
// (see [TagCategory]) or no description.
func ParseTagged(text string) (Tagged, bool) {
	prefix, description := cutAtColon(text)
	if _, ok := TagCategory(prefix); !ok || description == "" {
		return Tagged{}, false
	}
	return Tagged{Prefix: prefix, Description: description, Raw: strings.TrimSpace(text)}, true
}

// TagCategory reports whether the text is a bare tag, as a removal should be, and of which
// category. A tag is THREAT_, CONSTRAINT_ or THREAD_, in any letter case, and then a name in any
// script with no space or colon in it.
func TagCategory(tag string) (Category, bool) {
	word, name, _ := strings.Cut(strings.TrimSpace(tag), "_")
	breaksTag := func(r rune) bool { return unicode.IsSpace(r) || isColon(r) }
	spellsName := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }
	if strings.ContainsFunc(name, breaksTag) || !strings.ContainsFunc(name, spellsName) {
		return "", false
	}
	switch strings.ToUpper(word) {
	case "THREAT":
		return Threats, true
	case "CONSTRAINT":
		return Constraints, true
	case "THREAD":
		return Threads, true
	}
	return "", false
}

// RemovalID returns the id in a removal, which may be written "ID" or "ID: description".
func RemovalID(removal string) string {
	id, _ := cutAtColon(removal)
	return id
}

func cutAtColon(text string) (before, after string) {
	at := strings.IndexFunc(text, isColon)
	if at < 0 {
		return strings.TrimSpace(text), ""
	}
	_, width := utf8.DecodeRuneInString(text[at:])
	return strings.TrimSpace(text[:at]), strings.TrimSpace(text[at+width:])
}

// isColon also knows the wide colon of Chinese and Japanese.
func isColon(r rune) bool { return r == ':' || r == '：' }
