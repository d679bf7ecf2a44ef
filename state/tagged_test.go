package state_test

import (
	"testing"

	"github.com/fabula-engine/fabula/state"
)

func TestParseTaggedSplitsAtTheFirstColon(t *testing.T) {
	for text, want := range map[string][3]string{
		"THREAT_FIRE: Fire spreading":          {"THREAT_FIRE", "Fire spreading", "THREAT_FIRE: Fire spreading"},
		"CONSTRAINT_LOW_OIL: Oil for one hour": {"CONSTRAINT_LOW_OIL", "Oil for one hour", "CONSTRAINT_LOW_OIL: Oil for one hour"},
		"THREAD_CLOCK: It stopped at 3:15":     {"THREAD_CLOCK", "It stopped at 3:15", "THREAD_CLOCK: It stopped at 3:15"},
		"  THREAT_FIRE :   Fire spreading  ":   {"THREAT_FIRE", "Fire spreading", "THREAT_FIRE :   Fire spreading"},
		"threat_пожар:Горит":                   {"threat_пожар", "Горит", "threat_пожар:Горит"},
		"THREAT_狼：狼群":                          {"THREAT_狼", "狼群", "THREAT_狼：狼群"},
	} {
		if got, ok := state.ParseTagged(text); !ok || [3]string{got.Prefix, got.Description, got.Raw} != want {
			t.Errorf("ParseTagged(%q) = %q, %v; want %q", text, got, ok, want)
		}
	}
}

func TestParseTaggedRefusesWhatLacksAPart(t *testing.T) {
	for _, text := range []string{
		"", "THREAT_FIRE Fire spreading", "DANGER_FIRE: Fire spreading", "THREAT_FIRE", "THREAT_FIRE:  ",
		"THREAT_: Fire", "THREAT: Fire", ": Fire", "THREAT_FIRE spreads: fast", "THREATS_FIRE: Fire",
	} {
		if got, ok := state.ParseTagged(text); ok {
			t.Errorf("ParseTagged(%q) = %q", text, got)
		}
	}
}

func TestTagCategoryAcceptsOnlyBareTags(t *testing.T) {
	for tag, want := range map[string]state.Category{
		"THREAT_WOLVES": state.Threats, "CONSTRAINT_LOW_OIL": state.Constraints, " thread_box_2 ": state.Threads,
		"THREAT_FIRE: Fire spreading": "", "THREAT_FIRE:": "", "DANGER_FIRE": "", "": "", "inv-1": "",
	} {
		if got, ok := state.TagCategory(tag); got != want || ok != (want != "") {
			t.Errorf("TagCategory(%q) = %q, %v; want %q", tag, got, ok, want)
		}
	}
}

func FuzzTaggedEntriesAreRemovedByTheirTag(f *testing.F) {
	f.Add(" threat_пожар ：Горит: да", "THREAT_ПОЖАР")
	f.Fuzz(func(t *testing.T, text, removal string) {
		added, _ := state.Apply(state.Snapshot{}, state.Changes{Deltas: state.Deltas{ThreatsAdded: []string{text}}})
		removed, _ := state.Apply(added, state.Changes{Deltas: state.Deltas{ThreatsRemoved: []string{removal, text}}})
		if len(removed.Threats) > 0 {
			t.Errorf("%q does not remove %+v", text, removed.Threats)
		}
	})
}
