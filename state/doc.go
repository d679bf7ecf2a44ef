// Package state holds what is true now in a story, in place of a log of all that has happened.
//
// A [Snapshot] has a location, six kinds of entry and the canon. A threat, constraint or thread
// is written "TAG: description" and is removed by its tag alone, so that nobody has to repeat its
// text exactly; [Apply] numbers the other entries.
//
// [Apply] is the one way from a snapshot to the next. It is lenient: it skips what it cannot use
// and says so. Whether a change should be made at all is for package reconcile to decide.
// Nothing here reads prose, a clock or a file.
package state
