package check

import (
	"fmt"
	"strings"

	"github.com/fabula-engine/fabula/game"
	"github.com/fabula-engine/fabula/internal/flow"
	"github.com/fabula-engine/fabula/internal/plain"
	"github.com/fabula-engine/fabula/internal/solve"
	"github.com/fabula-engine/fabula/quest"
	"github.com/fabula-engine/fabula/quest/play"
)

const mostLines = 12 // in the label of an arrow

// Draw returns a quest's graph in Graphviz's DOT language, marked with what its report found.
func Draw(p *play.Program, r *Report) string {
	c := checker{Graph: flow.NewGraph(p.Quest()), program: p}
	faulty, onWin := map[Place]bool{}, map[play.Place]bool{}
	for _, f := range r.Findings {
		if f.Severity == Error || f.Code == DeadEnd {
			faulty[f.Place] = true
		}
	}
	c.retrace(solve.Game{Seed: r.Seed, Choices: r.Choices}, func(at play.Place) { onWin[at] = true })
	marks := func(at play.Place) string {
		switch {
		case faulty[Place{at.Part, at.ID}]:
			return " color=red fontcolor=red3 penwidth=3"
		case onWin[at]:
			return " color=forestgreen fontcolor=darkgreen penwidth=3"
		}
		return ""
	}

	var dot strings.Builder
	dot.WriteString("digraph quest {\n  node [shape=box fontname=Helvetica]\n  edge [fontname=Helvetica fontsize=10]\n")
	for l := range c.Quest.Locations {
		location, style := &c.Quest.Locations[l], "filled"
		if !r.entered[l] {
			style += ",dashed"
		}
		fmt.Fprintf(&dot, "  L%d [label=\"%s\" style=%q fillcolor=%s%s]\n",
			l, label(location.ID, firstText(location)), style, fill(location.Flags), marks(c.location(l)))
	}
	end := func(location int, id int32) string {
		if location != flow.Nowhere {
			return fmt.Sprintf("L%d", location)
		}
		fmt.Fprintf(&dot, "  \"no location %d\" [shape=plain fontcolor=red]\n", id)
		return fmt.Sprintf(`"no location %d"`, id)
	}
	// Jumps with the same ends and marks share an arrow, or their labels would lie on one another.
	type arrow struct{ from, to, marks string }
	var arrows []arrow
	labels := map[arrow][]string{}
	for j := range c.Quest.Jumps {
		jump := &c.Quest.Jumps[j]
		a := arrow{end(c.From[j], jump.From), end(c.To[j], jump.To), marks(c.jump(j))}
		if labels[a] == nil {
			arrows = append(arrows, a)
		}
		labels[a] = append(labels[a], label(jump.ID, jump.Text))
	}
	for _, a := range arrows {
		lines := labels[a]
		if more := len(lines) - mostLines; more > 1 {
			lines = append(lines[:mostLines], fmt.Sprintf("and %d more", more))
		}
		fmt.Fprintf(&dot, "  %s -> %s [label=\" %s\\l\"%s]\n", a.from, a.to, strings.Join(lines, `\l `), a.marks)
	}
	return dot.String() + "}\n"
}

func fill(flags quest.LocationFlags) string {
	switch {
	case flags&(quest.Failure|quest.Death) != 0:
		return "mistyrose"
	case flags&quest.Success != 0:
		return "palegreen"
	case flags&quest.Start != 0:
		return "lightblue"
	}
	return "white"
}

func label(id int32, text string) string {
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;").Replace
	return escape(strings.TrimSpace(fmt.Sprint(id, " ", solve.Opening(plain.Text(game.PlainText(text)), 28))))
}
