// Package story makes the pages of a branching story.
//
// A page is made in fixed steps:
//
//	scene -> plan -> check the plan -> write -> reconcile -> continuity -> commit
//	           ^------------ once more, with the diagnostics ------'
//
// A [Teller] proposes and a [Store] keeps; this package decides, and imports neither. State changes
// only through deltas that the reconciler accepted, so a page's state is always its parent's state
// with its own changes applied, which [Engine.Audit] checks.
//
// Pages are immutable and form a tree. What only grows (canon, summaries) is never copied from page
// to page: each page adds its own [Memory] rows, and a scene recalls a bounded number of those on
// its branch. That is why a page costs the same at any depth.
package story
