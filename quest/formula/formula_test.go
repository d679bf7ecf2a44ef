package formula

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/fabula-engine/fabula/internal/samples"
)

var params = []int32{7, -3, math.MaxInt32, math.MinInt32, 0}

// eval returns a formula's value and how many draws it took.
func eval(t testing.TB, text string, params []int32, seed string) (value int64, draws int) {
	t.Helper()
	f, err := Parse(text, len(params))
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	used, counted := NewRand(seed), NewRand(seed)
	for value = f.Eval(params, &used); counted != used; draws++ {
		counted.Draw(1)
	}
	if f.Draws() != (draws > 0) {
		t.Errorf("%q took %d draws, but Draws is %v", text, draws, f.Draws())
	}
	return value, draws
}

func TestValuesAndDraws(t *testing.T) {
	for _, c := range []struct {
		text  string
		value int64
		draws int
	}{
		{"1+3*4-2", 11, 0}, {"3*9 div 2", 12, 0}, {"9/2", 5, 0}, {"-9/2", -4, 0}, {"9/2*2", 9, 0},
		{"-9 div 2", -4, 0}, {"-9 mod 4", -1, 0}, {"(9,5 mod 4)*2", 3, 0}, {"- -[p2]", -3, 0},
		{"5/0", limit, 0}, {"0 div 0", -limit, 0}, {"[p2] mod [p5]", -limit, 0}, {"[p3]*[p4]", -limit, 0},
		{"[p3]", math.MaxInt32, 0}, {"5000000000", 5e9, 0}, {"5000000000-1", limit, 0},
		{"1 000 000+\r\n1", 1_000_001, 0}, {"[ p1 ]mod4", 3, 0},
		{"3>2>1", 0, 0}, {"[p1]<>7 or [p2]<=-3 and 0.5", 1, 0}, {"0.5=1/2", 1, 0},
		{"[4]", 4, 1}, {"[;4.9..4;;4]", 4, 1}, {"[[p1]..[7]]", 7, 2}, {"6 to [6;6]", 6, 1},
		{"0 and [1..9]", 0, 1}, {"1 or [1..9]", 1, 1},
		{"5 in [1;9..4]", 1, 0}, {"[1;9..4] in 3", 0, 0}, {"1.5 in [1;2]", 0, 0}, {"4 in 4", 1, 0}, {"[2] in [2]", 1, 1},
		{"0 in -9 to -8", 1, 0}, {"3 in ([1;2] to 4)", 1, 0}, {"3 in [[3];[4]]", 1, 2}, {"[p3] in 3000000000", 1, 0},
	} {
		if value, draws := eval(t, c.text, params, "s"); value != c.value || draws != c.draws {
			t.Errorf("%q = %d in %d draws, want %d in %d", c.text, value, draws, c.value, c.draws)
		}
	}
}

func TestAListDrawsAmongAllItsMembers(t *testing.T) {
	members := []int64{9, 1, 2, 3, -3}
	for n := range 50 {
		seed := strconv.Itoa(n)
		r := NewRand(seed)
		if got, _ := eval(t, "[9;3..1;[p2]]", params, seed); got != members[r.Draw(len(members))] {
			t.Errorf("seed %s gave %d", seed, got)
		}
	}
}

func TestErrorsSayWhatAndWhere(t *testing.T) {
	for text, want := range map[string]string{
		"":                          "expected a value but the formula ends at offset 0",
		"1 + * 2":                   `expected a value but found "* 2" at offset 4`,
		"(1":                        `expected ")"`,
		"[;]":                       "expected a value",
		"[1..2..3]":                 `expected ";" or "]"`,
		"1 OR 2":                    "expected an operator",
		"1.2.3":                     "expected an operator",
		"2+[p6]":                    "there is no parameter p6 at offset 3",
		"[p0]":                      "there is no parameter p0",
		"[p]":                       "expected a parameter's number",
		strings.Repeat("(", 60_000): "deeper than the limit of 200",
		strings.Repeat("-", 60_000): "deeper than the limit of 200",
		strings.Repeat("[", 60_000): "deeper than the limit of 200",
		strings.Repeat("1", 70_000): "limit of 65536 bytes",
	} {
		_, err := Parse(text, len(params))
		if problem, ok := errors.AsType[*Error](err); !ok || !strings.Contains(problem.Error(), want) {
			t.Errorf("%.20q gave %v, want %q", text, err, want)
		}
	}
}

// Writing each operand as a quotient sends it down the path of doubles, which is the definition.
func TestIntegerShortcutsAgreeWithDoubles(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	params := []int32{7, -3, limit, -limit, 0}
	var expression func(depth int) (whole, fractional string)
	expression = func(depth int) (string, string) {
		if depth == 0 {
			operands := []string{"0", "1", "7", "-3", "46341", "2000000000", "[p1]", "[p2]", "[p3]", "[p4]", "[p5]", "[1..9]"}
			operand := operands[r.IntN(len(operands))]
			return operand, "(" + operand + "/1)"
		}
		a, x := expression(r.IntN(depth))
		b, y := expression(r.IntN(depth))
		op := operators[r.IntN(len(operators))].text
		if op == "in" || op == "to" { // which treat a bare list differently
			op = "="
		}
		return fmt.Sprintf("(%s %s %s)", a, op, b), fmt.Sprintf("(%s %s %s)", x, op, y)
	}
	for range 5000 {
		whole, fractional := expression(1 + r.IntN(3))
		got, _ := eval(t, whole, params, "")
		if want, _ := eval(t, fractional, params, ""); got != want {
			t.Fatalf("%s = %d, want %d", whole, got, want)
		}
	}
}

func TestEveryFormulaAgreesWithTheReferencePlayer(t *testing.T) {
	lines, err := os.ReadFile(samples.Files(t, "formulas.jsonl")[0])
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(lines)) {
		var c struct {
			Formula, Seed string
			Params        map[string]int32
			Value         int64
			Draws         int
			Error         bool
		}
		if err := json.Unmarshal([]byte(line), &c); err != nil {
			t.Fatal(err)
		}
		var params []int32
		for name, value := range c.Params {
			number, _ := strconv.Atoi(name[1:])
			params = append(params, make([]int32, max(number-len(params), 0))...)
			params[number-1] = value
		}
		if c.Error {
			if _, err := Parse(c.Formula, len(params)); err == nil {
				t.Errorf("%q was accepted", c.Formula)
			}
		} else if value, draws := eval(t, c.Formula, params, c.Seed); value != c.Value || draws != c.Draws {
			t.Errorf("%q = %d in %d draws, want %d in %d", c.Formula, value, draws, c.Value, c.Draws)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("-([p1] div 2,5 mod [1;4..[p2]]) in 1 to [2;3] and 1 000/0 <> 3 or [p4]*[p3] >= 99999999999")
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := Parse(text, len(params)); err == nil {
			if value, _ := eval(t, text, params, ""); value < -maxNumber || value > maxNumber {
				t.Errorf("%q = %d", text, value)
			}
		}
	})
}

func Example() {
	f, _ := Parse("[p1] div 10 + [1..6]", 1)
	r := NewRand("a seed")
	fmt.Println(f.Eval([]int32{250}, &r))
	// Output: 28
}
