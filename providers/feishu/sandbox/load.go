package sandbox

import (
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/input"
)

const (
	maxTenantSize = 8 * input.MiB
	maxBodySize   = 32 * input.MiB
	// A file cannot call Release, so what it holds back is let go after this long.
	defaultDelay = input.Duration(30 * time.Second)
)

// Load reads a tenant file, and the bodies that it names.
func Load(path string) (Tenant, error) {
	text, err := input.ReadText(path, maxTenantSize)
	if err != nil {
		return Tenant{}, err
	}
	root, err := input.Parse(path, text, "sandbox")
	if err != nil {
		return Tenant{}, err
	}
	var tenant Tenant
	if err := input.Decode(path, root, &tenant); err != nil {
		return Tenant{}, err
	}
	for i, fault := range tenant.Faults {
		if fault.Delay == 0 && (fault.Do == ApplyLate || fault.Do == ShowLate) {
			tenant.Faults[i].Delay = defaultDelay
		}
	}
	err = each("documents", tenant.Documents, func(d *Document) error { return d.readBody(filepath.Dir(path)) })
	if err == nil {
		_, err = New(tenant) // here, where a bad reference can still be given its line
	}
	if bad, ok := errors.AsType[*entryError](err); ok {
		return Tenant{}, &input.Error{File: path, Line: input.Line(root, bad.list, strconv.Itoa(bad.index)), Cause: bad.cause.Error()}
	}
	return tenant, err
}

func (d *Document) readBody(dir string) (err error) {
	switch {
	case d.BodyFile == "":
		return nil
	case d.Body != "":
		return errors.New("the document has both body and body_file; remove one")
	case !filepath.IsAbs(d.BodyFile):
		d.BodyFile = filepath.Join(dir, d.BodyFile)
	}
	d.Body, err = input.ReadText(d.BodyFile, maxBodySize)
	return err
}

// entryError is a fault in one entry of one of a tenant's lists.
type entryError struct {
	list  string
	index int
	cause error
}

func (e *entryError) Error() string { return fmt.Sprintf("%s.%d: %v", e.list, e.index, e.cause) }

func each[T any](list string, entries []T, use func(*T) error) error {
	for i := range entries {
		if err := use(&entries[i]); err != nil {
			return &entryError{list, i, err}
		}
	}
	return nil
}
