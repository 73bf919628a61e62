package reverify

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"time"

	"github.com/acceptcheck/acceptcheck/checks"
	"github.com/acceptcheck/acceptcheck/internal/ledger"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/secret"
	"github.com/acceptcheck/acceptcheck/internal/verify"
)

// alerts is what stands against one watch after a look.
type alerts struct {
	// found are those that the look found. unseen are earlier ones whose checks it could not settle.
	// They are kept so that the end of an outage does not make old drift new.
	found, unseen []ledger.Alert
}

// alertsAfter works out the alerts of a result. Those that stood before keep their age, and stay printed if they were.
func alertsAfter(result verify.Result, before []ledger.Alert, secrets *secret.Set) alerts {
	a := alerts{found: alertsIn(result, secrets)}
	for _, old := range before {
		at := slices.IndexFunc(a.found, func(found ledger.Alert) bool { return found.Digest == old.Digest })
		switch {
		case at >= 0:
			a.found[at] = old
		case mayStillStand(old, result.Outcome):
			a.unseen = append(a.unseen, old)
		}
	}
	return a
}

// alertsIn makes an alert of each finding that decides. Beside a certain fault, what could not be read is not worth another alert.
func alertsIn(result verify.Result, secrets *secret.Set) (found []ledger.Alert) {
	isInDoubt := result.Receipt.Verdict == receipt.Undetermined
	now := time.Now().UTC().Truncate(time.Second)
	alike := map[string]int{}
	for _, check := range result.Outcome.Results {
		for _, f := range check.Findings {
			decides := f.Status == receipt.Fail || f.Status != receipt.Pass && isInDoubt
			if check.Advisory || !decides {
				continue
			}
			identity := identify(check.ID, f, secrets)
			if f.Status == receipt.Fail {
				alike[identity]++ // the same fault in a second place is a second alert
			}
			digest := digestOf(identity, alike[identity])
			if !slices.ContainsFunc(found, func(a ledger.Alert) bool { return a.Digest == digest }) {
				found = append(found, ledger.Alert{Check: check.ID, Digest: digest, Status: f.Status, Since: now})
			}
		}
	}
	return found
}

// identify returns the parts of a finding that stay the same for as long as its cause does.
// That leaves out the language, the service's log ids, and the numbers of blocks and rows, which any addition shifts.
// Alerts are stored by it, so a change here makes all old drift new once.
func identify(checkID string, f *checks.Finding, secrets *secret.Set) string {
	if f.Status != receipt.Fail {
		return fmt.Sprintln(checkID, f.Code, f.Status) // the message of an unknown quotes the service's error
	}
	english := phrase.Printer{Secrets: secrets}
	observed := f.Observed
	if checkID == "target" { // what that check observed is the service's error too
		observed = ""
	}
	cells := slices.Clone(f.Cells)
	for i := range cells {
		cells[i].Row = rowNumber.ReplaceAllString(cells[i].Row, "")
	}
	return fmt.Sprintf("%s %s %q %q %q %q", checkID, f.Code, english.Say(f.Message), f.Expected, observed, cells)
}

// rowNumber matches the number that stands before a row's name, as in "#3 A-1001".
var rowNumber = regexp.MustCompile(`^#\d+ `)

func digestOf(parts ...any) string {
	return fmt.Sprintf("sha256:%x", sha256.Sum256(fmt.Appendln(nil, parts...)))
}

// mayStillStand reports whether a look that did not find an alert again may only have been unable to.
func mayStillStand(old ledger.Alert, outcome checks.Outcome) bool {
	results := outcome.Of(old.Check)
	if len(results) == 0 {
		return true // the check was not run
	}
	isUnknown := func(f *checks.Finding) bool { return f.Status == receipt.Unknown }
	return slices.ContainsFunc(results, func(r checks.Result) bool { return slices.ContainsFunc(r.Findings, isUnknown) })
}

// areNew reports whether the look found something that has not been printed.
func (a alerts) areNew() bool {
	return slices.ContainsFunc(a.found, func(found ledger.Alert) bool { return !found.Printed })
}

// since returns when the newest of the alerts was first found.
func (a alerts) since() (newest time.Time) {
	for _, found := range a.found {
		if found.Since.After(newest) {
			newest = found.Since
		}
	}
	return newest
}

// digest identifies what the look found.
func (a alerts) digest() string {
	var digests []string
	for _, found := range a.found {
		digests = append(digests, found.Digest)
	}
	return digestOf(digests)
}

// toStore returns all the alerts. wasPrinted says whether the look's report was shown.
func (a alerts) toStore(wasPrinted bool) []ledger.Alert {
	all := slices.Concat(a.found, a.unseen)
	for i := range a.found {
		all[i].Printed = all[i].Printed || wasPrinted
	}
	return all
}
