package guards

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/fabula-engine/fabula/continuity"
	"github.com/fabula-engine/fabula/evidence"
	"github.com/fabula-engine/fabula/reconcile"
)

// BenchmarkPage judges a page of 500 words with 10 intents, the last of them shown at its very end.
// The baseline is encoding/json reading the same two documents.
func BenchmarkPage(b *testing.B) {
	pageJSON, sceneJSON := readFile(b, "testdata/page.json"), readFile(b, "testdata/scene.json")
	var page reconcileDocument
	var scene struct {
		Characters []continuity.Character
		Patch      continuity.Patch
	}
	unmarshal := func(b *testing.B) {
		if json.Unmarshal(pageJSON, &page) != nil || json.Unmarshal(sceneJSON, &scene) != nil {
			b.Fatal("cannot read the page")
		}
	}
	judge := func(b *testing.B) {
		reconciled := reconcile.Reconcile(page.Plan.Plan, page.WriterOutput.Prose, page.PreviousState)
		linted := continuity.Lint(scene.Characters, scene.Patch)
		if len(reconciled.Diagnostics)+len(linted.Issues) > 0 {
			b.Fatal(reconciled.Diagnostics, linted.Issues)
		}
	}
	stems := func(*testing.B) { evidence.Stems(page.WriterOutput.Narrative) }
	for _, step := range []struct {
		name string
		run  func(*testing.B)
	}{{"baseline", unmarshal}, {"reconcile+lint", judge}, {"stems", stems}} {
		step.run(b) // loads the page, and then the tables
		b.Run(step.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				step.run(b)
			}
		})
	}
}

func readFile(tb testing.TB, name string) []byte {
	tb.Helper()
	content, err := os.ReadFile(name)
	if err != nil {
		tb.Fatal(err)
	}
	return content
}
