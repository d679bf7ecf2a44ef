package quest

import (
	"encoding/binary"
	"io"
	"math"
	"slices"
	"unicode/utf16"
)

// Write writes q as a QMM file, from which [Read] gives the same quest. It does not check Read's
// limits.
func Write(w io.Writer, q *Quest) error {
	var e encoder
	if q.OldRules {
		e.ints(magicQMMOldRules)
	} else {
		e.ints(magicQMM)
	}
	h := &q.Header
	e.ints(h.MajorVersion, h.MinorVersion)
	e.strings(h.ChangeLog)
	e.bytes(h.GiverRace, h.WhenDone, h.PlanetRace, h.Career, h.PlayerRace)
	e.ints(h.Reputation, h.ScreenWidth, h.ScreenHeight, h.GridWidth, h.GridHeight, h.DefaultUseLimit, h.Difficulty)
	e.count(len(q.Params))
	for i := range q.Params {
		e.param(&q.Params[i])
	}
	e.strings(h.ToStar, h.ToPlanet, h.Date, h.Money, h.FromPlanet, h.FromStar, h.Ranger)
	e.count(len(q.Locations))
	e.count(len(q.Jumps))
	e.strings(q.SuccessText, q.TaskText)
	for i := range q.Locations {
		e.location(&q.Locations[i])
	}
	for i := range q.Jumps {
		e.jump(&q.Jumps[i])
	}
	_, err := w.Write(e.out)
	return err
}

type encoder struct{ out []byte }

func (e *encoder) param(p *Param) {
	e.ints(p.Min, p.Max)
	e.bytes(uint8(p.Kind), 0, 0, 0, bit(p.ShowAtZero), bit(p.CriticalAtMin), bit(p.Active))
	e.count(len(p.Ranges))
	e.bytes(bit(p.Money))
	e.strings(p.Name)
	for _, r := range p.Ranges {
		e.ints(r.From, r.To)
		e.strings(r.Text)
	}
	e.strings(p.CriticalText)
	e.media(p.Media)
	e.strings(p.Start)
}

func (e *encoder) location(l *Location) {
	e.ints(int32(bit(l.DayPasses)), l.X, l.Y, l.ID, l.VisitLimit)
	kind := locationType(l.Flags)
	e.bytes(kind)
	changes := l.Changes
	if locationTypes[kind] != l.Flags {
		changes = append(slices.Clip(changes), Change{Mode: Add, Amount: int32(l.Flags), Formula: flagsMarker})
	}
	e.changes(changes)
	e.count(len(l.Texts))
	for _, text := range l.Texts {
		e.strings(text.Text)
		e.media(text.Media)
	}
	e.bytes(bit(l.TextByFormula))
	e.strings(l.TextFormula)
}

// locationType picks the flag that matters most to a player that reads only one.
func locationType(flags LocationFlags) uint8 {
	for _, flag := range []LocationFlags{Start, Death, Failure, Success, Empty} {
		if flags&flag != 0 {
			return uint8(slices.Index(locationTypes[:], flag))
		}
	}
	return 0
}

func (e *encoder) jump(j *Jump) {
	e.out = binary.LittleEndian.AppendUint64(e.out, math.Float64bits(j.Priority))
	e.ints(int32(bit(j.DayPasses)), j.ID, j.From, j.To)
	e.bytes(bit(j.AlwaysShow))
	e.ints(j.UseLimit, j.Order)
	e.count(len(j.Conditions))
	for _, c := range j.Conditions {
		e.ints(c.Param, c.From, c.To)
		e.list(c.Values)
		e.list(c.Divisors)
	}
	e.changes(j.Changes)
	e.strings(j.Formula, j.Text, j.Description)
	e.media(j.Media)
}

func (e *encoder) changes(changes []Change) {
	e.count(len(changes))
	for _, c := range changes {
		e.ints(c.Param, c.Amount)
		e.bytes(uint8(c.Visibility), uint8(c.Mode))
		e.strings(c.Formula, c.CriticalText)
		e.media(c.Media)
	}
}

func (e *encoder) list(l List) {
	e.count(len(l.Numbers))
	e.bytes(bit(l.MustMatch))
	e.ints(l.Numbers...)
}

func (e *encoder) media(m Media)         { e.strings(m.Image, m.Sound, m.Track) }
func (e *encoder) bytes(values ...uint8) { e.out = append(e.out, values...) }
func (e *encoder) count(n int)           { e.ints(int32(n)) }

func (e *encoder) ints(values ...int32) {
	for _, value := range values {
		e.out = binary.LittleEndian.AppendUint32(e.out, uint32(value))
	}
}

func (e *encoder) strings(texts ...string) {
	for _, text := range texts {
		if text == "" {
			e.ints(0)
			continue
		}
		units := utf16.Encode([]rune(text))
		e.ints(1, int32(len(units)))
		for _, unit := range units {
			e.out = binary.LittleEndian.AppendUint16(e.out, unit)
		}
	}
}

func bit(set bool) uint8 {
	if set {
		return 1
	}
	return 0
}
