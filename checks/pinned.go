package checks

import (
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
)

var usePinnedCriteria = phrase.Of("Verify with the criteria that were fixed before the run, or pin the new ones and run the agent again.")

func hasPinnedDigest(t *task) bool { return len(t.pinnedDigests()) > 0 }

// pinnedDigests lists what the command line and the run record say that the criteria's digest was.
func (t *task) pinnedDigests() []string {
	digests := []string{t.PinnedDigest}
	if t.Run != nil {
		digests = append(digests, t.Run.CriteriaDigest)
	}
	return slices.Compact(slices.DeleteFunc(digests, func(digest string) bool { return digest == "" }))
}

func judgeCriteria(t *task, r *report) {
	const prefix = "sha256:"
	for _, pinned := range t.pinnedDigests() {
		if prefix+strings.TrimPrefix(strings.ToLower(strings.TrimSpace(pinned)), prefix) == t.Criteria.Digest {
			continue
		}
		r.fail("changed", phrase.Of("these are not the criteria that were fixed before the run")).shows(pinned, t.Criteria.Digest).
			then(receipt.FixSetup, usePinnedCriteria)
	}
}
