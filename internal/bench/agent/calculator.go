package agent

import (
	"go/ast"
	"go/parser"
	"go/token"
	"math"
	"strconv"
	"strings"
)

// calculate does arithmetic. Go's grammar reads it; nothing but numbers is evaluated.
func calculate(input string) string {
	input = strings.NewReplacer("×", "*", "÷", "/", "−", "-", "\n", " ").Replace(strings.TrimRight(input, "=? "))
	value := math.NaN()
	hasComment := strings.Contains(input, "//") || strings.Contains(input, "/*") // or 7//2 would be 7
	if expression, err := parser.ParseExpr(input); err == nil && !hasComment {
		value = evaluate(expression)
	}
	if math.IsNaN(value) || math.IsInf(value, 0) {
		return "that has no value: use numbers, + - * / % and brackets, and do not divide by zero"
	}
	return strconv.FormatFloat(value, 'g', 15, 64)
}

// evaluate gives NaN for what is not arithmetic.
func evaluate(expression ast.Expr) float64 {
	switch e := expression.(type) {
	case *ast.BasicLit:
		if value, err := strconv.ParseFloat(e.Value, 64); err == nil {
			return value
		}
	case *ast.ParenExpr:
		return evaluate(e.X)
	case *ast.UnaryExpr:
		if e.Op == token.SUB || e.Op == token.ADD {
			return apply(e.Op, 0, evaluate(e.X))
		}
	case *ast.BinaryExpr:
		return apply(e.Op, evaluate(e.X), evaluate(e.Y))
	}
	return math.NaN()
}

func apply(operator token.Token, x, y float64) float64 {
	switch operator {
	case token.ADD:
		return x + y
	case token.SUB:
		return x - y
	case token.MUL:
		return x * y
	case token.QUO:
		return x / y
	case token.REM:
		return math.Mod(x, y)
	}
	return math.NaN()
}
