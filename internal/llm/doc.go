// Package llm puts language models of several providers behind one call, [Client.Complete].
//
// Each wire format is one file over the provider's own SDK, and does no more than turn a [Request]
// into events. All that should be the same everywhere is done once, around them: the key and where
// it may go, limits on time and size, retries, options that a server refuses, thinking blocks,
// cost, and errors that say what to do.
//
// The package knows nothing of stories or games. [Open] reads the environment and calls nothing.
package llm
