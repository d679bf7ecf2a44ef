package guards

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// MaxDocumentBytes is the limit on one document.
const MaxDocumentBytes = 16 << 20

var errTooLarge = fmt.Errorf("larger than the limit of %d MiB", MaxDocumentBytes>>20)

func decode(document []byte, into any) error {
	if len(document) > MaxDocumentBytes {
		return errTooLarge
	}
	if err := json.Unmarshal(document, into, json.RejectUnknownMembers(true)); err != nil {
		return explain(err)
	}
	return nil
}

// explain words a decoder's error for someone who has the document before them, and no Go.
func explain(err error) error {
	if wrong, ok := errors.AsType[*json.SemanticError](err); ok {
		if errors.Is(err, json.ErrUnknownName) {
			return at(wrong.JSONPointer, fmt.Sprintf("unknown key %.80q", wrong.JSONPointer.LastToken()))
		}
		return at(wrong.JSONPointer, fmt.Sprintf("expected %s, found %s", expected(wrong.GoType), found(wrong.JSONKind)))
	}
	broken, ok := errors.AsType[*jsontext.SyntacticError](err)
	switch {
	case errors.Is(err, errTooLarge):
		return errTooLarge
	case !ok:
		return err
	case errors.Is(err, jsontext.ErrDuplicateName):
		return at(broken.JSONPointer, "the key is given twice")
	case errors.Is(err, io.ErrUnexpectedEOF):
		return at(broken.JSONPointer, "the JSON ends too early")
	}
	return at(broken.JSONPointer, fmt.Sprintf("not valid JSON: %v", broken.Err))
}

// at puts a field's path, such as plan.stateIntents.threads.add[0].text, before a message.
func at(pointer jsontext.Pointer, message string) error {
	var path strings.Builder
	for token := range pointer.Tokens() {
		if _, err := strconv.Atoi(token); err == nil {
			path.WriteString("[" + token + "]")
		} else {
			path.WriteString("." + token)
		}
	}
	if path.Len() == 0 {
		return errors.New(message)
	}
	return fmt.Errorf("%.200s: %s", strings.TrimPrefix(path.String(), "."), message)
}

func expected(goType reflect.Type) string {
	if goType == nil {
		return "another value"
	}
	switch goType.Kind() {
	case reflect.String:
		return "a text"
	case reflect.Slice:
		return "a list"
	case reflect.Bool:
		return "true or false"
	case reflect.Int:
		return "a whole number"
	default:
		return "an object"
	}
}

func found(kind jsontext.Kind) string {
	switch kind {
	case '"':
		return "a text"
	case '[':
		return "a list"
	case '{':
		return "an object"
	case '0':
		return "a number"
	default:
		return kind.String()
	}
}
