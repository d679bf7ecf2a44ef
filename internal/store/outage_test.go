package store_test

import (
	"context"
	"fmt"
	"io"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/fabula-engine/fabula/internal/store"
)

func TestOnlyWhatMayPassIsAnOutage(t *testing.T) {
	for err, want := range map[error]bool{
		&pgconn.PgError{Code: "57P01"}: true, &pgconn.PgError{Code: "40P01"}: true, io.ErrUnexpectedEOF: true, pgconn.ErrConnClosed: true,
		&pgconn.PgError{Code: "28P01"}: false, &pgconn.PgError{Code: "53100"}: false, store.ErrNotHeld: false, context.Canceled: false,
	} {
		if got := store.IsOutage(fmt.Errorf("the database: %w", err)); got != want {
			t.Errorf("%v: got %t", err, got)
		}
	}
}
