package exchange

import (
	"bytes"
	"testing"

	"github.com/fabula-engine/fabula/internal/story"
)

func TestJSONRestoresAStoryExactly(t *testing.T) {
	engine, other := newEngine(t), newEngine(t)
	for _, id := range []string{
		grown(t, engine),
		imported(t, engine, sampleCard(), Options{}).Stories[0].ID,
		imported(t, engine, mill().zip(), Options{}).Stories[0].ID,
	} {
		request := Request{StoryID: id, Format: "json"}
		first := exported(t, engine, request)
		same(t, "story", imported(t, other, first, Options{}).Stories[0], must(engine.Story(t.Context(), id)))
		same(t, "pages", pagesOf(t, other, id), pagesOf(t, engine, id))
		same(t, "second export", string(exported(t, other, request)), string(first))
	}
}

func TestJSONNeverCarriesABaseURL(t *testing.T) {
	engine := newEngine(t)
	imported(t, engine, mill().zip(), Options{})
	must(engine.Configure(t.Context(), "mill", story.Settings{Model: "openai:x", BaseURL: "http://127.0.0.1:1/v1"}))
	file := exported(t, engine, Request{StoryID: "mill", Format: "json"})
	same(t, "the export has the address", bytes.Contains(file, []byte("127.0.0.1")), false)

	file = bytes.Replace(file, []byte(`"settings":{`), []byte(`"settings":{"baseUrl":"http://127.0.0.1:1","promptDir":"prompts",`), 1)
	result := imported(t, engine, file, Options{})
	same(t, "settings", result.Stories[0].Settings, story.Settings{Model: "openai:x"})
	warned(t, result.Warnings, "cannot set a base URL", `"openai:x"`)
}

func TestJSONThatIsNewerOrDamagedIsRefused(t *testing.T) {
	engine := newEngine(t)
	imported(t, engine, mill().zip(), Options{})
	file := exported(t, engine, Request{StoryID: "mill", Format: "json"})
	for reason, data := range map[string][]byte{
		"version 2 of fabula-story": []byte(`{"pages":"elsewhere","format":"fabula-story","version":2}`),
		"not valid JSON":            file[:len(file)/2],
		"should have 4 pages":       bytes.Replace(file, []byte(`"pageCount":3`), []byte(`"pageCount":4`), 1),
		"but the changes give":      bytes.Replace(file, []byte(`"currentLocation":"Loft"`), []byte(`"currentLocation":"Moon"`), 1),
	} {
		refused(t, engine, data, reason)
	}
}

func TestAnExportLeavesOutPagesMadeSinceItBegan(t *testing.T) {
	engine, other := newEngine(t), newEngine(t)
	imported(t, engine, mill().zip(), Options{})
	request := Request{StoryID: "mill", Format: "json"}
	before := exported(t, engine, request)
	format, from, err := open(t.Context(), engine, request)
	must(0, err)
	must(engine.Choose(t.Context(), story.Move{StoryID: "mill", PageID: 1, Index: 2}, story.Options{}))
	must(engine.Choose(t.Context(), story.Move{StoryID: "mill", PageID: 1, Say: "Sing"}, story.Options{}))
	var out bytes.Buffer
	must(0, format.write(&out, from))
	same(t, "export", out.String(), string(before))
	imported(t, other, out.Bytes(), Options{})
}
