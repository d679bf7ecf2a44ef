package exchange

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/fabula-engine/fabula/internal/shelf"
	"github.com/fabula-engine/fabula/internal/story"
)

// Options go with an import.
type Options struct {
	// Player is the name that a card's {{user}} stands for.
	Player string
	// Character describes the player, in a story that a card begins.
	Character string
	// Into is the id of a story that gets the lore of a World Info file or a card.
	Into string
}

// Result is what an import did.
type Result struct {
	// Stories are the new stories, or the one that was given lore. There is at least one.
	Stories []story.Story
	// Lore counts the entries of lore that were added.
	Lore int
	// Warnings is never nil.
	Warnings []string
}

// Import reads a character card (JSON, PNG or CHARX), a World Info file, fabula's own JSON or a zip
// of story folders. It tells them apart by their content: the name is only for messages.
func Import(ctx context.Context, engine *story.Engine, name string, data []byte, options Options) (Result, error) {
	return run(ctx, engine, name, options, func(r *reader) error { return r.readBytes(data) })
}

// ImportPath is [Import] for a file, or for a story's folder or any folder above it.
func ImportPath(ctx context.Context, engine *story.Engine, path string, options Options) (Result, error) {
	return run(ctx, engine, path, options, func(r *reader) error { return r.readPath(path) })
}

// reader gathers what a file holds.
type reader struct {
	options Options
	// into is the story that Options.Into names, or nil.
	into *story.Story

	archives []story.Archive
	lore     []story.Lore
	warnings warnings
}

func run(ctx context.Context, engine *story.Engine, name string, options Options, read func(*reader) error) (Result, error) {
	r := &reader{options: options}
	if options.Into != "" {
		into, err := engine.Story(ctx, options.Into)
		if err != nil {
			return Result{}, err
		}
		r.into = &into
	}
	var result Result
	err := read(r)
	switch {
	case err != nil:
	case r.into == nil:
		result, err = r.addStories(ctx, engine)
	default:
		result, err = r.addLore(ctx, engine)
	}
	if err != nil {
		return Result{}, fmt.Errorf("%s: %w", name, err)
	}
	result.Warnings = r.warnings.list()
	return result, nil
}

func (r *reader) addLore(ctx context.Context, engine *story.Engine) (Result, error) {
	if len(r.archives) > 0 {
		return Result{}, story.Invalid("it is a whole story; only a World Info file or a card's lorebook can go into another")
	}
	if len(r.lore) == 0 {
		return Result{}, story.Invalid("it has no lore that is enabled")
	}
	added, err := engine.AddLore(ctx, r.into.ID, r.lore)
	if known := len(r.lore) - added; known > 0 {
		r.warnings.add("the story already had %d of the %d entries", known, len(r.lore))
	}
	return Result{Stories: []story.Story{*r.into}, Lore: added}, err
}

func (r *reader) addStories(ctx context.Context, engine *story.Engine) (Result, error) {
	var result Result
	wanted := make([]string, len(r.archives))
	taken := map[string]bool{shelf.Demo: true} // commands would take it for the built-in quest
	for i := range r.archives {
		id := &r.archives[i].Story.ID
		wanted[i] = *id
		_, err := engine.Story(ctx, *id)
		if err != nil && !errors.Is(err, story.ErrNotFound) {
			return Result{}, err
		}
		if err == nil || taken[*id] {
			taken[*id], *id = true, ""
		} else {
			taken[*id] = true
		}
		result.Lore += len(r.archives[i].Lore)
	}
	var err error
	if result.Stories, err = engine.Import(ctx, r.archives...); err != nil {
		return Result{}, err
	}
	for i, stored := range result.Stories {
		switch {
		case wanted[i] == "" || wanted[i] == stored.ID:
		case r.archives[i].Story.ID == "" && wanted[i] != shelf.Demo:
			r.warnings.add("there is already a story %s, which is unchanged; this one was imported as %s", wanted[i], stored.ID)
		default:
			r.warnings.add("%.120q cannot be an id, so the story was imported as %s", wanted[i], stored.ID)
		}
	}
	return result, nil
}

