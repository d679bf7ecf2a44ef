package exchange

import "github.com/fabula-engine/fabula/internal/story"

// MaxFileSize bounds a file that is imported, in bytes.
const MaxFileSize = 1 << 30

const (
	maxUnpackedSize = 512 << 20 // all the files that are read from one zip or folder
	maxDocumentSize = 32 << 20  // a card, a lorebook, or one file of a story folder
	maxFiles        = 500_000   // in a zip, or under a folder
	maxNameLength   = 200       // of a card or a player, which a macro repeats
	maxGreetings    = 1_000
	maxPageEntries  = 10_000    // in one page's state, or in its changes
	maxStateEntries = 3_000_000 // in the states of all the pages of one import of folders
)

func tooLarge(what string, limit int) error {
	return story.Invalid("%s is larger than the limit of %d MiB", what, limit>>20)
}
