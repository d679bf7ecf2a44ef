package quest

// locationTypes gives the flag of each QMM location type.
var locationTypes = [...]LocationFlags{0, Start, Empty, Success, Failure, Death}

// A QM location may have several flags, and QMM has room for one. Write keeps them all as the
// Amount of a last change with this formula and no parameter, which has no effect in any player.
const flagsMarker = "location flags"

func (d *decoder) qmm(magic int32) *Quest {
	q := &Quest{OldRules: magic == magicQMMOldRules}
	h := &q.Header
	if magic != magicQMMEarly {
		h.MajorVersion, h.MinorVersion, h.ChangeLog = d.int("major version"), d.int("minor version"), d.string("change log")
	}
	h.GiverRace, h.WhenDone, h.PlanetRace = d.byte("giver's race"), d.byte("when done"), d.byte("planet's race")
	h.Career, h.PlayerRace = d.byte("career"), d.byte("player's race")
	d.sizes(h)
	h.DefaultUseLimit, h.Difficulty = d.int("default jump limit"), d.int("difficulty")

	q.Params = parts(d, "parameter", d.count("parameter count", maxParams), d.qmmParam)
	h.ToStar = d.string("to-star")
	d.names(h)
	locations, jumps := d.counts(q)
	q.Locations = parts(d, "location", locations, d.qmmLocation)
	q.Jumps = parts(d, "jump", jumps, d.qmmJump)
	return q
}

func (d *decoder) media() Media {
	return Media{d.string("image"), d.string("sound"), d.string("track")}
}

func (d *decoder) qmmParam() Param {
	p := Param{Min: d.int("min"), Max: d.int("max"), Kind: ParamKind(d.byte("kind"))}
	d.skip(3)
	d.paramDisplay(&p)
	p.Media, p.Start = d.media(), d.string("start formula")
	return p
}

func (d *decoder) qmmLocation() Location {
	l := d.locationHead()
	l.VisitLimit = d.int("visit limit")
	if kind := int(d.byte("type")); kind < len(locationTypes) {
		l.Flags = locationTypes[kind]
	}
	l.Changes = d.qmmChanges()
	if last := len(l.Changes) - 1; last >= 0 && l.Changes[last].Param == 0 && l.Changes[last].Formula == flagsMarker {
		l.Flags = LocationFlags(l.Changes[last].Amount)
		l.Changes = append([]Change(nil), l.Changes[:last]...)
	}
	l.Texts = repeat(d, d.count("text count", maxEntries), func() Text { return Text{d.string("text"), d.media()} })
	l.TextByFormula, l.TextFormula = d.flag("text by formula"), d.string("text formula")
	return l
}

func (d *decoder) qmmJump() Jump {
	j := d.jumpHead()
	d.jumpDisplay(&j)
	j.Conditions = repeat(d, d.count("condition count", maxEntries), func() Condition {
		return Condition{
			Param: d.int("condition parameter"), From: d.int("condition from"), To: d.int("condition to"),
			Values: d.list("value list"), Divisors: d.list("divisor list"),
		}
	})
	j.Changes = d.qmmChanges()
	d.jumpTexts(&j)
	j.Media = d.media()
	return j
}

func (d *decoder) qmmChanges() []Change {
	return repeat(d, d.count("change count", maxEntries), func() Change {
		return Change{
			Param: d.int("change parameter"), Amount: d.int("amount"),
			Visibility: Visibility(d.byte("visibility")), Mode: Mode(d.byte("mode")),
			Formula: d.string("change formula"), CriticalText: d.string("critical text"), Media: d.media(),
		}
	})
}
