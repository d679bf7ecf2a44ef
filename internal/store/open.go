package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"

	_ "github.com/jackc/pgx/v5/stdlib" // the "pgx" driver
	_ "modernc.org/sqlite"             // the "sqlite" driver
)

const maxConnections = 10

// A page that was paid for should outlast a power cut too, hence synchronous(FULL).
const sqliteOptions = "_txlock=immediate&_pragma=busy_timeout(30000)&_pragma=synchronous(FULL)&_pragma=temp_store(MEMORY)"

// DB is an open database, safe for concurrent use.
type DB struct {
	session
	pool     *sql.DB
	name     string
	postgres bool
	prepared sync.Map // SQLite's statements, by name; pgx keeps its own
	// turn lets one SQLite transaction of this process run at a time, in order. SQLite's own wait
	// for a lock only polls.
	turn chan struct{}
}

// Open opens a postgres:// URL or an SQLite file, creating the file if need be, and brings it to the
// current format. A database that is unreadable, newer or another program's is refused untouched.
func Open(ctx context.Context, location string) (*DB, error) {
	db := &DB{name: location, turn: make(chan struct{}, 1)}
	db.session = session{db: db}
	var err error
	if scheme, _, found := strings.Cut(location, "://"); found {
		err = db.connect(scheme, location)
	} else {
		err = db.openFile(location)
	}
	if err != nil {
		return nil, db.failed(err)
	}
	db.pool.SetMaxOpenConns(maxConnections)
	db.pool.SetMaxIdleConns(maxConnections)
	if err := db.migrate(ctx); err != nil {
		return nil, errors.Join(db.failed(err), db.Close())
	}
	return db, nil
}

func (db *DB) connect(scheme, location string) error {
	db.name, db.postgres = scheme+"://…", true // the rest may hold a password
	address, err := url.Parse(location)
	if err != nil || scheme != "postgres" && scheme != "postgresql" {
		return errors.New("give a file, or a URL such as postgres://user@host/name")
	}
	db.name = scheme + "://" + address.Host + address.Path
	db.pool, err = sql.Open("pgx", location)
	return err
}

func (db *DB) openFile(path string) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return errors.New("it is a folder; name a file")
	} else if err == nil && info.Size() == 1 {
		return errors.New("it is no database, and was left as it is") // SQLite would take it for an empty one
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: sqliteOptions}
	db.pool, err = sql.Open("sqlite", address.String())
	return err
}

// Close waits for running queries, and closes the database.
func (db *DB) Close() error {
	db.prepared.Range(func(_, statement any) bool {
		_ = statement.(*sql.Stmt).Close() // closing the pool reports what matters
		return true
	})
	return db.pool.Close()
}

// failed names the database in an error that came from it.
func (db *DB) failed(err error) error {
	if err == nil || errors.As(err, new(databaseError)) {
		return err
	}
	return databaseError{fmt.Errorf("the database %s: %w", db.name, err)}
}

type databaseError struct{ error }

func (e databaseError) Unwrap() error { return e.error }
