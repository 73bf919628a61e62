package file

import (
	"context"
	"path/filepath"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/records"
	"github.com/acceptcheck/acceptcheck/providers"
)

// ParseRecords recognises the path of a CSV or a JSON file.
func (p Provider) ParseRecords(address string) (evidence.Ref, bool) {
	ref, isPath := p.Parse(address)
	ref.Kind = evidence.KindTable
	// A drive's letter may stand before a colon, and a source's name that is not set up may not.
	isOfSource := strings.Contains(strings.TrimPrefix(address, filepath.VolumeName(address)), ":/")
	return ref, isPath && records.IsFile(address) && !isOfSource
}

// ReadRecords reads all the rows of a file.
func (Provider) ReadRecords(_ context.Context, ref evidence.Ref, want providers.RecordsWant) (evidence.Records, error) {
	meta, err := readMeta(ref.ID)
	if err != nil {
		return evidence.Records{}, err
	}
	table, err := records.ReadFile(ref.ID, want.At)
	if err != nil {
		withoutFolder := strings.Replace(err.Error(), ref.ID, filepath.Base(ref.ID), 1) // which would crowd the cause out
		return evidence.Records{}, &evidence.Problem{Cause: evidence.Malformed, Detail: withoutFolder}
	}
	return evidence.Records{Table: table, ID: meta.ID}, nil
}
