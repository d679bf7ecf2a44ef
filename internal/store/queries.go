package store

import (
	"embed"
	"io/fs"
	"strings"
	"sync"
)

//go:embed queries/*.sql
var queryFiles embed.FS

// The queries map each "-- name:" of the query files to the statement under it.
var (
	sqliteQueries   = sync.OnceValue(func() map[string]string { return namedQueries(strings.Clone) })
	postgresQueries = sync.OnceValue(func() map[string]string { return namedQueries(forPostgres) })
)

func namedQueries(translate func(string) string) map[string]string {
	named := map[string]string{}
	for _, text := range embeddedSQL(queryFiles) {
		for _, section := range strings.Split(translate(text), "-- name: ")[1:] {
			name, query, _ := strings.Cut(section, "\n")
			named[strings.TrimSpace(name)] = strings.TrimSuffix(strings.TrimSpace(query), ";")
		}
	}
	return named
}

// forPostgres rewrites the two things in which the SQL here is SQLite's alone.
func forPostgres(text string) string {
	return strings.NewReplacer(" WITHOUT ROWID", "", "json_each(", "jsonb_array_elements_text(").Replace(text)
}

// embeddedSQL returns the text of each file, in the order of their names.
func embeddedSQL(files embed.FS) (texts []string) {
	names, _ := fs.Glob(files, "*/*.sql") // neither this nor the reading can fail
	for _, name := range names {
		text, _ := files.ReadFile(name)
		texts = append(texts, string(text))
	}
	return texts
}
