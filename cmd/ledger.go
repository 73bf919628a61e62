package cmd

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/ledger"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt/render"
	"github.com/acceptcheck/acceptcheck/internal/verify"
)

func ledgerFlag(flags *pflag.FlagSet, path *string) {
	singleFlag(flags, path, "ledger", "", "the ledger `file`")
}

func taskFlag(flags *pflag.FlagSet, tasks *[]string) {
	flags.StringArrayVar(tasks, "task", nil, "only the task of this `name`; may be repeated")
}

// watchSpan is the value of --watch-for. Zero would mean no end, which is not what anybody who types it wants.
type watchSpan struct{ *input.Duration }

func (s watchSpan) Set(text string) error {
	if err := s.Duration.Set(text); err != nil {
		return err
	}
	if *s.Duration == 0 {
		return phrase.Errorf("it is zero; give a span such as 30d, or leave the flag out for a watch with no end")
	}
	return nil
}

func (s watchSpan) String() string {
	if s.Duration == nil || *s.Duration == 0 {
		return "" // so that the help shows no default
	}
	return s.Duration.String()
}

func watchForFlag(flags *pflag.FlagSet, span *input.Duration) {
	flags.Var(watchSpan{span}, "watch-for", "end the ledger's watch on what is accepted after this long, such as 30d")
}

// Whether a ledger that is not there yet is made.
const (
	createIfMissing = true
	mustExist       = false
)

func (a *app) openLedger(ctx context.Context, path string, create bool) (*ledger.Ledger, error) {
	if strings.TrimSpace(path) == "" {
		return nil, phrase.Errorf("no ledger is named: give --ledger FILE, or set ACCEPTCHECK_LEDGER")
	}
	return ledger.Open(ctx, path, ledger.Options{Create: create, Secrets: a.secrets})
}

// verifyInto verifies, and records the outcome if a ledger is named.
func (a *app) verifyInto(ctx context.Context, path string, request verify.Request) (verify.Result, error) {
	if path == "" && request.WatchFor > 0 {
		return verify.Result{}, phrase.Errorf("--watch-for needs a ledger: give --ledger FILE, or set ACCEPTCHECK_LEDGER")
	}
	if path == "" {
		return a.verifier.Verify(ctx, request)
	}
	l, err := a.openLedger(ctx, path, createIfMissing)
	if err != nil {
		return verify.Result{}, err
	}
	defer l.Close()
	return l.Verify(ctx, a.verifier, request, nil)
}

type ledgerFlags struct {
	ledger, format string
	tasks          []string
}

func (a *app) ledgerCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "ledger",
		Short: "List what reverify watches, accept an edit, or stop watching",
		Example: `  acceptcheck ledger list --ledger ledger.db
  acceptcheck ledger accept https://acme.feishu.cn/docx/TOKEN --by lead --ledger ledger.db
  acceptcheck ledger forget https://acme.feishu.cn/docx/TOKEN --ledger ledger.db`,
	}
	return group(command, a.ledgerListCommand(), a.ledgerAcceptCommand(), a.ledgerForgetCommand())
}

func (a *app) ledgerListCommand() *cobra.Command {
	var f ledgerFlags
	command := &cobra.Command{
		Use:     "list",
		Short:   "List what is watched, with the latest verdict of any command",
		Example: `  acceptcheck ledger list --ledger ledger.db --task weekly-report`,
		Args:    cobra.NoArgs,
		RunE:    a.configured(func(command *cobra.Command, _ []string) error { return a.listWatches(command.Context(), &f) }),
	}
	ledgerFlag(command.Flags(), &f.ledger)
	taskFlag(command.Flags(), &f.tasks)
	formatFlag(command, &f.format, "text", "json")
	return command
}

func (a *app) listWatches(ctx context.Context, f *ledgerFlags) error {
	l, err := a.openLedger(ctx, f.ledger, mustExist)
	if err != nil {
		return err
	}
	defer l.Close()
	watches, err := l.Watches(ctx, f.tasks...)
	if err != nil {
		return err
	}
	if f.format == "json" {
		return a.printJSON(append([]ledger.Watch{}, watches...)) // an empty list, and never null
	}
	table := render.Table{Style: a.style()}
	for _, w := range watches {
		table.Marked(table.VerdictCell(w.Latest.Verdict), render.Time(w.Latest.Since.Local()), w.Task, w.Name(), addressAndNotes(w, table.Style))
	}
	return a.printText(table.String())
}

// addressAndNotes says where a watched thing is, which of its rows count, who accepted an edit of it, and when its watch ends.
func addressAndNotes(w ledger.Watch, style render.Style) string {
	parts := []string{w.Document.Link()}
	if w.Where != "" {
		parts = append(parts, style.Sayf("rows where %s", w.Where))
	}
	if w.By != "" {
		parts = append(parts, style.Sayf("edit accepted by %s", w.By))
	}
	if !w.Until.IsZero() {
		parts = append(parts, style.Sayf("watched until %s", render.Time(w.Until.Local())))
	}
	return strings.Join(parts, "  ")
}

func (a *app) ledgerForgetCommand() *cobra.Command {
	var f ledgerFlags
	command := &cobra.Command{
		Use:   "forget [LINK|FILE|TITLE]...",
		Short: "Stop watching documents, and free their intents",
		Long:  "Stop watching documents, and free their intents. Their receipts stay, and a later acceptance is watched again.",
		Example: `  acceptcheck ledger forget https://acme.feishu.cn/docx/TOKEN --ledger ledger.db
  acceptcheck ledger forget --task weekly-report --ledger ledger.db`,
		RunE: a.configured(func(command *cobra.Command, names []string) error {
			hasNames, hasTasks := len(names) > 0, len(f.tasks) > 0
			if hasNames == hasTasks {
				return usageError(command, phrase.Errorf("name either documents or a --task"))
			}
			return a.forget(command.Context(), &f, names)
		}),
	}
	ledgerFlag(command.Flags(), &f.ledger)
	taskFlag(command.Flags(), &f.tasks)
	return command
}

func (a *app) forget(ctx context.Context, f *ledgerFlags, names []string) error {
	l, err := a.openLedger(ctx, f.ledger, mustExist)
	if err != nil {
		return err
	}
	defer l.Close()
	var ids []string
	if len(f.tasks) > 0 {
		ids, err = forgetTasks(ctx, l, f.tasks)
	} else {
		ids, err = a.forgetNamed(ctx, l, names)
	}
	if err != nil {
		return err
	}
	// Two names, or two tasks, may lead to one document.
	slices.Sort(ids)
	done := phrase.Count(len(slices.Compact(ids)), "%d document is forgotten.", "%d documents are forgotten.")
	return a.printText(a.style().Say(done) + "\n")
}

// forgetTasks ends the tasks' watches, and returns the ids of what they were on.
func forgetTasks(ctx context.Context, l *ledger.Ledger, tasks []string) (ids []string, err error) {
	watches, err := l.Watches(ctx, tasks...)
	if err != nil {
		return nil, err
	}
	for _, w := range watches {
		ids = append(ids, w.Document.ID)
	}
	return ids, l.ForgetWatches(ctx, watches)
}

// forgetNamed ends every watch on the named documents, and returns their ids.
func (a *app) forgetNamed(ctx context.Context, l *ledger.Ledger, names []string) (ids []string, err error) {
	for _, name := range names {
		id, err := l.Find(ctx, name, a.verifier.Providers)
		if err != nil {
			return nil, err
		}
		ids = append(ids, id)
	}
	return ids, l.Forget(ctx, ids...)
}
