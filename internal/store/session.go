package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"sync"
	"time"
)

//go:embed queries/*.sql
var queryFiles embed.FS

// queries maps each "-- name:" of the query files to the statement under it.
var queries = sync.OnceValue(func() map[string]string {
	named := map[string]string{}
	files, _ := fs.Glob(queryFiles, "queries/*.sql") // they are embedded
	for _, file := range files {
		text, _ := queryFiles.ReadFile(file)
		for _, section := range strings.Split(string(text), "-- name: ")[1:] {
			name, query, _ := strings.Cut(section, "\n")
			named[strings.TrimSpace(name)] = strings.TrimSuffix(strings.TrimSpace(query), ";")
		}
	}
	return named
})

// session runs named queries, in a transaction if it has one.
type session struct {
	db *DB
	tx *sql.Tx
}

type executor interface {
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
}

func (s session) direct() executor {
	if s.tx != nil {
		return s.tx
	}
	return s.db.pool
}

// write runs work as one transaction.
func (db *DB) write(ctx context.Context, work func(tx session) error) error {
	if !db.postgres {
		select {
		case db.turn <- struct{}{}:
			defer func() { <-db.turn }()
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	tx, err := db.pool.BeginTx(ctx, nil)
	if err != nil {
		return db.failed(err)
	}
	defer func() { _ = tx.Rollback() }() // after a commit there is nothing to undo
	if err := work(session{db, tx}); err != nil {
		return err
	}
	return db.failed(tx.Commit())
}

// statement returns SQLite's prepared form of a query: parsing one costs more than running it.
func (s session) statement(ctx context.Context, name string) (*sql.Stmt, error) {
	cached, found := s.db.prepared.Load(name)
	if !found {
		statement, err := s.db.pool.PrepareContext(ctx, queries()[name])
		if err != nil {
			return nil, err
		}
		if cached, found = s.db.prepared.LoadOrStore(name, statement); found {
			_ = statement.Close() // another goroutine was quicker
		}
	}
	if s.tx != nil {
		return s.tx.StmtContext(ctx, cached.(*sql.Stmt)), nil
	}
	return cached.(*sql.Stmt), nil
}

// exec runs a named query, and says whether it changed any row.
func (s session) exec(ctx context.Context, name string, args ...any) (changed bool, err error) {
	var result sql.Result
	var statement *sql.Stmt
	if s.db.postgres {
		result, err = s.direct().ExecContext(ctx, queries()[name], storable(args)...)
	} else if statement, err = s.statement(ctx, name); err == nil {
		result, err = statement.ExecContext(ctx, storable(args)...)
		defer s.release(statement)
	}
	if err != nil {
		return false, s.db.failed(err)
	}
	count, err := result.RowsAffected()
	return count > 0, s.db.failed(err)
}

// each runs a named query, and calls row for each row.
func (s session) each(ctx context.Context, name string, row func(*sql.Rows) error, args ...any) (err error) {
	var rows *sql.Rows
	var statement *sql.Stmt
	if s.db.postgres {
		rows, err = s.direct().QueryContext(ctx, queries()[name], storable(args)...)
	} else if statement, err = s.statement(ctx, name); err == nil {
		rows, err = statement.QueryContext(ctx, storable(args)...)
		defer s.release(statement)
	}
	if err != nil {
		return s.db.failed(err)
	}
	for err == nil && rows.Next() {
		err = row(rows)
	}
	return s.db.failed(errors.Join(err, rows.Err(), rows.Close()))
}

// one runs a named query that gives at most one row, and says whether it did.
func (s session) one(ctx context.Context, name string, columns []any, args ...any) (found bool, err error) {
	err = s.each(ctx, name, func(rows *sql.Rows) error {
		found = true
		return rows.Scan(columns...)
	}, args...)
	return found, err
}

// all runs a named query, and scans each row into the columns of a new T.
func all[T any](ctx context.Context, s session, name string, columns func(*T) []any, args ...any) ([]T, error) {
	var list []T
	err := s.each(ctx, name, func(rows *sql.Rows) error {
		list = append(list, *new(T))
		return rows.Scan(columns(&list[len(list)-1])...)
	}, args...)
	return list, err
}

func (s session) release(statement *sql.Stmt) {
	if s.tx != nil {
		_ = statement.Close() // only the transaction's handle on it
	}
}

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
