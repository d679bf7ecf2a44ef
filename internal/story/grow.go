package story

import (
	"context"
	"slices"
)

// MaxGrowth bounds the pages that one call of [Engine.Grow] writes.
const MaxGrowth = 1_000_000

// Growth says how to grow a story unattended.
type Growth struct {
	Pages int
	// Deep goes down one branch from the newest page and never ends it. Otherwise the tree fills
	// level by level.
	Deep bool
	// Made, unless nil, is told of each new page.
	Made func(Page)
}

// Grow writes more pages and says how many: fewer than asked where every branch has ended, or
// with an error. Each page is committed as it is made.
func (e *Engine) Grow(ctx context.Context, storyID string, growth Growth, options Options) (int, error) {
	if growth.Pages < 1 || growth.Pages > MaxGrowth {
		return 0, Invalid("a story grows by 1 to %d pages, not %d", MaxGrowth, growth.Pages)
	}
	options.endless = growth.Deep
	queue, err := e.growingPoints(ctx, storyID, growth.Deep)
	made := 0
	var page Page
	for err == nil && made < growth.Pages && len(queue) > 0 {
		if page.ID != queue[0].ID {
			if page, err = e.Page(ctx, storyID, queue[0].ID); err != nil {
				break
			}
		}
		move, open := page.untaken(growth.Deep)
		if !open {
			queue = queue[1:]
			if growth.Deep && page.ParentID != 0 {
				queue = []Node{{ID: page.ParentID}}
			}
			continue
		}
		var ours bool
		if page, ours, err = e.chooseFrom(ctx, page, move, options); err != nil {
			break
		}
		if ours {
			made++
			options.Settings = Settings{} // the story has them now
			if growth.Made != nil {
				growth.Made(page)
			}
		}
		node := Node{ID: page.ID, Depth: page.Depth}
		if growth.Deep {
			queue[0] = node
		} else {
			place, _ := slices.BinarySearchFunc(queue, node.Depth+1, func(n Node, depth int) int { return n.Depth - depth })
			queue = slices.Insert(queue, place, node)
		}
	}
	return made, err
}

// growingPoints lists the pages to try, the shallowest first.
func (e *Engine) growingPoints(ctx context.Context, storyID string, deep bool) ([]Node, error) {
	if deep {
		story, err := e.Story(ctx, storyID)
		return []Node{{ID: story.NewestPage}}, err
	}
	nodes, err := e.Tree(ctx, storyID)
	slices.SortStableFunc(nodes, func(a, b Node) int { return a.Depth - b.Depth })
	return nodes, err
}

// untaken finds a choice with no page yet. A deep branch starts looking at another one each time,
// so that it does not always take the first.
func (p Page) untaken(deep bool) (Move, bool) {
	move := Move{StoryID: p.StoryID, PageID: p.ID}
	if len(p.Choices) == 0 {
		move.Say = "Go on." // an imported greeting has no written choices
		return move, !p.IsEnding
	}
	for i := range p.Choices {
		if move.Index = i; deep {
			move.Index = (i + p.Depth + p.Depth/7) % len(p.Choices)
		}
		if p.Choices[move.Index].NextPageID == 0 {
			return move, !p.IsEnding
		}
	}
	return move, false
}
