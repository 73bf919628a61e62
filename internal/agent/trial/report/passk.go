package report

import "math"

// passK returns pass^k from k = 1: the mean over cases of C(accepted, k) / C(runs, k).
// It ends at the fewest runs that a case has, so that every figure is of all the cases, and at most at last.
func passK(cases []Tally, last int) []float64 {
	for _, c := range cases {
		last = min(last, c.Runs)
	}
	means := make([]float64, last)
	for _, c := range cases {
		// The ratio is the chance of drawing one accepted run after another. Unlike its two terms, that cannot overflow.
		chance := 1.0
		for drawn := range min(last, c.Accepted) {
			chance *= float64(c.Accepted-drawn) / float64(c.Runs-drawn)
			means[drawn] += chance
		}
	}
	const millionths = 1e6 // further digits are only the noise of floating point
	for i, sum := range means {
		means[i] = math.Round(sum/float64(len(cases))*millionths) / millionths
	}
	return means
}
