package cmd

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"regexp"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/acceptcheck/acceptcheck/internal/agent/trial"
	"github.com/acceptcheck/acceptcheck/internal/agent/trial/report"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt/render"
	"github.com/acceptcheck/acceptcheck/internal/verify"
)

// defaultJobs is how many runs of a trial are made at a time.
const defaultJobs = 4

type trialFlags struct {
	// Options holds the criteria's variables.
	verify.Options
	suite string
	// agent, if it is not empty, takes the place of the suite's.
	agent                 []string
	cases                 []string
	jobs                  int
	format, baseline, out string
}

func (a *app) trialCommand() *cobra.Command {
	var f trialFlags
	command := &cobra.Command{
		Use:   "trial SUITE [-- AGENT...]",
		Short: "Try an agent in a job, against tools that acceptcheck serves",
		Long: `Start the agent for each case and repeat, serve it the suite's tools, record every call, and judge each run.
A command after -- takes the place of the suite's agent.

Exit 0 only if every run is accepted. Otherwise: 2 error, 1 rejected, 5 incomplete, 4 unknown, 3 blocked, the first that applies.`,
		Example: `  acceptcheck trial suite.yaml --out runs
  acceptcheck trial suite.yaml --format json > v1.json
  acceptcheck trial suite.yaml --baseline v1.json -- python3 agent_v2.py`,
		RunE: a.configured(func(command *cobra.Command, args []string) error {
			if dash := command.ArgsLenAtDash(); dash >= 0 {
				args, f.agent = args[:dash], args[dash:]
				if len(f.agent) == 0 {
					return usageError(command, errors.New("no agent follows --"))
				}
			}
			if len(args) != 1 {
				return usageError(command, errors.New("name one suite"))
			}
			f.suite = args[0]
			r, err := a.trial(command.Context(), f)
			if err != nil {
				return err
			}
			if err := a.printTrial(r, f.format); err != nil {
				return err
			}
			return exitWith(r.Verdict)
		}),
	}
	flags := command.Flags()
	flags.IntVar(&f.jobs, "jobs", defaultJobs, "how many runs to make at a time")
	flags.StringArrayVar(&f.cases, "case", nil, "run only the case with this `name`; may be repeated")
	singleFlag(flags, &f.baseline, "baseline", "", "compare with the JSON report in this `file`")
	singleFlag(flags, &f.out, "out", "", "keep each run's record and receipt in this `folder`")
	formatFlag(command, &f.format, render.Names()...)
	variableFlags(flags, &f.Options)
	return command
}

func (a *app) loadSuite(path string, o verify.Options, agent []string) (*trial.Suite, error) {
	options, err := a.verifier.CriteriaOptions(o)
	if err != nil {
		return nil, err
	}
	return trial.Load(path, trial.Options{Criteria: options, Agent: agent})
}

// trial reads all that it needs before the first agent starts, so that a mistake costs no run.
func (a *app) trial(ctx context.Context, f trialFlags) (*report.Report, error) {
	if f.jobs < 1 {
		return nil, errors.New("--jobs must be at least 1")
	}
	suite, err := a.loadSuite(f.suite, f.Options, f.agent)
	if err != nil {
		return nil, err
	}
	if err := suite.Select(f.cases); err != nil {
		return nil, err
	}
	var baseline *report.Baseline
	if f.baseline != "" {
		if baseline, err = report.LoadBaseline(f.baseline); err != nil {
			return nil, err
		}
	}
	self, _ := os.Executable() // without it, acceptcheck is looked for on the path
	runner := &trial.Runner{Verifier: a.verifier, Jobs: f.jobs, Environment: a.agentEnvironment(), Self: self, Progress: a.progress()}
	defer runner.Progress(phrase.Phrase{})
	if f.out != "" {
		if err := runFolder(f.out).prepare(suite, f.baseline, a.settingsFile); err != nil {
			return nil, err
		}
		runner.Keep = runFolder(f.out).keep
	}

	ctx, stop := untilHangUp(ctx)
	defer stop()
	runs, err := runner.Run(ctx, suite)
	if errors.Is(err, context.Canceled) {
		return nil, exit(exitInterrupted)
	}
	if err != nil {
		return nil, err
	}
	return report.New(a.verifier, suite, runs, baseline), nil
}

// untilHangUp ends a context when the terminal closes, unless nohup says otherwise. The agents do not get that signal themselves.
func untilHangUp(ctx context.Context) (context.Context, context.CancelFunc) {
	if signal.Ignored(syscall.SIGHUP) {
		return context.WithCancel(ctx)
	}
	return signal.NotifyContext(ctx, syscall.SIGHUP)
}

func (a *app) printTrial(r *report.Report, format string) error {
	return a.print(func(w io.Writer) error { return r.Write(w, format, a.style()) })
}

// agentEnvironment returns our own environment without acceptcheck's settings and credentials, under whatever name they stand.
func (a *app) agentEnvironment() []string {
	ours := regexp.MustCompile(`(?i)^(ACCEPTCHECK_.*|(FEISHU|NOTION|SLACK)_(\w+_)?(APP_ID|SECRET|TOKENS?))$`)
	return slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, value, _ := strings.Cut(entry, "=")
		// A source's header counts as a secret even if it only names a team, and a folder may have that name too.
		namesFolders := strings.EqualFold(name, "PATH") || name == "HOME"
		return ours.MatchString(name) || a.secrets.IsIn(value) && !namesFolders
	})
}
