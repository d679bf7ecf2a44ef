package state

import (
	"maps"
	"slices"
	"strings"
)

// retract takes facts out of the canon. A character whose last fact goes stays known.
func (s *step) retract(retracted []Fact) {
	for _, fact := range retracted {
		key := Key(fact.Text)
		if key == "" {
			continue
		}
		found := false
		without := func(facts []string) []string {
			left := slices.DeleteFunc(facts, func(text string) bool { return Key(text) == key })
			found = found || len(left) < len(facts)
			return left
		}
		if about := Key(fact.CharacterName); about == "" {
			s.next.Canon = without(s.next.Canon)
		} else {
			for name, facts := range s.next.CharacterCanon {
				if Key(name) == about {
					s.next.CharacterCanon[name] = without(facts)
				}
			}
		}
		if !found {
			s.warn("canonRetracted", "%q is not canon; skipped", fact.Text)
		}
	}
}

func (s *step) addCanon(world []string, characters map[string][]string) {
	s.next.Canon = appendFacts(s.next.Canon, world)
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
			name = s.storedName(name)
			s.next.CharacterCanon[name] = append(s.next.CharacterCanon[name], facts...)
		}
	}
}

func (s *step) storedName(name string) string {
	if _, stored := s.next.CharacterCanon[name]; stored {
		return name
	}
	key := Key(name)
	for _, stored := range slices.Sorted(maps.Keys(s.next.CharacterCanon)) {
		if Key(stored) == key {
			return stored
		}
	}
	return strings.TrimSpace(name)
}

func appendFacts(canon, facts []string) []string {
	for _, fact := range facts {
		if !isBlank(fact) {
			canon = append(canon, strings.TrimSpace(fact))
		}
	}
	return canon
}
