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

// SetWriteWait holds until the test ends.
func SetWriteWait(t *testing.T, wait time.Duration) {
	usual := writeWait
	writeWait = wait
	t.Cleanup(func() { writeWait = usual })
}
