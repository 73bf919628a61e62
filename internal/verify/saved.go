package verify

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/secret"
)

const maxEvidenceSize = 512 * input.MiB

// LoadEvidence reads what --save-evidence wrote.
func LoadEvidence(path string, secrets *secret.Set) (*evidence.Evidence, error) {
	text, err := input.ReadText(path, maxEvidenceSize)
	if err != nil {
		return nil, err
	}
	var e evidence.Evidence
	switch err := json.Unmarshal(secrets.UnsealJSON([]byte(text)), &e); {
	case e.Version > evidence.Version:
		return nil, &input.Error{File: path, Cause: fmt.Sprintf("the evidence is of version %d, which is newer than this program", e.Version), Remedy: "upgrade acceptcheck"}
	case err != nil || e.Now.IsZero():
		return nil, &input.Error{File: path, Cause: "this is not saved evidence", Remedy: "make it with --save-evidence"}
	}
	return &e, nil
}

// WriteEvidence writes evidence for [LoadEvidence]. Secrets are sealed, so that the same ones give the same verdict later.
func WriteEvidence(w io.Writer, e *evidence.Evidence, secrets *secret.Set) error {
	var encoded bytes.Buffer
	if err := receipt.WriteJSON(&encoded, e); err != nil {
		return err
	}
	_, err := w.Write(secrets.SealJSON(encoded.Bytes()))
	return err
}
