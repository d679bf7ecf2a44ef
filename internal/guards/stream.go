package guards

import (
	"errors"
	"fmt"
	"io"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/fabula-engine/fabula/internal/plain"
)

// Stream is JSON documents in a row, in UTF-8 or, after a byte order mark, UTF-16.
type Stream struct {
	input    limitedInput
	decoder  *jsontext.Decoder
	count    int
	maxBytes int64
}

// NewStream returns a stream that reads no further than it must, so that a program can send a
// document and wait for the answer.
func NewStream(input io.Reader) *Stream {
	s := &Stream{maxBytes: MaxDocumentBytes, input: limitedInput{Reader: plain.NewReader(input)}}
	s.decoder = jsontext.NewDecoder(&s.input)
	return s
}

// Next returns the next document, which is valid until the next call, or io.EOF after the last.
// An input with no document at all is an error, so that a broken pipeline does not pass.
func (s *Stream) Next() ([]byte, error) {
	s.input.limit = s.decoder.InputOffset() + s.maxBytes + int64(len("\r\n"))
	document, err := s.decoder.ReadValue()
	switch {
	case errors.Is(err, io.EOF) && s.count == 0:
		return nil, errors.New("there is no JSON document in it")
	case errors.Is(err, io.EOF):
		return nil, io.EOF
	}
	s.count++
	if err != nil {
		return nil, s.Locate(explain(err))
	}
	return document, nil
}

// Locate adds the number of the latest document to an error.
func (s *Stream) Locate(err error) error { return fmt.Errorf("document %d: %w", s.count, err) }

type limitedInput struct {
	io.Reader
	read, limit int64
}

func (l *limitedInput) Read(buffer []byte) (int, error) {
	if l.read > l.limit {
		return 0, errTooLarge
	}
	n, err := l.Reader.Read(buffer)
	l.read += int64(n)
	return n, err
}
