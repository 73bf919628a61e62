// Package checks judges evidence against criteria. It does no I/O, has no clock, and knows no platform.
//
// To add a check, write a file with a function that reports findings, and add an entry to [Table].
package checks

import (
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

// Check is one question about a delivery.
//
// A check is asked either once for each document, once for each table, or once for the whole task. It gets all that was read,
// and reports findings. Its status follows from them: it passes if it found nothing but warnings.
// It may fail only on what is certain. Where a fact that it needs was not read, it reports an unknown.
//
// A check decides nothing about the verdict. [Judge] applies --skip, --confirm and advisory to every
// check alike, and the verdict's table then looks at the findings of all.
type Check struct {
	// ID names the check in criteria, flags and receipts. It never changes.
	ID string
	// Doc says what holds when the check passes.
	Doc phrase.Phrase
	// Codes lists the findings that it can give.
	Codes []string
	// Stage is what its failures count against, unless a finding says otherwise.
	Stage Stage
	// Requires lists the checks whose results it uses. They are judged first, wherever they stand in the table.
	Requires []string

	// NeedsContent says that it is not run for a document that could not be read.
	NeedsContent bool
	// JudgesText says that a write which is still on its way could undo its failures.
	JudgesText bool
	// OnlyOnce says that it is about the moment of the run, and is not repeated when a document is verified again.
	OnlyOnce bool
	// InTrials says that it can judge a run by its log alone.
	InTrials bool

	// Exactly one of these is set.
	ofDocument question[*delivered]
	ofTable    question[*table]
	ofTask     question[*task]
}

// question is the working part of a check, for one kind of subject.
type question[Subject any] struct {
	// applies reports whether anything asks for the check. One that does not apply is not listed at all.
	applies func(Subject) bool
	judge   func(Subject, *report)
}

// IsAboutDocument reports whether the check is asked for each document.
func (c Check) IsAboutDocument() bool { return c.ofDocument.judge != nil }

func (c Check) isAboutTable() bool { return c.ofTable.judge != nil }

// Stage is the part of the task that a failure counts against.
type Stage int

// The stages.
const (
	// Work is what was made.
	Work Stage = iota
	// Delivery is getting it to people: sharing it, and telling them.
	Delivery
	// Reply is what the agent said of it.
	Reply
)

// IDs lists the checks' ids.
func IDs() []string {
	ids := make([]string, len(Table))
	for i, check := range Table {
		ids[i] = check.ID
	}
	return ids
}

// Codes lists the checks' ids, and each id.code.
func Codes() []string {
	codes := IDs()
	for _, check := range Table {
		for _, code := range check.Codes {
			codes = append(codes, check.ID+"."+code)
		}
	}
	return slices.Clip(codes)
}

func byID(id string) Check {
	return Table[slices.IndexFunc(Table, func(c Check) bool { return c.ID == id })]
}
