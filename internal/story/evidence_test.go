package story_test

import (
	"testing"

	"github.com/fabula-engine/fabula/internal/story"
	"github.com/fabula-engine/fabula/reconcile"
)

func TestTheEvidenceIsTheSentenceThatSaysMostOfAnEntry(t *testing.T) {
	page := newTable(t).begin(turn{
		plan:  story.Plan{Intents: reconcile.Intents{Health: adds("Sprained ankle", "Swollen wrist")}},
		draft: story.Draft{Narrative: "Mud grips your ankles. You fall, spraining an ankle. The sprained ankle throbs.", Summary: "Your wrist swells."},
	})
	equal(t, "sentences", []string{page.Effects[0].Sentence, page.Effects[1].Sentence}, []string{"You fall, spraining an ankle.", "Your wrist swells."})
}
