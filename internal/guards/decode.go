package guards

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"reflect"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/fabula-engine/fabula/internal/plain"
)

// Decode reads one document strictly, within the limits. Its errors name the field.
func Decode(saved []byte, into any) error {
	document, err := io.ReadAll(plain.NewReader(bytes.NewReader(saved)))
	if err != nil {
		return err
	}
	if err := checkSizes(document); err != nil {
		return err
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
			return at(wrong.JSONPointer, fmt.Sprintf("unknown key %.80q; the keys here are %s", wrong.JSONPointer.LastToken(), keysOf(wrong.GoType)))
		}
		return at(wrong.JSONPointer, fmt.Sprintf("expected %s, found %s", expected(wrong.GoType), found(wrong.JSONKind)))
	}
	if unread, ok := errors.AsType[*fs.PathError](err); ok {
		return unread.Err // the caller names the file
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
	return at(broken.JSONPointer, fmt.Sprintf("not valid JSON: %v. Save it as UTF-8, with no comments, trailing commas or code fences", broken.Err))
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

// keysOf lists the keys that are read into a struct.
func keysOf(object reflect.Type) string {
	var keys []string
	for _, field := range reflect.VisibleFields(object) {
		if key, _, _ := strings.Cut(field.Tag.Get("json"), ","); key != "" && field.Type != reflect.TypeFor[jsontext.Value]() {
			keys = append(keys, key)
		}
	}
	return strings.Join(keys, ", ")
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
