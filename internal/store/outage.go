package store

import (
	"context"
	"database/sql/driver"
	"errors"
	"io"
	"net"
	"slices"
	"time"

	"github.com/cenkalti/backoff/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// MaxOutage is how long a benchmark's reads and writes wait for a server that is away.
const MaxOutage = 10 * time.Minute

// IsOutage reports whether an error may pass by itself, as when PostgreSQL restarts.
func IsOutage(err error) bool {
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
		// A lost connection, a deadlock, too many connections, a shutdown, a standby not yet promoted.
		return slices.Contains([]string{"08", "40", "57"}, refusal.Code[:2]) || refusal.Code == "53300" || refusal.Code == "25006"
	}
	return errors.As(err, new(*pgconn.ConnectError)) || errors.As(err, new(*net.OpError)) || pgconn.SafeToRetry(err) ||
		slices.ContainsFunc([]error{pgconn.ErrConnClosed, driver.ErrBadConn, io.EOF, io.ErrUnexpectedEOF},
			func(lost error) bool { return errors.Is(err, lost) })
}

// patiently repeats work through an outage. The work must be harmless to repeat, since a commit
// may be lost on its way there or on its way back.
func (db *DB) patiently(ctx context.Context, work func() error) error {
	return db.outlast(ctx, MaxOutage, work)
}

func (db *DB) outlast(ctx context.Context, outage time.Duration, work func() error) error {
	pauses := backoff.NewExponentialBackOff()
	pauses.InitialInterval, pauses.MaxInterval = 50*time.Millisecond, time.Second
	_, err := backoff.Retry(ctx, func() (none struct{}, err error) {
		if err = work(); err != nil && !(db.postgres && IsOutage(err)) {
			err = backoff.Permanent(err)
		}
		return none, err
	}, backoff.WithBackOff(pauses), backoff.WithMaxElapsedTime(outage))
	return err
}

func (db *DB) patientWrite(ctx context.Context, work func(tx session) error) error {
	return db.patiently(ctx, func() error { return db.write(ctx, work) })
}

// change patiently runs one named query that writes, and says whether it changed any row.
func (db *DB) change(ctx context.Context, name string, args ...any) (changed bool, err error) {
	err = db.patientWrite(ctx, func(tx session) (err error) {
		changed, err = tx.exec(ctx, name, args...)
		return err
	})
	return changed, err
}
