package store

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"
	"time"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// A migration is NNN_name.sql, with NNN_name.postgres.sql for what only PostgreSQL needs. The
// format version is the number of the last one. They run here, not through a migration library,
// because none of those makes processes that open one new SQLite file take turns.
//
//go:embed migrations/*.sql
var migrations embed.FS

// migrationLock is an arbitrary key for PostgreSQL's advisory lock.
const migrationLock = 0xfab01a

func (db *DB) migrate(ctx context.Context) error {
	files, err := fs.Glob(migrations, "migrations/*.sql")
	if err != nil {
		return err
	}
	latest := migrationNumber(files[len(files)-1])
	if version, err := db.formatVersion(ctx, latest); err != nil || version == latest {
		return err
	}
	if !db.postgres {
		if err := db.useWriteAheadLog(ctx); err != nil {
			return err
		}
	}
	return db.write(ctx, func(tx session) error {
		if db.postgres {
			if _, err := tx.tx.ExecContext(ctx, "SELECT pg_advisory_xact_lock($1)", migrationLock); err != nil {
				return err
			}
		}
		version, err := tx.formatVersion(ctx, latest) // another process may have been quicker
		if err != nil {
			return err
		}
		script := "CREATE TABLE IF NOT EXISTS fabula_format (version INTEGER NOT NULL);\n"
		for _, file := range files {
			if migrationNumber(file) > version && (db.postgres || !strings.HasSuffix(file, ".postgres.sql")) {
				text, _ := migrations.ReadFile(file) // it is embedded
				script += string(text)
			}
		}
		if db.postgres {
			script = strings.ReplaceAll(script, " WITHOUT ROWID", "")
		}
		_, err = tx.tx.ExecContext(ctx, script+fmt.Sprintf("DELETE FROM fabula_format; INSERT INTO fabula_format VALUES (%d);", latest))
		return err
	})
}

func migrationNumber(file string) int {
	number, _ := strconv.Atoi(strings.TrimPrefix(file, "migrations/")[:3])
	return number
}

// formatVersion is 0 for a database that holds nothing of fabula's yet.
func (s session) formatVersion(ctx context.Context, latest int) (int, error) {
	// A PostgreSQL database may well be shared with other programs; a file is not.
	query := "SELECT COUNT(*) FILTER (WHERE name = 'fabula_format'), COUNT(*) FROM sqlite_schema"
	if s.db.postgres {
		query = "SELECT COUNT(*), 0 FROM pg_tables WHERE tablename = 'fabula_format' AND schemaname = current_schema()"
	}
	var ours, all, version int
	if err := s.direct().QueryRowContext(ctx, query).Scan(&ours, &all); err != nil {
		return 0, fmt.Errorf("it cannot be read, and was left as it is: %w", err)
	}
	if ours == 0 {
		if all > 0 {
			return 0, errors.New("it belongs to another program, and was left as it is")
		}
		return 0, nil
	}
	if err := s.direct().QueryRowContext(ctx, "SELECT version FROM fabula_format").Scan(&version); err != nil {
		return 0, fmt.Errorf("its format version cannot be read: %w", err)
	}
	if version > latest {
		return 0, fmt.Errorf("it has format %d, which is newer than this fabula's %d: upgrade fabula", version, latest)
	}
	return version, nil
}

// useWriteAheadLog lets readers go on beside a writer. SQLite does not wait for the lock that this
// switch needs where two processes try it at once.
func (db *DB) useWriteAheadLog(ctx context.Context) error {
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(10 * time.Millisecond) {
		_, err := db.pool.ExecContext(ctx, "PRAGMA journal_mode = WAL")
		failure, _ := errors.AsType[*sqlite.Error](err)
		if failure == nil || failure.Code()&0xff != sqlite3.SQLITE_BUSY || time.Now().After(deadline) {
			return err
		}
	}
}
