// Package reconcile is the only way from a plan to a change of state.
//
// A planner proposes changes, a writer tells the scene, and [Reconcile] decides. It normalises the
// intents, expands replacements, checks them against the previous state and each other, and asks
// package evidence whether the prose speaks of each one. What passes becomes deltas for
// [state.Apply]; what fails becomes a [Diagnostic] that names the thing and the way out.
//
// A page takes three calls: [CheckPlan] before the writer, [Reconcile] after, and [state.Apply] if
// there is no diagnostic. The package's example shows them.
//
// The prose can refuse a change but never make one, and the same input always gives the same result.
// The gate proves that the prose speaks of an entry, not that it agrees with it.
package reconcile
