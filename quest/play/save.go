package play

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"strings"

	"github.com/fabula-engine/fabula/game"
	"github.com/fabula-engine/fabula/quest"
	"github.com/fabula-engine/fabula/quest/formula"
)

// A save is "quest.VERSION.FINGERPRINT.BODY.CHECKSUM", with a record as its body.
const (
	saveKind     = "quest"
	saveVersion  = "1"
	maxSaveBytes = 4 << 20
)

// A record is a state in the quest's own terms, free of how this release packs it. Places are
// indexes in file order.
type record struct {
	Seed     string          `json:"seed"`
	Rand     formula.Rand    `json:"rand"`
	Screen   screen          `json:"screen"`
	Location int32           `json:"location"`
	LastJump int32           `json:"lastJump"`
	Critical int32           `json:"critical,omitempty"`
	Days     int32           `json:"days,omitempty"`
	Params   []int32         `json:"params"`
	Choices  []int32         `json:"choices,omitempty"` // ^jump where locked
	Hidden   map[int32]int32 `json:"hidden,omitempty"`
	Uses     map[int32]int32 `json:"uses,omitempty"`
	Visits   map[int32]int32 `json:"visits,omitempty"`
	Turns    map[int32]int32 `json:"turns,omitempty"`
}

// fingerprint names a quest by its content, however its file was packed.
func fingerprint(q *quest.Quest) string {
	hash := sha256.New()
	_ = quest.Write(hash, q) // a hash never fails to take bytes
	return hex.EncodeToString(hash.Sum(nil)[:8])
}

// Save returns the game as one line of text, which names its quest and its format's version.
func (g *Game) Save() (string, error) {
	body, err := json.Marshal(g.state.record(g.seed))
	if err != nil {
		return "", err
	}
	return g.state.program.seal(body), nil
}

// Load returns to a save of the same quest, with its seed and its random numbers.
func (g *Game) Load(_ context.Context, save string) (game.Observation, error) {
	r, err := g.state.program.unseal(strings.TrimSpace(save))
	if err == nil && !g.next.restore(r) {
		err = errDamaged
	}
	if err == nil {
		err = g.commit(r.Seed)
	}
	if err != nil {
		return g.screen, fmt.Errorf("%w: %w", game.ErrBadSave, err)
	}
	return g.screen, nil
}

var errDamaged = errors.New("it is damaged or cut short")

func (p *Program) seal(body []byte) string {
	fields := []string{saveKind, saveVersion, p.fingerprint(), base64.RawURLEncoding.EncodeToString(body), checksum(body)}
	return strings.Join(fields, ".")
}

func checksum(body []byte) string { return fmt.Sprintf("%08x", crc32.ChecksumIEEE(body)) }

func (p *Program) unseal(save string) (*record, error) {
	fields := strings.SplitN(save, ".", 5)
	switch {
	case len(save) > maxSaveBytes:
		return nil, fmt.Errorf("it is over the limit of %d MB", maxSaveBytes>>20)
	case len(fields) < 2 || fields[0] != saveKind:
		return nil, errors.New("it is not a quest's save")
	case fields[1] != saveVersion:
		return nil, fmt.Errorf("its format is version %.10q, and this release reads %s", fields[1], saveVersion)
	case len(fields) < 5:
		return nil, errDamaged
	case fields[2] != p.fingerprint():
		return nil, errors.New("it belongs to another quest, or another edition of this one")
	}
	var r record
	body, err := base64.RawURLEncoding.DecodeString(fields[3])
	if err != nil || checksum(body) != fields[4] || json.Unmarshal(body, &r) != nil {
		return nil, errDamaged
	}
	return &r, nil
}

// eachCounter pairs every counter of the state with its entry in a record.
func (p *Program) eachCounter(r *record, visit func(c *counter, counts map[int32]int32, key int32)) {
	for i := range p.params {
		visit(&p.params[i].hidden, r.Hidden, int32(i))
	}
	for i := range p.locations {
		visit(&p.locations[i].visits, r.Visits, int32(i))
		visit(&p.locations[i].turn, r.Turns, int32(i))
	}
	for i := range p.jumps {
		visit(&p.jumps[i].uses, r.Uses, int32(p.jumps[i].place.Index))
	}
}

func (s *State) record(seed string) *record {
	p := s.program
	r := &record{
		Seed: seed, Rand: s.rand, Screen: s.screen, Location: s.location, LastJump: none,
		Critical: s.critical, Days: s.days, Params: s.Params(),
		Hidden: map[int32]int32{}, Uses: map[int32]int32{}, Visits: map[int32]int32{}, Turns: map[int32]int32{},
	}
	if s.lastJump != none {
		r.LastJump = int32(p.jumps[s.lastJump].place.Index)
	}
	for _, shown := range s.shownJumps() {
		lock := shown >> 31
		r.Choices = append(r.Choices, int32(p.jumps[shown^lock].place.Index)^lock)
	}
	p.eachCounter(r, func(c *counter, counts map[int32]int32, key int32) {
		if n := c.get(s.cells); n != 0 {
			counts[key] = n
		}
	})
	return r
}

// restore makes s the recorded state, and reports whether that is one that can be played on.
func (s *State) restore(r *record) bool {
	p := s.program
	if len(r.Params) != len(p.params) || uint(r.Location) >= uint(len(p.locations)) {
		return false
	}
	s.position = position{
		rand: r.Rand, location: r.Location, lastJump: findJump(p.jumps, r.LastJump), critical: r.Critical, days: r.Days,
	}
	clear(s.cells)
	copy(s.cells, r.Params)
	p.eachCounter(r, func(c *counter, counts map[int32]int32, key int32) { c.set(s.cells, counts[key]) })

	hasJump, hasCritical := s.lastJump != none, uint(s.critical) < uint(len(p.params))
	s.show(r.Screen, count(r.Screen != wonScreen))
	switch r.Screen {
	case taskScreen, wonScreen:
		return true
	case locationScreen:
		return s.here().broken == nil && s.restoreChoices(r.Choices)
	case descriptionScreen:
		return hasJump && p.jumps[s.lastJump].target != none
	case descriptionBeforeCritical:
		return hasJump && hasCritical
	case locationBeforeCritical:
		return hasCritical && s.here().broken == nil
	case criticalOfJump, criticalOfLocation:
		if hasCritical && (hasJump || r.Screen == criticalOfLocation) {
			s.showCritical(r.Screen)
			return true
		}
	}
	return false
}

func (s *State) restoreChoices(choices []int32) bool {
	l := s.here()
	if len(choices) > len(l.exits) {
		return false
	}
	s.shown, s.open = int32(len(choices)), 0
	for i, choice := range choices {
		lock := choice >> 31
		exit := findJump(l.exits, choice^lock)
		if exit == none {
			return false
		}
		s.shownJumps()[i] = (l.firstExit + exit) ^ lock
		s.open += count(lock == 0)
	}
	s.showLocation(l)
	return true
}

func findJump(jumps []jump, fileIndex int32) int32 {
	for i := range jumps {
		if jumps[i].place.Index == int(fileIndex) {
			return int32(i)
		}
	}
	return none
}
