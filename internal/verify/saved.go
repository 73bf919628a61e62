package verify

import (
	"encoding/json"
	"fmt"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/input"
)

const maxEvidenceSize = 512 * input.MiB

// LoadEvidence reads what --save-evidence wrote.
func LoadEvidence(path string) (*evidence.Evidence, error) {
	text, err := input.ReadText(path, maxEvidenceSize)
	if err != nil {
		return nil, err
	}
	var e evidence.Evidence
	switch err := json.Unmarshal([]byte(text), &e); {
	case e.Version > evidence.Version:
		return nil, &input.Error{File: path, Cause: fmt.Sprintf("the evidence is of version %d, which is newer than this program", e.Version), Remedy: "upgrade acceptcheck"}
	case err != nil || e.Now.IsZero():
		return nil, &input.Error{File: path, Cause: "this is not saved evidence", Remedy: "make it with --save-evidence"}
	}
	return &e, nil
}
