package store_test

import (
	"context"
	"fmt"
	"io"
	"net/url"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/fabula-engine/fabula/internal/store"
	"github.com/fabula-engine/fabula/internal/store/storetest"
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

func TestAPageWaitsForAServerThatIsAway(t *testing.T) {
	location := storetest.Postgres(t)
	address, err := url.Parse(location)
	check(t, err)
	role, admin := address.Query().Get("search_path"), raw(t, location)
	runSQL(t, location, fmt.Sprintf("CREATE ROLE %[1]s LOGIN PASSWORD 'test'; GRANT ALL ON SCHEMA %[1]s TO %[1]s", role))
	t.Cleanup(func() {
		_, err := admin.ExecContext(context.Background(), fmt.Sprintf("DROP OWNED BY %[1]s; DROP ROLE %[1]s", role))
		check(t, err)
	})
	address.User = url.UserPassword(role, "test")
	db := storetest.Open(t, address.String())
	createStory(t, db, "s")

	runSQL(t, location, "ALTER ROLE "+role+" CONNECTION LIMIT 0")
	runSQL(t, location, "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE usename = '"+role+"'")
	time.AfterFunc(200*time.Millisecond, func() { _, _ = admin.ExecContext(t.Context(), "ALTER ROLE "+role+" CONNECTION LIMIT -1") })
	if page, stored, err := db.Commit(t.Context(), commitOf("s", 0, "Left")); err != nil || !stored || page.ID != 2 {
		t.Errorf("got page %d, %v, %v", page.ID, stored, err)
	}
}
