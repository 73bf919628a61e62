package compare

import (
	"math/bits"
	"strings"
)

// similarEnough is the similarity from which a stored unit is taken for a changed copy of a drafted one.
const similarEnough = 0.5

// similarity estimates, from 0 to 1, how much of their content two units share.
// A unit that is the start of the other is always similar enough.
func (a *aligner) similarity(at position) float64 {
	similarity := a.draft.fingerprint(at.draft).overlap(a.stored.fingerprint(at.stored))
	drafted, stored := a.draft.units[at.draft].content, a.stored.units[at.stored].content
	if strings.HasPrefix(drafted, stored) || strings.HasPrefix(stored, drafted) {
		return max(similarity, similarEnough)
	}
	return similarity
}

// fingerprint is a set of 1,024 bits. Each four-byte piece of a text's start sets one of them.
// Comparing two takes the same time however long the texts are.
type fingerprint [16]uint64

func (s *side) fingerprint(index int) *fingerprint {
	if s.fingerprints[index] == nil {
		s.fingerprints[index] = newFingerprint(s.units[index].content)
	}
	return s.fingerprints[index]
}

func newFingerprint(text string) *fingerprint {
	const (
		maxBytes   = 400        // a longer text would set most of the bits, and look like any other
		multiplier = 2654435761 // Knuth's multiplicative hash
		hashBits   = 10
	)
	var f fingerprint
	var lastFour uint32
	for _, b := range []byte(text[:min(len(text), maxBytes)]) {
		lastFour = lastFour<<8 | uint32(b)
		bit := (lastFour * multiplier) >> (32 - hashBits)
		f[bit/64] |= 1 << (bit % 64)
	}
	return &f
}

// overlap returns the Dice coefficient of the two sets.
func (f *fingerprint) overlap(other *fingerprint) float64 {
	shared, total := 0, 1 // not 0, so that two empty sets can be divided
	for n := range f {
		shared += bits.OnesCount64(f[n] & other[n])
		total += bits.OnesCount64(f[n]) + bits.OnesCount64(other[n])
	}
	return float64(2*shared) / float64(total)
}
