package cmd

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
	"mvdan.cc/sh/v3/syntax"

	"github.com/acceptcheck/acceptcheck/examples"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/receipt/render"
	"github.com/acceptcheck/acceptcheck/providers/feishu/sandbox"
)

func (a *app) sandboxCommand() *cobra.Command {
	var address string
	var withTLS bool
	command := &cobra.Command{
		Use:   "sandbox [TENANT.yaml]",
		Short: "Serve a stand-in for Feishu on this machine",
		Long: `Serve a made-up Feishu tenant on a loopback address, until Ctrl-C.
With no file it holds three deliveries of a weekly report: whole, cut short, and not shared.`,
		Example: `  acceptcheck sandbox
  acceptcheck sandbox tenant.yaml --listen 127.0.0.1:0
  acceptcheck sandbox --tls`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			server, err := newSandbox(args)
			if err != nil {
				return err
			}
			defer server.Close()
			if withTLS {
				return a.serveSandboxTLS(command.Context(), server, address)
			}
			baseURL, err := server.Listen(address)
			if err != nil {
				return sandboxListenError(err)
			}
			return a.printAndWait(command.Context(), sandboxSettings(server, baseURL)+sandboxEntries(server))
		},
	}
	command.Flags().StringVar(&address, "listen", "127.0.0.1:8787", "loopback `address`; port 0 picks a free one")
	command.Flags().BoolVar(&withTLS, "tls", false, "serve HTTPS, and print how to trust its certificate")
	return command
}

// serveSandboxTLS keeps the certificate in a temporary file for as long as it serves.
func (a *app) serveSandboxTLS(ctx context.Context, server *sandbox.Server, address string) error {
	baseURL, certificate, err := server.ListenTLS(address)
	if err != nil {
		return sandboxListenError(err)
	}
	// On macOS and Windows a Go program, such as this one, ignores SSL_CERT_FILE and needs another way in.
	plainURL, err := server.Listen("127.0.0.1:0")
	if err != nil {
		return err
	}
	folder, err := os.MkdirTemp("", "acceptcheck-sandbox-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, "certificate.pem")
	if err := os.WriteFile(path, certificate, 0o644); err != nil {
		return err
	}
	a.learnLanguage()
	trust := exportLine("SSL_CERT_FILE", path) +
		exportLine("NODE_EXTRA_CA_CERTS", path) +
		a.verifier.Printer.Sayf("# A client that cannot be given the certificate reaches the same tenant at %s\n", plainURL)
	return a.printAndWait(ctx, sandboxSettings(server, baseURL)+trust+sandboxEntries(server))
}

func sandboxListenError(err error) error {
	return phrase.Errorf("%s; choose another address with --listen", err)
}

func (a *app) printAndWait(ctx context.Context, text string) error {
	if err := a.printText(text); err != nil {
		return err
	}
	<-ctx.Done()
	return nil
}

// newSandbox returns a server for the tenant file that is named or, with none, for the example's.
func newSandbox(args []string) (*sandbox.Server, error) {
	if len(args) > 0 {
		return loadSandbox(args[0])
	}
	var server *sandbox.Server
	err := examples.With(examples.WeeklyReport, func(folder string) (err error) {
		server, err = loadSandbox(filepath.Join(folder, "tenant.yaml"))
		return err
	})
	return server, err
}

func loadSandbox(path string) (*sandbox.Server, error) {
	tenant, err := sandbox.Load(path)
	if err != nil {
		return nil, err
	}
	return sandbox.New(tenant)
}

// sandboxSettings returns lines that a shell can read. The credentials are made up, and good for nothing else.
func sandboxSettings(server *sandbox.Server, baseURL string) string {
	id, secret := server.Credentials()
	return exportLine("FEISHU_BASE_URL", baseURL) + exportLine("FEISHU_APP_ID", id) + exportLine("FEISHU_APP_SECRET", secret)
}

func exportLine(name, value string) string {
	quoted, _ := syntax.Quote(receipt.Inert(value), syntax.LangPOSIX) // it fails only on the control characters that Inert removes
	return fmt.Sprintf("export %s=%s\n", name, quoted)
}

// sandboxEntries lists what is in the tenant, as a shell's comments.
func sandboxEntries(server *sandbox.Server) string {
	entries := render.Table{Indent: "# "}
	for _, entry := range server.Entries() {
		entries.Line(entry.Kind, cmp.Or(entry.URL, entry.ID), entry.Name)
	}
	return entries.String()
}
