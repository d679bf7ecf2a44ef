package evidence_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/fabula-engine/fabula/evidence"
)

func shownBy(entry, prose string) string {
	gate := evidence.NewGate(nil, prose, entry)
	return gate.Find([][]string{gate.Anchors("", entry)}, prose)[0]
}

// expect reads lines of "entry | prose".
func expect(t *testing.T, shown bool, cases string) {
	t.Helper()
	for line := range strings.Lines(strings.TrimSpace(cases)) {
		entry, prose, _ := strings.Cut(strings.TrimSpace(line), " | ")
		if got := shownBy(entry, prose) != ""; got != shown {
			t.Errorf("%q in %q: shown is %v; anchors %q", entry, prose, got, evidence.NewGate(nil, prose, entry).Anchors("", entry))
		}
	}
}

func TestEnglishMatchesAcrossCaseAndInflection(t *testing.T) {
	expect(t, true, `
		Wolf | The WOLVES came down.
		Thieves | A thief is in the yard.
		Stolen | Someone steals it.
		Steal | He stole away.
		Children | A child cries.
		Mice | A mouse!
		Guardsman | Two guardsmen wait.
		Knife | She has two knives.
		Leaf | The leaves are red.
		Bite | The snake bit you.
		Broken | It broke.
		Burnt | It is burning.
		Fled | They flee.
		Stab | He was stabbed.
		Dying | The mule died.
		Spies | He is a spy.
		Witness | They witnessed it.
		Stiletto | Two stilettos gleam.
		Wolf's | The wolves' eyes shine.
		Miller | The miller’s cart is here.
		Lantern | “Lantern,” she says.
		Lantern | ‘Lantern’ is all it says.
		Lantern | You find a _lantern_ and a *rope*.
		Lantern | It was there—lantern and all.
		Lantern | It was dark.Lanterns were lit.
		Lantern | A lantern-lit room.
		Firewood | They chop fire-wood.
		Step-daughter | Her stepdaughter sang.
		Café | The cafe is shut.
		Naive | How naïve of you.
		Eclair | Two Éclairs are left.
		O'Brien | O’Brien’s hat is here.
		War | The war is over.
		Son | His sons ride out.
		Room 217 | The plate says 217.
	`)
	expect(t, true, "Café | The cafe\u0301 is shut.\nLantern | The lan\u00adtern is lit.\nLantern | A\u00a0lantern\u00a0swings.")
}

func TestAnchorsNeverMatchPartOfAnotherWord(t *testing.T) {
	expect(t, false, `
		Rat | You would rather not.
		Rat | The ration is gone.
		Key | A monkey on a donkey.
		Ring | Bring the string.
		Arm | The army is in armour.
		Hand | A handful of dust.
		Wit | A witness is found.
		Organ | The organization is old.
		Cart | The cartographer sighs.
		Fireplace | The fire is out.
		Wound | The wind blows.
		Weed | A wee dram.
		Cans | You can do it.
		Вор | Ворота открыты.
		Кот | Тот, который пришёл.
		Rat | Das Rathaus ist nicht offen.
		Sol | El soldado está en la puerta.
		Rat | Le râteau est dans la grange.
	`)
}

func TestFunctionWordsAndLightWordsProveNothing(t *testing.T) {
	expect(t, false, `
		Take the lantern | You take a breath and go to the door.
		Go and make it | You go and make it.
		It isn't there | It isn't there.
		Went to get the doctor | She went to get water.
		Der Schlüssel ist in der Truhe | Der Hund ist in der Küche und er geht nicht.
		Tiene la llave de la torre | El perro tiene la pelota de la niña.
		Il prend la clé de la tour | Il prend le pain de la table.
		Он взял ключ от башни | Он взял хлеб от матери.
		他拿了我的钥匙 | 他拿了我的面包。
		鍵がなくなっている | 雨が降らなくなっている。
		ランタンを持っている | 彼は本を持っている。
		盗まれた指輪 | 町は霧に包まれた。
	`)
}

