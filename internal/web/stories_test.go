package web

import "testing"

func TestAStoryIsBegunListedChangedAndDeleted(t *testing.T) {
	s := newSite(t)
	first := s.call("POST /stories", `{"character":"A clerk","tone":"Dry"}`).is(201, "id", "1", "parentPageId", "")
	path := "/stories/" + first.get("storyId")
	if got := first.header.Get("Location"); got != apiRoot+path+"/pages/1" {
		t.Errorf("Location is %s", got)
	}
	s.call("GET /stories", "").is(200, "#", "1", "0.character", "A clerk", "0.model", "offline")
	s.call("POST "+path+"/pages/1/choices", `{"index":0}`).is(200)

	s.call("PATCH "+path, `{"bookmark":1,"spendingLimit":2.5}`).is(200, "bookmark", "1", "spendingLimit", "2.5")
	s.call("PATCH "+path, `{"bookmark":9,"pageWords":100}`).is(404)
	s.call("PATCH "+path, `{"bookmark":2,"model":"test:keyless"}`).is(422)
	s.call("GET "+path, "").is(200, "bookmark", "1", "pageWords", "", "model", "offline", "tone", "Dry")

	s.call("DELETE "+path, "").is(204)
	s.call("DELETE "+path, "").is(404)
	s.call("GET "+path+"/pages/1", "").is(404)
	s.call("GET /stories", "").is(200, "#", "0")
}

func TestARefusedPageGivesItsReasonsAndChangesNothing(t *testing.T) {
	s := newSite(t)
	path := s.begin()
	s.call("POST "+path+"/pages/1/choices", `{"index":0,"model":"test:vague"}`).
		fails(422, "GENERATION_RECONCILIATION_FAILED", "refused twice").
		is(422, "diagnostics.0.code", "MISSING_NARRATIVE_EVIDENCE", "attempts.#", "2",
			"diagnostics.0.explanation", "A planned change never happened in the prose.")
	s.call("GET "+path, "").is(200, "pages", "1", "model", "offline")
	s.call("GET "+path+"/attempts?parentPageId=1", "").is(200, "#", "2", "1.diagnostics.0.code", "MISSING_NARRATIVE_EVIDENCE")
	s.call("POST "+path+"/pages/1/choices", `{"index":0}`).is(200, "id", "2")
}
