// Package store keeps stories, quests and their games in SQLite or PostgreSQL, with one set of
// queries. It holds no rule of play.
//
// Every write is one transaction, and none is open while a model is called, so a kill at any moment
// leaves whole pages only. Writers of one story take turns on its row.
//
// # Branches
//
// A run is an unforked line of pages: a page's first child continues its run, and every later
// child starts a run that remembers where it forked. Memories are numbered in the order in which
// they are stored, so "on this branch" means "in one of the branch's runs, and numbered no higher
// than where the branch left that run". Finding those runs costs one step for each fork on the
// way, and none for depth.
package store
