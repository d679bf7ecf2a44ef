package quest

import (
	"bufio"
	"compress/gzip"
	"errors"
	"io"
)

// The first four bytes of each version of the format.
const (
	magicQM24        = 0x423A35D2
	magicQM48        = 0x423A35D3
	magicQM96        = 0x423A35D4
	magicQMMEarly    = 0x423A35D6 // without the version fields
	magicQMM         = 0x423A35D7
	magicQMMOldRules = 0x069F6BD7
)

// Read reads a quest of any version, gzipped or not. The content decides which, never a file's
// name. What is not a whole quest within the limits gives a [*FormatError].
func Read(r io.Reader) (*Quest, error) {
	const bufferBytes = 32 << 10
	d := &decoder{source: bufio.NewReaderSize(r, bufferBytes)}
	if start, _ := d.source.Peek(2); string(start) == "\x1f\x8b" {
		unpacked, err := gzip.NewReader(&packedReader{source: d.source})
		if err != nil {
			return nil, &FormatError{Field: "gzip header", Err: err}
		}
		d.source = bufio.NewReaderSize(unpacked, bufferBytes)
	}
	var q *Quest
	switch magic := d.int("version"); magic {
	case magicQM24, magicQM48, magicQM96:
		q = d.qm(24 << (magic - magicQM24))
	case magicQMMEarly, magicQMM, magicQMMOldRules:
		q = d.qmm(magic)
	default:
		d.fail(0, "version", errors.New("this is not a .qm or .qmm quest"))
	}
	if d.end(); d.err != nil {
		return nil, d.err
	}
	return q, nil
}

// A packedReader bounds a gzip stream, which can go on for ever without unpacking to anything.
type packedReader struct {
	source io.Reader
	read   int
}

func (r *packedReader) Read(buffer []byte) (int, error) {
	n, err := r.source.Read(buffer)
	if r.read += n; r.read > maxFileBytes {
		return 0, errLargeFile
	}
	return n, err
}

// The rest of this file is the groups of fields that both layouts have.

func (d *decoder) sizes(h *Header) {
	h.Reputation = d.int("reputation")
	h.ScreenWidth, h.ScreenHeight = d.int("screen width"), d.int("screen height")
	h.GridWidth, h.GridHeight = d.int("grid width"), d.int("grid height")
}

func (d *decoder) names(h *Header) {
	h.ToPlanet, h.Date, h.Money = d.string("to-planet"), d.string("date"), d.string("money")
	h.FromPlanet, h.FromStar, h.Ranger = d.string("from-planet"), d.string("from-star"), d.string("ranger")
}

func (d *decoder) counts(q *Quest) (locations, jumps int) {
	locations, jumps = d.count("location count", maxPlaces), d.count("jump count", maxPlaces)
	q.SuccessText, q.TaskText = d.string("success text"), d.string("task text")
	return locations, jumps
}

func (d *decoder) paramDisplay(p *Param) {
	p.ShowAtZero, p.CriticalAtMin, p.Active = d.flag("show at zero"), d.flag("critical end"), d.flag("active")
	ranges := d.count("range count", maxEntries)
	p.Money, p.Name = d.flag("is money"), d.string("name")
	p.Ranges = repeat(d, ranges, func() Range {
		return Range{d.int("range from"), d.int("range to"), d.string("range text")}
	})
	p.CriticalText = d.string("critical text")
}

func (d *decoder) locationHead() Location {
	return Location{DayPasses: d.int("day passes") != 0, X: d.int("x"), Y: d.int("y"), ID: d.int("id")}
}

func (d *decoder) jumpHead() Jump {
	return Jump{
		Priority: d.float("priority"), DayPasses: d.int("day passes") != 0,
		ID: d.int("id"), From: d.int("from"), To: d.int("to"),
	}
}

func (d *decoder) jumpDisplay(j *Jump) {
	j.AlwaysShow, j.UseLimit, j.Order = d.flag("always show"), d.int("use limit"), d.int("display order")
}

func (d *decoder) jumpTexts(j *Jump) {
	j.Formula, j.Text, j.Description = d.string("condition formula"), d.string("text"), d.string("description")
}

func (d *decoder) list(field string) List {
	n := d.count(field, maxEntries)
	return List{MustMatch: d.flag(field), Numbers: repeat(d, n, func() int32 { return d.int(field) })}
}
