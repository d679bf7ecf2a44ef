// Package shelf keeps a player's quests and the games begun on them, so that a game can be undone
// step by step and taken up again from any door. The rules are quest/play's: a game here is only
// the list of its saves.
package shelf

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/fabula-engine/fabula/internal/demo"
	"github.com/fabula-engine/fabula/internal/plain"
	"github.com/fabula-engine/fabula/internal/story"
	"github.com/fabula-engine/fabula/quest"
	"github.com/fabula-engine/fabula/quest/play"
)

// Demo is the id of the built-in quest. Each edition of it is stored under an id of its own when it
// is first played, so that games outlast a release that changes it.
const Demo = "demo"

const (
	maxTitleLength = 200
	maxCompiled    = 16
)

// Quest is a quest on the shelf.
type Quest struct {
	ID    string `json:"id"`
	Title string `json:"title"`
}

// Store keeps quests and games. What does not exist is a [story.ErrNotFound].
type Store interface {
	// AddQuest does nothing where the id is taken.
	AddQuest(ctx context.Context, quest Quest, file []byte, added time.Time) error
	Quests(ctx context.Context) ([]Quest, error)
	QuestFile(ctx context.Context, id string) (Quest, []byte, error)
	// DeleteQuest deletes its games too.
	DeleteQuest(ctx context.Context, id string) error

	AddGame(ctx context.Context, game Game, save string) error
	// Games lists every game, the most recently played first.
	Games(ctx context.Context) ([]Game, error)
	// GameSave returns a game, and its save from some steps back.
	GameSave(ctx context.Context, id string, back int) (Game, string, error)
	// MoveGame puts a game at its Steps, with the save there, provided that it was still at from.
	MoveGame(ctx context.Context, game Game, save string, from int) (moved bool, err error)
	DeleteGame(ctx context.Context, id string) error
}

// Shelf is safe for concurrent use.
type Shelf struct {
	store Store

	mutex    sync.Mutex
	compiled map[string]*play.Program
}

// New returns the shelf that a store holds.
func New(store Store) *Shelf { return &Shelf{store: store, compiled: map[string]*play.Program{}} }

// Add puts a quest file on the shelf, named after the file. The same quest, however it is packed,
// is there once. A file that cannot be played is a [story.ErrInvalid].
func (s *Shelf) Add(ctx context.Context, fileName string, file io.Reader) (Quest, error) {
	var kept bytes.Buffer
	read, err := quest.Read(io.TeeReader(file, &kept))
	if err == nil {
		_, err = play.Compile(read)
	}
	if err != nil {
		return Quest{}, story.Invalid("%.200s: %w", plain.Line(fileName), err)
	}
	id, _, err := canonical(read)
	if err != nil {
		return Quest{}, err
	}
	added := Quest{ID: id, Title: Title(fileName)}
	return added, s.store.AddQuest(ctx, added, kept.Bytes(), time.Now())
}

// canonical writes a quest as QMM, and gives the id that names that content.
func canonical(q *quest.Quest) (id string, qmm []byte, err error) {
	var file bytes.Buffer
	err = quest.Write(&file, q)
	sum := sha256.Sum256(file.Bytes())
	return hex.EncodeToString(sum[:8]), file.Bytes(), err
}

// Title is a quest's name for a person: its file's name, without folders or extensions.
func Title(fileName string) string {
	title := plain.Line(fileName[strings.LastIndexAny(fileName, `/\`)+1:])
	for _, extension := range []string{".gz", ".qmm", ".qm"} {
		if cut := len(title) - len(extension); cut > 0 && strings.EqualFold(title[cut:], extension) {
			title = title[:cut]
		}
	}
	if title == "" {
		return "Untitled quest"
	}
	characters := []rune(title)
	return string(characters[:min(len(characters), maxTitleLength)])
}

// Quests lists the built-in quest, then the others, the newest first.
func (s *Shelf) Quests(ctx context.Context) ([]Quest, error) {
	stored, err := s.store.Quests(ctx)
	quests := []Quest{{ID: Demo, Title: demo.Title}}
	for _, quest := range stored {
		if shownID(quest.ID) != Demo {
			quests = append(quests, quest)
		}
	}
	return quests, err
}

// DeleteQuest takes a quest off the shelf, with its games.
func (s *Shelf) DeleteQuest(ctx context.Context, id string) error {
	if shownID(id) == Demo {
		return story.Invalid("the demo quest is built in, and cannot be deleted")
	}
	return s.store.DeleteQuest(ctx, id)
}

func shownID(storedID string) string {
	if strings.HasPrefix(storedID, Demo+"-") {
		return Demo
	}
	return storedID
}

// storeDemo stores this release's edition of the built-in quest, and returns its id.
func (s *Shelf) storeDemo(ctx context.Context) (string, error) {
	id, file, err := canonical(demo.Quest())
	if err != nil {
		return "", err
	}
	edition := Quest{ID: Demo + "-" + id, Title: demo.Title}
	return edition.ID, s.store.AddQuest(ctx, edition, file, time.Now())
}

// program compiles a stored quest once. An id names the content, so nothing here goes stale.
func (s *Shelf) program(ctx context.Context, id string) (*play.Program, error) {
	s.mutex.Lock()
	program := s.compiled[id]
	s.mutex.Unlock()
	if program != nil {
		return program, nil
	}
	_, file, err := s.store.QuestFile(ctx, id)
	if err != nil {
		return nil, err
	}
	read, err := quest.Read(bytes.NewReader(file))
	if err == nil {
		program, err = play.Compile(read)
	}
	if err != nil {
		return nil, err
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if len(s.compiled) >= maxCompiled {
		clear(s.compiled)
	}
	s.compiled[id] = program
	return program, nil
}