func (r *reader) readPath(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return unreadable(err)
	}
	defer file.Close()
	info, err := file.Stat()
	switch {
	case err != nil:
		return unreadable(err)
	case info.IsDir():
		return r.readFolders(os.DirFS(path))
	case info.Size() > MaxFileSize:
		return tooLarge("the file", MaxFileSize)
	}
	data := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	if _, err := data.ReadFrom(io.LimitReader(file, MaxFileSize+1)); err != nil {
		return unreadable(err)
	}
	err = r.readBytes(data.Bytes())
	if errors.Is(err, errPartOfFolder) && strings.EqualFold(info.Name(), storyFile) {
		return r.readFolders(os.DirFS(filepath.Dir(path)))
	}
	return err
}

// unreadable leaves out the path, which the caller names.
func unreadable(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return story.Invalid("%w", err)
}

var errPartOfFolder = errors.New("it is one file of a story folder: import the whole folder, or a zip of it")

const whatIsRead = "a character card (JSON, PNG or CHARX), a World Info file, fabula's JSON, or story folders"

func (r *reader) readBytes(data []byte) error {
	if len(data) > MaxFileSize {
		return tooLarge("the file", MaxFileSize)
	}
	if bytes.HasPrefix(data, []byte(pngSignature)) {
		return r.readPNG(data)
	}
	files, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	switch {
	case err == nil:
		return r.readZip(files)
	case bytes.HasPrefix(data, []byte("PK")):
		return story.Invalid("the zip is damaged or cut short (%v)", err)
	}
	text := asText(data)
	switch start := bytes.TrimSpace(text); {
	case len(start) == 0:
		return story.Invalid("the file is empty")
	case start[0] != '{':
		return story.Invalid("it is not %s", whatIsRead)
	}
	return r.readJSON(text)
}

// readZip never writes a file, so a name such as ../x can do no harm.
func (r *reader) readZip(files *zip.Reader) error {
	if len(files.File) > maxFiles {
		return story.Invalid("the zip has %d files; the limit is %d", len(files.File), maxFiles)
	}
	for _, file := range files.File {
		if strings.EqualFold(file.Name, "card.json") {
			text, err := readDocument(files, file.Name)
			if err != nil {
				return fmt.Errorf("%s: %w", file.Name, err)
			}
			return r.readCard(text)
		}
	}
	err := r.readFolders(files)
	if errors.Is(err, errNoStory) {
		return fmt.Errorf("%w, and no card.json at its root, as a CHARX has", err)
	}
	return err
}

// present takes note of a key without keeping its value.
type present bool

func (p *present) UnmarshalJSON([]byte) error {
	*p = true
	return nil
}

func (r *reader) readJSON(text []byte) error {
	var keys struct {
		Format, Spec                    any
		Entries                         present
		Greeting                        present `json:"first_mes"`
		Personality, Scenario           present
		CharacterConcept, NarrativeText present
	}
	if err := decode(text, &keys); err != nil {
		return err
	}
	spec, _ := keys.Spec.(string)
	switch spec = strings.ToLower(spec); {
	case keys.Format == archiveFormat:
		return r.readArchive(text)
	case len(text) > maxDocumentSize:
		return tooLarge("a card or lorebook", maxDocumentSize)
	case strings.HasPrefix(spec, "lorebook") || bool(keys.Entries):
		return r.readWorldInfo(text)
	case strings.HasPrefix(spec, "chara_card") || bool(keys.Greeting || keys.Personality || keys.Scenario):
		return r.readCard(text)
	case bool(keys.CharacterConcept || keys.NarrativeText):
		return story.Invalid("%w", errPartOfFolder)
	}
	return story.Invalid("it is JSON, but not %s", whatIsRead)
}

// readDocument returns the text of one file of a zip or folder.
func readDocument(files fs.FS, name string) ([]byte, error) {
	info, err := fs.Stat(files, name)
	switch {
	case err != nil:
		return nil, unreadable(err)
	case !info.Mode().IsRegular():
		return nil, story.Invalid("it is not a plain file")
	case info.Size() > maxDocumentSize || info.Size() < 0:
		return nil, tooLarge("the file", maxDocumentSize)
	}
	data, err := fs.ReadFile(files, name) // a zip's reader stops at the size that it stated
	if err != nil {
		return nil, unreadable(err)
	}
	return asText(data), nil
}
