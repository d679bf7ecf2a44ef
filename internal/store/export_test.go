package store

import (
	"context"
	"testing"
	"time"
)

// MigrateFurther runs migrations that a later version might add.
func (db *DB) MigrateFurther(ctx context.Context, later ...string) error {
	return db.migrate(ctx, append(embeddedSQL(migrationFiles), later...))
}

// SetLockWait holds until the test ends.
func SetLockWait(t *testing.T, wait time.Duration) {
	usual := lockWait
	lockWait = wait
	t.Cleanup(func() { lockWait = usual })
}
