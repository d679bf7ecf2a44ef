package exchange

import (
	"encoding/json"
	"fmt"
	"io"
	"iter"

	"github.com/fabula-engine/fabula/internal/story"
)

// The name and version of fabula's own JSON. A change that an older reader would misread, or
// would lose something by, needs a new version.
const (
	archiveFormat  = "fabula-story"
	archiveVersion = 1
)

// writeArchive puts each page and attempt on a line of its own.
func writeArchive(out io.Writer, from *source) error {
	told := from.story
	told.Settings = told.Settings.Portable()
	if told.Settings != from.story.Settings {
		from.warnings.add("the story's base URL, price and prompt folder belong to this machine, and were left out")
	}
	lore, err := from.engine.Lore(from.ctx, told.ID)
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "{\"format\":%q,\"version\":%d,\n\"story\":", archiveFormat, archiveVersion)
	if err := encodeJSON(out, told, ""); err != nil {
		return err
	}
	fmt.Fprint(out, `,"lore":`)
	if err := encodeJSON(out, orEmpty(lore), ""); err != nil {
		return err
	}
	if err := writeList(out, "pages", from.pages()); err != nil {
		return err
	}
	if err := writeList(out, "attempts", from.attempts()); err != nil {
		return err
	}
	_, err = fmt.Fprintln(out, "}")
	return err
}

func writeList[T any](out io.Writer, key string, items iter.Seq2[T, error]) error {
	fmt.Fprintf(out, ",%q:[\n", key)
	separator := ""
	for item, err := range items {
		if err == nil {
			fmt.Fprint(out, separator)
			err = encodeJSON(out, item, "")
		}
		if err != nil {
			return err
		}
		separator = ","
	}
	_, err := fmt.Fprintln(out, "]")
	return err
}

func encodeJSON(out io.Writer, value any, indent string) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	return encoder.Encode(value)
}

func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}

func (r *reader) readArchive(text []byte) error {
	var file struct {
		Version  int             `json:"version"`
		Story    story.Story     `json:"story"`
		Lore     []story.Lore    `json:"lore"`
		Pages    []story.Page    `json:"pages"`
		Attempts []story.Attempt `json:"attempts"`
	}
	// The decoder goes on past a value of the wrong type, which a newer version may well have.
	err := decode(text, &file)
	switch {
	case file.Version > archiveVersion:
		return story.Invalid("it is version %d of %s, and this fabula reads up to version %d: upgrade fabula", file.Version, archiveFormat, archiveVersion)
	case err != nil:
		return err
	case file.Version < 1:
		return story.Invalid(`it has no "version"`)
	case len(file.Pages) < file.Story.PageCount:
		return story.Invalid("the story should have %d pages, and the file has %d", file.Story.PageCount, len(file.Pages))
	}
	settings := file.Story.Settings
	if settings != settings.Portable() {
		r.warnings.add("a file cannot set a base URL, a price or a prompt folder; they were left out")
	}
	if settings.Model != "" && settings.Model != story.Offline {
		r.warnings.add("the story goes on with the model %.100q, at its provider's own address, until you name another", settings.Model)
	}
	r.archives = []story.Archive{{Story: file.Story, Lore: file.Lore, Pages: file.Pages, Attempts: file.Attempts}}
	return nil
}
