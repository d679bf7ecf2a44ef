package formula

import (
	"math"
	"testing"
	"unicode/utf16"
)

// aleaInDoubles is the generator as its author defines it.
func aleaInDoubles(seed string) func() float64 {
	n := float64(0xEFC8249D)
	hash := func(unit uint16) float64 {
		h := float64(0.02519603282416938 * (n + float64(unit)))
		n = math.Trunc(h)
		h = float64((h - n) * n)
		n = math.Trunc(h)
		n += float64((h - n) * 0x1p32)
		return math.Mod(math.Trunc(n), 0x1p32) * 0x1p-32
	}
	s, c := [3]float64{hash(' '), hash(' '), hash(' ')}, 1.0
	for _, unit := range utf16.Encode([]rune(seed)) {
		for i := range s {
			if s[i] -= hash(unit); s[i] < 0 {
				s[i]++
			}
		}
	}
	return func() float64 {
		t := float64(2091639*s[0]) + float64(c*0x1p-32)
		c = math.Trunc(t)
		s = [3]float64{s[1], s[2], t - c}
		return s[2]
	}
}

func TestIntegersGiveWhatAleasDoublesDo(t *testing.T) {
	for _, seed := range []string{"", "1", "Рейнджер", "🚀 to the moon"} {
		r, next := NewRand(seed), aleaInDoubles(seed)
		for range 1000 {
			if got, want := r.Draw(1_000_000), int(next()*1_000_000); got != want {
				t.Fatalf("seed %q: %d, want %d", seed, got, want)
			}
			if got, want := r.drawWide(4_000_000_001), int64(next()*4_000_000_001); got != want {
				t.Fatalf("seed %q: %d, want %d", seed, got, want)
			}
		}
	}
}
