package exchange

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/fabula-engine/fabula/internal/story"
)

var errNoStory = errors.New("it holds no story: there is no " + storyFile + " in it")

// foundFolder is a folder with a story's files, by their names in it.
type foundFolder struct {
	dir, story string
	pages      []string
	info       fs.FileInfo
}

func (r *reader) readFolders(files fs.FS) error {
	folders, err := findFolders(files)
	if err != nil {
		return err
	}
	for _, folder := range folders {
		if page, _ := findOldPage(files, folder.dir); page != "" {
			return story.Invalid("%s is in %w (it has stateChanges and no activeStateChanges), which is never loaded; "+
				"'fabula migrate DIR' moves such stories from DIR/stories to DIR/old-stories", path.Join(folder.dir, page), ErrOldFormat)
		}
	}
	unknown, room := map[string]bool{}, maxStateEntries
	for _, folder := range folders {
		builder := folderBuilder{dir: folder.dir, warnings: &r.warnings, room: &room}
		if err := builder.read(files, folder, unknown); err != nil {
			return err
		}
		archive, err := builder.build()
		if err != nil {
			return err
		}
		r.archives = append(r.archives, archive)
	}
	if len(unknown) > 0 {
		// First, so that no flood of other warnings hides it.
		message := "these keys were not understood, and were left out: " + someOf(slices.Collect(maps.Keys(unknown)))
		r.warnings.lines = slices.Insert(r.warnings.lines, 0, message)
	}
	return nil
}

// findFolders leaves out what migrate has set aside, unless there is nothing else.
func findFolders(files fs.FS) ([]foundFolder, error) {
	search := folderSearch{files: files}
	if err := search.visit("."); err != nil {
		return nil, err
	}
	if search.found == nil {
		search.withOld = true
		if err := search.visit("."); err != nil {
			return nil, err
		}
	}
	if search.found == nil {
		return nil, story.Invalid("%w", errNoStory)
	}
	return search.found, nil
}

type folderSearch struct {
	files   fs.FS
	withOld bool
	found   []foundFolder
	seen    int
	size    int64
}

// deepestFolder is how far below the given folder a story is looked for.
const deepestFolder = 8

func (s *folderSearch) visit(dir string) error {
	entries, err := fs.ReadDir(s.files, dir)
	if err != nil {
		return fmt.Errorf("%s: %w", dir, unreadable(err))
	}
	if s.seen += len(entries); s.seen > maxFiles {
		return story.Invalid("it holds more than the limit of %d files: name a folder nearer to the stories", maxFiles)
	}
	folder := foundFolder{dir: dir}
	var below []string
	for _, entry := range entries {
		name := entry.Name()
		isStory := strings.EqualFold(name, storyFile)
		if strings.HasPrefix(name, ".") || name == "node_modules" || name == oldStoriesFolder && !s.withOld {
			continue
		}
		switch info, err := fs.Stat(s.files, path.Join(dir, name)); { // it follows a link, as the entry does not
		case err == nil && info.IsDir():
			below = append(below, path.Join(dir, name))
		case isStory || isPageFile(name):
			if isStory {
				folder.story = name
			} else {
				folder.pages = append(folder.pages, name)
			}
			if err == nil {
				s.size += min(max(info.Size(), 0), maxDocumentSize)
			}
		}
	}
	if s.size > maxUnpackedSize {
		return tooLarge("what it holds", maxUnpackedSize)
	}
	if folder.story != "" || folder.pages != nil {
		folder.info, _ = fs.Stat(s.files, dir) // it was just read
		isLinked := func(other foundFolder) bool { return os.SameFile(folder.info, other.info) }
		if !slices.ContainsFunc(s.found, isLinked) {
			s.found = append(s.found, folder)
		}
		return nil
	}
	for _, child := range below {
		if strings.Count(child, "/") >= deepestFolder {
			break
		}
		if err := s.visit(child); err != nil {
			return err
		}
	}
	return nil
}

// readInto decodes one file of a folder into each of some values.
func readInto(files fs.FS, dir, name string, values ...any) error {
	name = path.Join(dir, name)
	text, err := readDocument(files, name)
	for _, value := range values {
		if err == nil {
			err = decode(text, value)
		}
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

func (b *folderBuilder) read(files fs.FS, folder foundFolder, unknown map[string]bool) error {
	load := func(name string, into any) error {
		var loose any
		err := readInto(files, folder.dir, name, into, &loose)
		noteUnknownKeys(loose, reflect.TypeOf(into), "", unknown)
		return err
	}
	if folder.story == "" {
		return story.Invalid("%s is missing", path.Join(folder.dir, storyFile))
	}
	if err := load(folder.story, &b.story); err != nil {
		return err
	}
	b.files = map[int]*folderPage{}
	for _, name := range folder.pages {
		page := new(folderPage)
		if err := load(name, page); err != nil {
			return err
		}
		if page.ID < 1 || b.files[page.ID] != nil {
			return story.Invalid(`%s: its "id" is %d, and must be a number from 1 that no other page has`, path.Join(folder.dir, name), page.ID)
		}
		b.files[page.ID] = page
	}
	return nil
}
