package play

import (
	"cmp"
	"fmt"
	"strings"
	"time"
	"unicode"

	"github.com/fabula-engine/fabula/quest"
)

// A Language is that of the built-in texts and names. It does not translate a quest.
type Language string

// The languages of the original game.
const (
	English Language = "eng"
	Russian Language = "rus"
)

// ParseLanguage reads a language as people write it: "eng", "en" or "English", "rus", "ru" or
// "Russian", in any letter case.
func ParseLanguage(name string) (Language, error) {
	switch strings.ToLower(strings.TrimSpace(name)) {
	case "eng", "en", "english":
		return English, nil
	case "rus", "ru", "russian":
		return Russian, nil
	}
	return "", fmt.Errorf("unknown language %.20q: use %s or %s", name, English, Russian)
}

// Names are what a quest's text calls the player and the world. An empty one is the language's own.
type Names struct {
	Ranger               string // the player
	FromPlanet, FromStar string
	ToPlanet, ToStar     string
	Money                string // the reward
}

type phrases struct {
	names                    Names
	accept, next, backToShip string
	months                   [12]string
}

var english = phrases{
	Names{"Gref", "Earth", "Sol", "Bonnasis", "Procyon", "10000"},
	"I agree", "Next", "Go back to ship",
	[12]string{
		"January", "February", "March", "April", "May", "June",
		"July", "August", "September", "October", "November", "December",
	},
}

var russian = phrases{
	Names{"Греф", "Земля", "Солнечная", "Боннасис", "Процион", "10000"},
	"Я берусь за это задание", "Далее", "Вернуться на корабль",
	[12]string{
		"Января", "Февраля", "Марта", "Апреля", "Мая", "Июня",
		"Июля", "Августа", "Сентября", "Октября", "Ноября", "Декабря",
	},
}

func phrasesOf(language Language, names Names) (phrases, error) {
	language, err := ParseLanguage(string(language))
	p := english
	if language == Russian {
		p = russian
	}
	own := p.names
	p.names = Names{
		cmp.Or(names.Ranger, own.Ranger), cmp.Or(names.FromPlanet, own.FromPlanet), cmp.Or(names.FromStar, own.FromStar),
		cmp.Or(names.ToPlanet, own.ToPlanet), cmp.Or(names.ToStar, own.ToStar), cmp.Or(names.Money, own.Money),
	}
	return p, err
}

// date writes a day of the quest's calendar, which is a thousand years ahead.
func (p *phrases) date(today time.Time, daysLater int) string {
	year, month, day := today.Date()
	year, month, day = time.Date(year, month, day+daysLater, 0, 0, 0, 0, time.UTC).Date()
	return fmt.Sprintf("%d %s %d", day, p.months[month-1], year+1000)
}

// Language returns the language that the quest is written in, judging by its letters.
func (p *Program) Language() Language { return p.language() }

func detectLanguage(q *quest.Quest) Language {
	const enough = 4000
	var cyrillic, latin int
	read := func(text string) {
		inTag := false
		for _, r := range text {
			switch {
			case r == '<' || r == '>' || r == ' ':
				inTag = r == '<'
			case inTag || cyrillic+latin > enough:
			case 'a' <= r && r <= 'z':
				latin++
			case r > unicode.MaxASCII && unicode.Is(unicode.Cyrillic, r):
				cyrillic++
			}
		}
	}
	read(q.TaskText)
	read(q.SuccessText)
	for i := 0; i < len(q.Locations) && cyrillic+latin <= enough; i++ {
		for _, t := range q.Locations[i].Texts {
			read(t.Text)
		}
	}
	if cyrillic > latin {
		return Russian
	}
	return English
}
