package cmd

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"mvdan.cc/sh/v3/syntax"

	"github.com/acceptcheck/acceptcheck/examples"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/receipt/render"
	"github.com/acceptcheck/acceptcheck/providers/feishu/sandbox"
)

func (a *app) sandboxCommand() *cobra.Command {
	var address string
	command := &cobra.Command{
		Use:   "sandbox [TENANT.yaml]",
		Short: "Serve a stand-in for Feishu on this machine",
		Long: `Serve a made-up Feishu tenant on a loopback address, until Ctrl-C.
With no file it holds three deliveries of a weekly report: whole, cut short, and not shared.`,
		Example: `  acceptcheck sandbox
  acceptcheck sandbox tenant.yaml --listen 127.0.0.1:0`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			server, err := newSandbox(args)
			if err != nil {
				return err
			}
			baseURL, err := server.Listen(address)
			if err != nil {
				return fmt.Errorf("%w; choose another address with --listen", err)
			}
			defer server.Close()
			if err := a.printText(describeSandbox(server, baseURL)); err != nil {
				return err
			}
			<-command.Context().Done()
			return nil
		},
	}
	command.Flags().StringVar(&address, "listen", "127.0.0.1:8787", "loopback `address`; port 0 picks a free one")
	return command
}

func newSandbox(args []string) (server *sandbox.Server, err error) {
	load := func(path string) error {
		tenant, err := sandbox.Load(path)
		if err != nil {
			return err
		}
		if server, err = sandbox.New(tenant); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		return nil
	}
	if len(args) > 0 {
		err = load(args[0])
	} else {
		err = examples.WithWeeklyReport(func(folder string) error { return load(filepath.Join(folder, "tenant.yaml")) })
	}
	return server, err
}

// describeSandbox writes lines that a shell can read. The credentials are made up, and good for nothing else.
func describeSandbox(server *sandbox.Server, baseURL string) string {
	var out strings.Builder
	id, secret := server.Credentials()
	for _, variable := range [][2]string{{"BASE_URL", baseURL}, {"APP_ID", id}, {"APP_SECRET", secret}} {
		quoted, _ := syntax.Quote(receipt.Inert(variable[1]), syntax.LangPOSIX) // nothing inert is unquotable
		fmt.Fprintf(&out, "export FEISHU_%s=%s\n", variable[0], quoted)
	}
	entries := render.Table{Indent: "# "}
	for _, entry := range server.Entries() {
		if entry.URL != "" {
			entries.Line(entry.Kind, entry.URL, entry.Name)
		} else {
			entries.Line(entry.Kind, entry.ID, entry.Name)
		}
	}
	return out.String() + entries.String()
}
