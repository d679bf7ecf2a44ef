package exchange

import (
	"encoding/json"
	"fmt"
	"io"
	"iter"
)

// The name and version of fabula's own JSON. A change that an older reader would misread, or
// would lose something by, needs a new version.
const (
	archiveFormat  = "fabula-story"
	archiveVersion = 1
)

// writeArchive puts each page and attempt on a line of its own.
func writeArchive(file io.Writer, from *source) error {
	out := &countingWriter{Writer: file}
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
	if out.written >= maxFileSize || told.PageCount > maxPages {
		from.warnings.add("an import takes up to %d pages and %d MiB, and this is more: to keep the story, copy the database", maxPages, maxFileSize>>20)
	}
	_, err = fmt.Fprintln(out, "}")
	return err
}

type countingWriter struct {
	io.Writer
	written int64
}

func (c *countingWriter) Write(data []byte) (int, error) {
	c.written += int64(len(data))
	return c.Writer.Write(data)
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
