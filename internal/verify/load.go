package verify

import (
	"cmp"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/acceptcheck/acceptcheck/checks"
	"github.com/acceptcheck/acceptcheck/checks/claims"
	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/logs"
)

// Options is a request as a user writes it: the names of files, and the values of flags. Each may be empty.
type Options struct {
	Links []string

	// Criteria is a file. Vars holds NAME=VALUE for its variables, and AsOf the time at which its date variables resolve.
	Criteria string
	Vars     []string
	AsOf     string
	// Digest is what the criteria's digest was before the run.
	Digest string

	// Run is the agent's log, or "-" for Stdin. Since is a time, or [LastRequest].
	Run, Since string
	Stdin      io.Reader
	// Prompt and Ending are what a stop hook's event adds to the log. See [logs.Options].
	Prompt string
	Ending *logs.Ending

	// Draft, Evidence and Before are files. Before is a snapshot.
	Draft, Evidence, Before string
	Intent                  string
	// WatchFor is how long a ledger watches what is accepted. Zero sets no end.
	WatchFor input.Duration

	// Skip holds the ids of checks, and Confirm answers such as notify=yes, which By gave.
	Skip, Confirm []string
	By            string

	AllowHosts    []string
	Timeout, Wait input.Duration
}

// LastRequest is the value of [Options.Since] that keeps what followed the user's last message.
const LastRequest = "last-request"

// Load reads the files that the options name.
func (v *Verifier) Load(o Options) (request Request, err error) {
	request = Request{Timeout: time.Duration(o.Timeout), Wait: time.Duration(o.Wait), Intent: o.Intent, AllowHosts: o.AllowHosts}
	request.WatchFor = time.Duration(o.WatchFor)
	request.Links, request.PinnedDigest, request.By = o.Links, o.Digest, strings.TrimSpace(o.By)
	if request.Skip, err = o.skipped(); err != nil {
		return request, err
	}
	if request.Confirmed, err = o.confirmed(); err != nil {
		return request, err
	}
	if o.Run != "" {
		go claims.Prepare() // while the criteria and the log are read
	}
	if request.Criteria, err = v.LoadCriteria(o); err != nil {
		return request, err
	}
	if o.Run != "" {
		if request.Run, err = v.LoadRun(o); err != nil {
			return request, err
		}
		request.Intent = cmp.Or(request.Intent, request.Run.Intent)
	}
	if err := v.loadEarlier(o, &request); err != nil {
		return request, err
	}
	err = loadExpected(o, &request)
	return request, err
}

// loadEarlier reads what was saved before: evidence to judge, and a snapshot.
func (v *Verifier) loadEarlier(o Options, request *Request) (err error) {
	if o.Evidence != "" {
		if request.Saved, err = v.LoadEvidence(o.Evidence); err != nil {
			return err
		}
	}
	if o.Before != "" {
		request.Before, err = v.loadSnapshot(o.Before)
	}
	return err
}

// loadExpected reads the files that say what should have been delivered, unless their checks are skipped.
func loadExpected(o Options, request *Request) (err error) {
	if request.Runs("records") {
		if err := request.Criteria.LoadRows(); err != nil {
			return err
		}
	}
	if request.Runs("draft") {
		request.Draft, err = loadDrafts(request.Criteria, o.Draft)
	}
	return err
}

// loadDrafts reads the criteria's drafts, and returns the one from the command line. That takes the place of a single entry's.
func loadDrafts(c *criteria.Criteria, given string) (*document.Document, error) {
	if given == "" {
		return nil, c.LoadDrafts()
	}
	if len(c.Documents) > 1 {
		if err := c.LoadDrafts(); err != nil {
			return nil, err
		}
	}
	return criteria.LoadDraft(given)
}

// LoadCriteria reads the options' criteria, without their drafts.
func (v *Verifier) LoadCriteria(o Options) (*criteria.Criteria, error) {
	if o.Criteria == "" {
		return criteria.None(), nil
	}
	options, err := v.CriteriaOptions(o)
	if err != nil {
		return nil, err
	}
	return criteria.Load(o.Criteria, options)
}

// CriteriaOptions returns what criteria are read with, under these options.
func (v *Verifier) CriteriaOptions(o Options) (criteria.Options, error) {
	options := criteria.Options{
		Vars: map[string]string{}, AsOf: o.AsOf, Codes: checks.Codes(), Parse: v.Providers.Parse, ParseRecords: v.Providers.ParseRecords,
	}
	for _, assignment := range o.Vars {
		name, value, ok := strings.Cut(assignment, "=")
		if !ok {
			return options, phrase.Errorf("--var %s has no value; write NAME=VALUE", assignment)
		}
		options.Vars[strings.TrimSpace(name)] = value
	}
	return options, nil
}

// LoadRun reads the options' log.
func (v *Verifier) LoadRun(o Options) (*run.Record, error) {
	options := logs.Options{Tools: v.Tools, LastRequest: strings.EqualFold(o.Since, LastRequest), Prompt: o.Prompt, Ending: o.Ending}
	if o.Since != "" && !options.LastRequest {
		var err error
		if options.Since, err = input.ParseTime(o.Since, time.Local); err != nil {
			return nil, phrase.Errorf("--since: %s, or %s", err, LastRequest)
		}
	}
	record, err := logs.Load(o.Run, o.Stdin, options)
	if err != nil || !options.LastRequest {
		return record, err
	}
	return record, v.addEarlierLinks(record, o.Run, options)
}

func (o Options) skipped() (ids []string, err error) {
	for _, name := range o.Skip {
		id, err := checkID("skip", name)
		if err != nil {
			return nil, err
		}
		ids = append(ids, id)
	}
	return ids, nil
}

func (o Options) confirmed() (map[string]bool, error) {
	answers := map[string]bool{}
	for _, confirmation := range o.Confirm {
		name, answer, _ := strings.Cut(strings.ToLower(confirmation), "=")
		isAnswered := answer == "yes" || answer == "no"
		if !isAnswered || strings.TrimSpace(o.By) == "" {
			return nil, phrase.Errorf("--confirm needs an answer and a name, as in --confirm notify=yes --by NAME")
		}
		id, err := checkID("confirm", name)
		if err != nil {
			return nil, err
		}
		answers[id] = answer == "yes"
	}
	return answers, nil
}

// checkID returns the id of the check that a flag names.
func checkID(flag, name string) (string, error) {
	id := strings.ToLower(strings.TrimSpace(name))
	if id == "target" {
		return "", phrase.Errorf("--%s cannot name target, since every other check stands on it", flag)
	}
	if !slices.Contains(checks.IDs(), id) {
		return "", phrase.Errorf("--%s: there is no check %q; the nearest is %q", flag, id, input.Nearest(id, checks.IDs()))
	}
	return id, nil
}
