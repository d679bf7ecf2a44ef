package state

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// retract takes facts out of the canon. A character whose last fact goes stays known.
func (s *step) retract(retracted []Fact) {
	if len(retracted) == 0 {
		return
	}
	keyOf := func(fact Fact) Fact { return Fact{Key(fact.CharacterName), Key(fact.Text)} }
	found := map[Fact]bool{}
	for _, fact := range retracted {
		if !isBlank(fact.Text) {
			found[keyOf(fact)] = false
		}
	}
	without := func(name string, facts []string) []string {
		return slices.DeleteFunc(facts, func(text string) bool {
			key := keyOf(Fact{name, text})
			_, wanted := found[key]
			if wanted {
				found[key] = true
			}
			return wanted
		})
	}
	s.next.Canon = without("", s.next.Canon)
	for name, facts := range s.next.CharacterCanon {
		s.next.CharacterCanon[name] = without(name, facts)
	}
	for _, fact := range retracted {
		if !isBlank(fact.Text) && !found[keyOf(fact)] {
			s.warn("canonRetracted", "%q is not canon; skipped", fact.Text)
		}
	}
}

func (s *step) addCanon(world []string, characters map[string][]string) {
	s.next.Canon = appendFacts(s.next.Canon, world)
	if len(characters) == 0 {
		return
	}
	spellings := map[string]string{}
	for _, stored := range slices.Backward(slices.Sorted(maps.Keys(s.next.CharacterCanon))) {
		spellings[Key(stored)] = stored
	}
	for _, name := range slices.Sorted(maps.Keys(characters)) {
		facts := appendFacts(nil, characters[name])
		switch {
		case len(facts) == 0:
		case isBlank(name):
			s.warn("newCharacterCanonFacts", "%q names no character; skipped", facts)
		default:
			if s.next.CharacterCanon == nil {
				s.next.CharacterCanon = map[string][]string{}
			}
			if _, stored := s.next.CharacterCanon[name]; !stored {
				key := Key(name)
				name = cmp.Or(spellings[key], strings.TrimSpace(name))
				spellings[key] = name
			}
			s.next.CharacterCanon[name] = append(s.next.CharacterCanon[name], facts...)
		}
	}
}

func appendFacts(canon, facts []string) []string {
	for _, fact := range facts {
		if !isBlank(fact) {
			canon = append(canon, strings.TrimSpace(fact))
		}
	}
	return canon
}