func TestOtherLanguagesMatchAcrossInflection(t *testing.T) {
	expect(t, true, `
		Ключ | Она открыла дверь ключом.
		Замок | У замка никого нет.
		Огонь | Дыма без огня не бывает.
		Кинжал | Он ударил кинжалом.
		Верёвка | Возьми веревку.
		Украсть | Кто-то украл его.
		Ребёнок | ДЕТИ спят.
		Wolf | Die Wölfe heulen in der Nacht.
		Schlüssel | Er klimpert mit den Schlüsseln.
		Gestohlen | Jemand stahl es.
		Straße | Die STRASSEN sind leer.
		Haus | Die Häuser brennen.
		Llave | Busca las llaves en el suelo.
		Luz | Se apagan las luces.
		Ladrón | ¡Ladrones!
		Morder | El perro te muerde.
		Herido | La flecha lo hirió.
		Cheval | Les chevaux sont dans la cour.
		Épée | Il tire l’épée du fourreau.
		Œil | Ses yeux brillent.
		Volé | Quelqu'un vola la bourse.
		L'anneau d'or | Les anneaux sont perdus.
		Κλειδί | Το ΚΛΕΙΔΙ είναι εδώ.
	`)
}

func TestUnspacedScriptsMatchByRuns(t *testing.T) {
	expect(t, true, `
		生锈的钥匙 | 你在桌上找到一把钥匙。
		狼 | 狼群包围了房子。
		狼群包围了房子 | 远处传来狼群的嚎叫。
		黃銅燈籠 | 她提起燈籠。
		錆びた鍵 | 机の上に鍵がある。
		盗まれた | 誰かが盗んだ。
		真鍮のランタン | 彼女はランタンを掲げた。
		ランタン | ﾗﾝﾀﾝが揺れる。
		おにぎり | 母がおにぎりを作った。
		USBメモリ | 机にUSBがある。
		열쇠를 찾았다 | 열쇠가 없다.
		กุญแจทอง | เขาพบกุญแจบนโต๊ะ
	`)
	expect(t, false, `
		钥匙 | 他拿起汤匙。
		ランタン | レストランに入った。
		古い地図 | 地面が揺れた。
	`)
}

func TestFindQuotesTheFirstSentenceAsWritten(t *testing.T) {
	for prose, want := range map[string]string{
		"It is dark.  A  LANTERN hangs here! Another lantern too.": "A  LANTERN hangs here!",
		"It is dark\r\n\r\nLanterns, e.g. this one, help. Good.":   "Lanterns, e.g. this one, help.",
		"“Who is there?” A lantern lifts.":                         "A lantern lifts.",
		"很暗。你看到lantern了。好。":                                        "你看到lantern了。",
	} {
		if got := shownBy("Lantern", prose); got != want {
			t.Errorf("in %q: got %q, want %q", prose, got, want)
		}
	}
}

func TestFindPrefersEarlierTexts(t *testing.T) {
	got := evidence.NewGate(nil).Find([][]string{{"rope"}, {"key", "lamp"}, nil, {"ropes"}}, "A lamp. A key.", "A key. A rope.")
	if want := []string{"A rope.", "A lamp.", "", "A rope."}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnyTextWithAnchorsShowsItself(t *testing.T) {
	pieces := strings.Split("wolf|Wölfe|l'|'s|’|-|_|.|. |:| | |\n|\r\n|é|É|о\u0301|\xff|ключ|ё|й|狼|的|の|を|ラン|ー|ｶﾞ|ก|열|12|½|ß|ﬁ|😀|the|A|men|。", "|")
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		parts := make([]string, 1+random.IntN(8))
		for i := range parts {
			parts[i] = pieces[random.IntN(len(pieces))]
		}
		showsItself(t, strings.Join(parts, ""))
	}
}

func FuzzAnyTextShowsItself(f *testing.F) {
	for _, text := range []string{"the ʼʼsʼ of it", "0\xca", "ʼ0ʼA", "L'épée du fire-wood. Wolves' den!", "Ключ от замка\u0301", "狼の鍵とランタン。กุญแจ"} {
		f.Add(text)
	}
	f.Fuzz(showsItself)
}

func showsItself(t *testing.T, text string) {
	gate := evidence.NewGate([]string{"狼"}, text)
	evidence.Stems(text)
	anchors := gate.Anchors("", text)
	if sentence := gate.Find([][]string{anchors}, text)[0]; (sentence != "") != (len(anchors) > 0) || !strings.Contains(text, sentence) {
		t.Fatalf("%+q has the anchors %+q, and is shown by %+q", text, anchors, sentence)
	}
}
