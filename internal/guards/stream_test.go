package guards

import (
	"errors"
	"io"
	"strings"
	"testing"
)

func TestStreamReadsFilesAsEditorsSaveThem(t *testing.T) {
	for name, input := range map[string]string{
		"lines":          "{}\n[]\n",
		"in a row":       "{}[]",
		"BOM, CRLF, gap": "\ufeff{}\r\n\r\n[]\r\n\r\n",
		"UTF-16":         "\xff\xfe{\x00}\x00\n\x00[\x00]\x00",
	} {
		stream, got := NewStream(strings.NewReader(input)), ""
		document, err := stream.Next()
		for ; err == nil; document, err = stream.Next() {
			got += string(document) + " "
		}
		if got != "{} [] " || !errors.Is(err, io.EOF) {
			t.Errorf("%s: got %q, then %v", name, got, err)
		}
	}
}

// endless is a text that never closes.
type endless struct{}

func (endless) Read(buffer []byte) (int, error) {
	return copy(buffer, strings.Repeat("a", len(buffer))), nil
}

func TestStreamStopsAtTheLimit(t *testing.T) {
	stream := NewStream(io.MultiReader(strings.NewReader(`{} {"plan":"`), endless{}))
	stream.maxBytes = 1 << 16 // the real limit takes seconds under the race detector
	if _, err := stream.Next(); err != nil {
		t.Fatal(err)
	}
	if _, err := stream.Next(); err == nil || err.Error() != "document 2: larger than the limit of 16 MiB" {
		t.Errorf("got %v", err)
	}
}

func TestStreamGivesADocumentBeforeTheNextIsSent(t *testing.T) {
	reader, writer := io.Pipe()
	defer reader.Close()
	go io.WriteString(writer, "{\"plan\":{}}\n") //nolint:errcheck // a failed write fails the read
	if document, err := NewStream(reader).Next(); string(document) != `{"plan":{}}` {
		t.Errorf("got %s, %v", document, err)
	}
}
