package agent

import (
	"errors"
	"strconv"
	"strings"
	"testing"
)

func TestTheCalculatorDoesArithmeticAndNothingElse(t *testing.T) {
	for input, want := range map[string]string{
		"(120 - 35) * 2": "170", "7/2": "3.5", "-7 % 4": "-3", "0.1+0.2": "0.3", "6 × 7 =": "42", "010 + 1": "11", "1000*1000*1000": "1000000000",
	} {
		if got := calculate(input); got != want {
			t.Errorf("%s = %s, want %s", input, got, want)
		}
	}
	for _, input := range []string{"", "1/0", "2^3", "7//2", "1/*2*/", "x + 1", `len("a")`, "1 +", `"1"`} {
		if got := calculate(input); !strings.Contains(got, "no value") {
			t.Errorf("%s = %s", input, got)
		}
	}
}

func FuzzTheCalculatorGivesANumberOrSaysThatThereIsNone(f *testing.F) {
	f.Add("(1 + 2.5) * -3 % 2 =")
	f.Fuzz(func(t *testing.T, input string) {
		got := calculate(input)
		if _, err := strconv.ParseFloat(got, 64); errors.Is(err, strconv.ErrSyntax) && !strings.Contains(got, "no value") {
			t.Errorf("got %s", got)
		}
	})
}
