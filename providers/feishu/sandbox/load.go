package sandbox

import (
	"errors"
	"strconv"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

const (
	maxTenantSize = 8 * input.MiB
	maxBodySize   = 32 * input.MiB
	// defaultDelay ends a delay that a file gives no length, since a file cannot call [Server.Release].
	defaultDelay = input.Duration(30 * time.Second)
)

// Load reads a tenant file, and the bodies that it names. [New] accepts the tenant that it returns.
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
		waitsForRelease := fault.Do == ApplyLate || fault.Do == ShowLate
		if waitsForRelease && fault.Delay == 0 {
			tenant.Faults[i].Delay = defaultDelay
		}
	}
	readBody := func(d *Document) error { return d.readBody(path) }
	if err := each("documents", tenant.Documents, readBody); err != nil {
		return Tenant{}, withLine(path, root, err)
	}
	// A server is built and thrown away, since only here can a bad reference still be given its line.
	if _, err := New(tenant); err != nil {
		return Tenant{}, withLine(path, root, err)
	}
	return tenant, nil
}

func (d *Document) readBody(tenantFile string) error {
	if d.BodyFile == "" {
		return nil
	}
	if d.Body != "" {
		return phrase.Errorf("the document has both body and body_file; remove one")
	}
	d.BodyFile = input.Beside(tenantFile, d.BodyFile)
	body, err := input.ReadText(d.BodyFile, maxBodySize)
	d.Body = body
	return err
}

// withLine places a mistake in an entry at that entry's line of the file.
func withLine(path string, root *yaml.Node, err error) error {
	bad, ok := errors.AsType[*entryError](err)
	if !ok {
		return &input.Error{File: path, Cause: phrase.OfError(err)}
	}
	return &input.Error{File: path, Line: input.Line(root, bad.list, strconv.Itoa(bad.index)), Cause: phrase.OfError(bad.cause)}
}
