// Package formula is the arithmetic of Space Rangers quests: "[p1] div 10 + [1..6]".
//
// A formula is parsed once into a tree, and the tree is compiled into closures that evaluate it
// without allocating. The language is defined on doubles, but a part with no fraction in it runs
// on integers, with the same results. Evaluation draws exactly the random numbers that the
// reference player does, in the same order.
//
// Tightest first, the operators are: unary minus; div mod; * /; + -; to; < <= > >= = <> in; and;
// or. A value is a number, a formula in parentheses, a parameter such as [p7], or a list such as
// [1; 4..9], of which one member is drawn.
package formula

import (
	"errors"
	"fmt"
)

// A Formula is ready to be evaluated, by any number of goroutines at once.
type Formula struct {
	run   whole
	draws bool
}

// An Error says why a text is not a formula.
type Error struct {
	Offset int // in bytes
	Err    error
}

func (e *Error) Error() string { return fmt.Sprintf("%v at offset %d", e.Err, e.Offset) }
func (e *Error) Unwrap() error { return e.Err }

// ErrNoParam is wrapped by the error for a formula that names a parameter that does not exist.
var ErrNoParam = errors.New("there is no parameter")

// Parse compiles a formula that may name the parameters [p1] to [pN], where N is params. Its error
// is an [*Error]. A formula that parses cannot fail later.
func Parse(text string, params int) (*Formula, error) {
	tree, err := parse(text, params)
	if err != nil {
		return nil, err
	}
	return &Formula{run: compileRounded(tree), draws: tree.draws}, nil
}

// Eval returns the formula's rounded value. params[0] is [p1], and there must be as many as
// [Parse] was told. rand may be nil where the formula does not draw.
func (f *Formula) Eval(params []int32, rand *Rand) int64 { return f.run(params, rand) }

// Draws reports whether evaluating the formula takes random numbers.
func (f *Formula) Draws() bool { return f.draws }
