package store

import (
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"
)

// storable drops what PostgreSQL's text cannot hold. JSON never has it, so no body loses anything.
func storable(args []any) []any {
	for i, arg := range args {
		if text, isText := arg.(string); isText {
			args[i] = strings.ReplaceAll(strings.ToValidUTF8(text, "\ufffd"), "\x00", "")
		}
	}
	return args
}

// asJSON is a column that holds a value as JSON.
type asJSON struct{ value any }

func (j asJSON) Value() (driver.Value, error) {
	text, err := json.Marshal(j.value)
	return string(text), err
}

func (j asJSON) Scan(column any) error {
	if column == nil {
		return nil
	}
	text, isText := column.(string)
	if !isText {
		return errors.New("a row is damaged: it holds no text")
	}
	if err := json.Unmarshal([]byte(text), j.value); err != nil {
		return fmt.Errorf("a row is damaged: %w", err)
	}
	return nil
}

// asMillis is a column that holds a time as milliseconds since 1970.
type asMillis struct{ time *time.Time }

func (m asMillis) Scan(column any) error {
	var millis sql.NullInt64
	err := millis.Scan(column)
	*m.time = time.UnixMilli(millis.Int64).UTC()
	return err
}
