package cmd

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/acceptcheck/acceptcheck/checks"
	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/document/markup"
	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/logs"
	"github.com/acceptcheck/acceptcheck/internal/verify"
)

// variableFlags say how a criteria file's variables resolve.
type variableFlags struct {
	vars []string
	asOf string
}

func (f *variableFlags) register(flags *pflag.FlagSet) {
	flags.StringArrayVar(&f.vars, "var", nil, "set a variable of the criteria, as `NAME=VALUE`")
	flags.StringVar(&f.asOf, "as-of", "", "the `time` at which date variables resolve (default: now)")
}

func (f *variableFlags) loadCriteria(path string) (*criteria.Criteria, error) {
	if path == "" {
		return criteria.None(), nil
	}
	options := criteria.Options{Vars: map[string]string{}, AsOf: f.asOf, Codes: checks.Codes()}
	for _, assignment := range f.vars {
		name, value, ok := strings.Cut(assignment, "=")
		if !ok {
			return nil, fmt.Errorf("--var %s has no value; write NAME=VALUE", assignment)
		}
		options.Vars[strings.TrimSpace(name)] = value
	}
	return criteria.Load(path, options)
}

// requestFlags say what to verify, and how. Every command that verifies takes them.
type requestFlags struct {
	variableFlags
	criteria, run, since, draft string
	digest, intent, by          string
	skip, confirm, allowHosts   []string
	timeout, wait               input.Duration
}

func (f *requestFlags) register(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVarP(&f.criteria, "criteria", "c", "", "criteria `file`, YAML or JSON")
	flags.StringVar(&f.draft, "draft", "", "`file` with the text that was to be delivered")
	flags.StringVar(&f.digest, "criteria-digest", "", "the `digest` that lint printed before the run")
	flags.StringSliceVar(&f.skip, "skip", nil, "leave out the check with this `id`")
	flags.StringSliceVar(&f.allowHosts, "allow-host", nil, "let citations reach this private `host`")
	f.timeout = cmp.Or(f.timeout, input.Duration(verify.DefaultTimeout))
	flags.Var(&f.timeout, "timeout", "bound on one round of reads")
	flags.Var(&f.wait, "wait", "how long to keep reading while time could cure an unknown")
	f.variableFlags.register(flags)
	_ = command.RegisterFlagCompletionFunc("skip", cobra.FixedCompletions(checks.IDs()[1:], cobra.ShellCompDirectiveNoFileComp)) // the flag exists
}

// registerRun adds the flags of commands whose user names the run.
func (f *requestFlags) registerRun(flags *pflag.FlagSet) {
	flags.StringVarP(&f.run, "run", "r", "", "`file` with the agent's log or run record, or - for standard input")
	sinceFlag(flags, &f.since)
	flags.StringVar(&f.intent, "intent", "", "the `id` of the task, which the ledger binds to one document")
	flags.StringSliceVar(&f.confirm, "confirm", nil, "a person's answer to an unknown check, as `ID=yes|no`")
	flags.StringVar(&f.by, "by", "", "the `name` of the person who confirms")
}

func sinceFlag(flags *pflag.FlagSet, since *string) {
	flags.StringVar(since, "since", "", "use only the log from this `time` on, or from the last-request")
}

// request loads the files that the flags name. args may hold the link or file to verify.
func (a *app) request(f *requestFlags, args []string) (request verify.Request, err error) {
	request = verify.Request{Timeout: time.Duration(f.timeout), Wait: time.Duration(f.wait), Intent: f.intent}
	request.PinnedDigest, request.By, a.verifier.Web.AllowHosts = f.digest, strings.TrimSpace(f.by), f.allowHosts
	switch {
	case len(args) > 1:
		return request, fmt.Errorf("give one link or file, not %d; quote a link that holds & or spaces", len(args))
	case len(args) == 1 && strings.TrimSpace(args[0]) == "":
		return request, errors.New("the link is empty; check the variable that should hold it")
	case len(args) == 1:
		request.Address = args[0]
	}
	if request.Skip, request.Confirmed, err = f.overrides(); err != nil {
		return request, err
	}
	if request.Criteria, err = f.loadCriteria(f.criteria); err != nil {
		return request, err
	}
	if f.run != "" {
		if request.Run, err = a.loadRun(f.run, f.since); err != nil {
			return request, err
		}
		request.Intent = cmp.Or(request.Intent, request.Run.Intent)
	}
	path := cmp.Or(f.draft, request.Criteria.Document.Draft)
	if path == "" || !request.Runs("draft") {
		return request, nil
	}
	draft, err := markup.ParseFile(path)
	if err == nil && len(draft.Blocks) == 0 {
		err = &input.Error{File: path, Cause: "the draft is empty", Remedy: "give the text that was to be delivered"}
	}
	request.Draft = &draft
	return request, err
}

// overrides reads --skip and --confirm.
func (f *requestFlags) overrides() (skip []string, confirmed map[string]bool, err error) {
	known := func(flag, id string) (string, error) {
		switch id = strings.ToLower(strings.TrimSpace(id)); {
		case id == "target":
			return id, fmt.Errorf("--%s cannot name target, since every other check stands on it", flag)
		case !slices.Contains(checks.IDs(), id):
			return id, fmt.Errorf("--%s: there is no check %q; the nearest is %q", flag, id, input.Nearest(id, checks.IDs()))
		}
		return id, nil
	}
	for _, id := range f.skip {
		if id, err = known("skip", id); err != nil {
			return nil, nil, err
		}
		skip = append(skip, id)
	}
	confirmed = map[string]bool{}
	for _, confirmation := range f.confirm {
		id, answer, _ := strings.Cut(strings.ToLower(confirmation), "=")
		if answer != "yes" && answer != "no" || strings.TrimSpace(f.by) == "" {
			return nil, nil, errors.New("--confirm needs an answer and a name, as in --confirm notify=yes --by NAME")
		}
		if id, err = known("confirm", id); err != nil {
			return nil, nil, err
		}
		confirmed[id] = answer == "yes"
	}
	return skip, confirmed, nil
}

func (a *app) loadRun(path, since string) (*run.Record, error) {
	options := logs.Options{Tools: a.tools, LastRequest: strings.EqualFold(since, "last-request")}
	if since != "" && !options.LastRequest {
		var err error
		if options.Since, err = input.ParseTime(since, time.Local); err != nil {
			return nil, fmt.Errorf("--since: %w, or last-request", err)
		}
	}
	return logs.Load(path, a.stdin, options)
}
