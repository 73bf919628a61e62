package report

import (
	"math"
	"math/big"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/acceptcheck/acceptcheck/internal/property"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
)

func TestPassKIsTheMeanRatioOfBinomials(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		cases, fewest := make([]Tally, rapid.IntRange(1, 5).Draw(t, "cases")), math.MaxInt
		for i := range cases {
			runs := rapid.IntRange(1, 200).Draw(t, "runs")
			cases[i], fewest = Tally{Runs: runs, Accepted: rapid.IntRange(0, runs).Draw(t, "accepted")}, min(fewest, runs)
		}
		got := passK(cases, math.MaxInt)
		k, want := rapid.Int64Range(1, int64(fewest)).Draw(t, "k"), 0.0
		for _, c := range cases {
			ratio, _ := new(big.Rat).SetFrac(new(big.Int).Binomial(int64(c.Accepted), k), new(big.Int).Binomial(int64(c.Runs), k)).Float64()
			want += ratio / float64(len(cases))
		}
		if len(got) != fewest || math.Abs(got[k-1]-want) > 1e-6 {
			t.Fatalf("pass^%d of %v is %v, want %v", k, cases, got, want)
		}
	})
}

func TestOnlyALowerShareIsARegression(t *testing.T) {
	baseline, err := parseBaseline("old.json", `{"cases": [
		{"name": "same", "runs": 3, "accepted": 1}, {"name": "worse", "runs": 2, "accepted": 2},
		{"name": "better", "runs": 8, "accepted": 5}, {"name": "dropped", "runs": 1, "accepted": 1}]}`)
	if err != nil {
		t.Fatal(err)
	}
	r := &Report{PassK: make([]float64, 6)}
	for name, accepted := range map[string]int{"same": 2, "worse": 5, "better": 4, "new": 0} {
		r.Cases = append(r.Cases, &Case{Name: name, Tally: Tally{Runs: 6, Accepted: accepted}})
	}
	r.compareWith(baseline)
	if !slices.Equal(r.Regressions, []string{"worse"}) || !slices.Equal(r.Baseline.NotTried, []string{"dropped"}) {
		t.Errorf("regressions %q, not tried %q", r.Regressions, r.Baseline.NotTried)
	}
	if len(r.Baseline.PassK) > 0 {
		t.Errorf("pass^k of other cases is offered for comparison: %v", r.Baseline.PassK)
	}
}

func TestTheVerdictThatComesFirstInTheManualDecides(t *testing.T) {
	order := []receipt.Verdict{"error", "rejected", "incomplete", "unknown", "blocked", "accepted"}
	for i, first := range order {
		for _, later := range order[i:] {
			if worse(first, later) != first || worse(later, first) != first {
				t.Errorf("%s does not come before %s", first, later)
			}
		}
	}
}

func TestRunNames(t *testing.T) {
	for want, numbers := range map[string][]int{"run 2": {2, 2}, "runs 1-3, 5": {1, 2, 2, 3, 5}, "runs 1, 3-4": {1, 3, 4}} {
		if got := (view{}).RunNames(numbers); got != want {
			t.Errorf("%v: got %q, want %q", numbers, got, want)
		}
	}
}

func FuzzParseBaseline(f *testing.F) {
	f.Add(`{"version": 1, "cases": [{"name": "a", "runs": 4, "accepted": 3}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		baseline, err := parseBaseline("old.json", text)
		if err != nil {
			return
		}
		r := &Report{PassK: []float64{1, 1}, Cases: []*Case{{Name: "a", Tally: Tally{Runs: 2, Accepted: 2}}}}
		r.compareWith(baseline)
		isNoChance := func(p float64) bool { return p < 0 || p > 1 || math.IsNaN(p) }
		if len(r.Regressions) > 0 || slices.ContainsFunc(r.Baseline.PassK, isNoChance) {
			t.Fatalf("got %v and %v", r.Regressions, r.Baseline.PassK)
		}
	})
}
