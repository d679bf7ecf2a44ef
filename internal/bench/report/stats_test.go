package report

import (
	"math"
	"testing"
)

func TestStatisticsGiveTheTextbookValues(t *testing.T) {
	bounds := func(e *Estimate) []float64 { return []float64{e.Value, e.Low, e.High} }
	for name, c := range map[string][2][]float64{
		"Wilson, 81 of 263":    {bounds(proportion(81, 263)), {0.3080, 0.2553, 0.3662}},
		"Wilson, 0 of 20":      {bounds(proportion(0, 20)), {0, 0, 0.1611}},
		"Student":              {bounds(mean([]float64{0.4, 0.5, 0.6}, 0)), {0.5, 0.2516, 0.7484}},
		"Student, cut":         {bounds(mean([]float64{0, 0.2}, 0)), {0.1, 0, 1}},
		"one value":            {bounds(mean([]float64{0.3}, -1)), {0.3, -1, 1}},
		"t":                    {{t95(6), t95(10), t95(30), t95(1000)}, {2.4469, 2.2281, 2.0423, 1.9623}},
		"Agresti and Min":      {bounds(pairedProportions(1, 7, 21)), {-0.2857, -0.4928, -0.0290}},
		"McNemar":              {{mcnemar(1, 7), mcnemar(0, 0), mcnemar(5, 5), mcnemar(10, 0)}, {0.0703, 1, 1, 0.0020}},
		"Holm, in given order": {holm([]float64{0.04, 0.01, 0.03, 0.6}), {0.09, 0.04, 0.09, 0.6}},
	} {
		for i, want := range c[1] {
			if math.Abs(c[0][i]-want) > 0.0005 {
				t.Errorf("%s: got %.4f, want %v", name, c[0], c[1])
				break
			}
		}
	}
}
