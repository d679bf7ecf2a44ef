package continuity

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fabula-engine/fabula/state"
)

// holdings is the structured state, indexed by keys: the authority on every line.
type holdings struct {
	// ids gives the stored spelling of each character's id.
	ids   map[string]string
	stock map[holding]*stock
	// holders gives the id of the first character whose inventory or containers have each item.
	holders map[string]string
}

// stock is all that one character's structured state says of one label.
type stock struct {
	items    []Item
	postures []posture
	// stray is a container that lists the label although no such item is in it.
	stray string
}

func index(characters []Character) holdings {
	h := holdings{ids: map[string]string{}, stock: map[holding]*stock{}, holders: map[string]string{}}
	for _, character := range characters {
		subject := state.Key(character.ID)
		h.ids[subject] = character.ID
		for _, item := range character.Inventory {
			s := h.stockOf(character.ID, holding{subject, state.Key(item.Item)})
			s.items = append(s.items, item)
			s.postures = append(s.postures, posture{state.Key(item.Status), state.Key(item.Container)})
		}
		for _, container := range character.Containers {
			for _, label := range container.Contents {
				h.stockOf(character.ID, holding{subject, state.Key(label)}).listIn(container.Container)
			}
		}
	}
	return h
}

func (h holdings) stockOf(id string, key holding) *stock {
	if h.stock[key] == nil {
		h.stock[key] = &stock{}
	}
	if _, held := h.holders[key.item]; !held {
		h.holders[key.item] = id
	}
	return h.stock[key]
}

func (s *stock) listIn(container string) {
	key := state.Key(container)
	in := func(key string) int {
		return slices.IndexFunc(s.postures, func(p posture) bool { return p.container == key })
	}
	if key == "" || in(key) >= 0 {
		return
	}
	if loose := in(""); loose >= 0 {
		s.postures[loose].container = key
	} else if s.stray == "" {
		s.stray = container
	}
}

// has reports whether the subject's inventory has the item at all. The world has what nobody has.
func (h holdings) has(key holding) bool {
	if key.subject == state.World {
		_, held := h.holders[key.item]
		return !held
	}
	s := h.stock[key]
	return s != nil && len(s.items) > 0
}

func (h holdings) corroborates(line meaning) bool {
	if has := h.has(line.holding); !has || line.subject == state.World {
		return has
	}
	s := h.stock[line.holding]
	return s.stray == "" && slices.ContainsFunc(s.postures, func(p posture) bool {
		return (line.status == "" || line.status == p.status) && (line.container == "" || line.container == p.container)
	})
}

// objection says whom an uncorroborated line concerns, and what is true instead.
func (h holdings) objection(line line) (character, truth string) {
	holder, held := h.holders[line.item]
	id, known := h.ids[line.subject]
	switch {
	case line.subject == state.World:
		return holder, holder + " still has it"
	case !known:
		id = writtenSubject(line.text)
		return id, fmt.Sprintf("there is no character %q", id)
	case h.has(line.holding):
		s := h.stock[line.holding]
		truth = fmt.Sprintf("the inventory says %q", Line(id, s.items[0]))
		if s.stray != "" {
			truth += fmt.Sprintf(" and the container %q lists it", s.stray)
		}
		return id, truth
	case held && holder != id:
		return id, fmt.Sprintf("%s has it, not %s", holder, id)
	}
	return id, "the inventory of " + id + " has no such item"
}

func writtenSubject(text string) string {
	subject, _, _ := strings.Cut(text, "->")
	return strings.TrimSpace(subject[strings.Index(subject, ":")+1:])
}
