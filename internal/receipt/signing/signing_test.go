package signing

import (
	"errors"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"
	"golang.org/x/crypto/ssh/agent"
)

const (
	message    = "{\"verdict\": \"accepted\"}\n"
	passphrase = "correct horse"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t testing.TB, path string) string {
	text, err := os.ReadFile(path)
	check(t, err)
	return string(text)
}

func write(t testing.TB, text string) string {
	path := filepath.Join(t.TempDir(), "file")
	check(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

// keygen runs OpenSSH's own program, with no agent.
func keygen(stdin string, args ...string) (string, error) {
	command := exec.Command("ssh-keygen", args...)
	command.Env, command.Stdin = []string{}, strings.NewReader(stdin)
	output, err := command.Output()
	return string(output), err
}

// generate returns the path of a new private key. Later flags override the defaults: Ed25519, with no passphrase.
func generate(t testing.TB, flags ...string) string {
	path := filepath.Join(t.TempDir(), "key")
	_, err := keygen("", append([]string{"-q", "-f", path, "-t", "ed25519", "-N", ""}, flags...)...)
	check(t, err)
	return path
}

// requireOpenSSHAccepts signs with a key, and has ssh-keygen check that against the public half of the key at a path.
func requireOpenSSHAccepts(t *testing.T, key *Key, path string) {
	t.Helper()
	signature, err := key.Sign(Receipts, []byte(message))
	check(t, err)
	verify := []string{"-Y", "verify", "-I", "ci", "-n", "acceptcheck", "-f", write(t, "ci "+read(t, path+".pub")), "-s", write(t, signature)}
	_, err = keygen(message, verify...)
	check(t, err)
	if _, err := keygen(message+" ", verify...); err == nil {
		t.Error("the signature holds for another message")
	}
}

// serveAgent starts an agent that holds the keys at some paths, whose passphrase is the usual one.
func serveAgent(t *testing.T, paths ...string) (Agent, agent.Agent) {
	keyring := agent.NewKeyring()
	for _, path := range paths {
		private, err := ssh.ParseRawPrivateKeyWithPassphrase([]byte(read(t, path)), []byte(passphrase))
		check(t, err)
		check(t, keyring.Add(agent.AddedKey{PrivateKey: private}))
	}
	folder, err := os.MkdirTemp("", "agent") // the path of a test's own folder may be too long for a socket
	check(t, err)
	listener, err := net.Listen("unix", filepath.Join(folder, "socket"))
	check(t, err)
	t.Cleanup(func() { check(t, errors.Join(listener.Close(), os.RemoveAll(folder))) })
	go func() {
		for {
			connection, err := listener.Accept()
			if err != nil {
				return
			}
			_ = agent.ServeAgent(keyring, connection) // it ends with an error when the client hangs up
			_ = connection.Close()
		}
	}()
	return Agent(listener.Addr().String()), keyring
}

func answering(answer string) func(string) ([]byte, error) {
	return func(string) ([]byte, error) { return []byte(answer), nil }
}

func TestSignaturesAreThoseOfOpenSSH(t *testing.T) {
	for _, flags := range []string{"-t ed25519", "-t ecdsa -b 256", "-t ecdsa -b 521", "-t rsa -b 2048", "-t rsa -b 2048 -m PEM"} {
		t.Run(flags, func(t *testing.T) {
			path := generate(t, strings.Fields(flags)...)
			key, err := Open(path, Options{})
			check(t, err)
			requireOpenSSHAccepts(t, key, path)

			theirs, err := keygen(message, "-Y", "sign", "-n", string(Reviews), "-f", path)
			check(t, err)
			if !key.Public.Signed(Reviews, []byte(message), theirs) {
				t.Error("a signature by ssh-keygen is refused")
			}
		})
	}
}

func TestSignatureHoldsForNothingElse(t *testing.T) {
	key, err := Open(generate(t), Options{})
	check(t, err)
	other, err := Open(generate(t), Options{})
	check(t, err)
	signature, err := key.Sign(Receipts, []byte(message))
	check(t, err)
	for name, holds := range map[string]bool{
		"another key":       other.Public.Signed(Receipts, []byte(message), signature),
		"another namespace": key.Public.Signed(Reviews, []byte(message), signature),
		"another message":   key.Public.Signed(Receipts, []byte("{}"), signature),
		"no signature":      key.Public.Signed(Receipts, []byte(message), ""),
	} {
		if holds {
			t.Errorf("it holds with %s", name)
		}
	}
}

func TestAgentSignsForAPublicOrALockedKey(t *testing.T) {
	paths := []string{generate(t, "-a", "1", "-N", passphrase), generate(t, "-t", "rsa", "-b", "2048", "-a", "1", "-N", passphrase)}
	socket, keyring := serveAgent(t, paths...)
	for _, path := range paths {
		for _, given := range []string{path, path + ".pub"} {
			key, err := Open(given, Options{Agent: socket})
			check(t, err)
			requireOpenSSHAccepts(t, key, path)
		}
	}

	key, err := Open(paths[0], Options{Agent: socket})
	check(t, err)
	check(t, keyring.RemoveAll())
	if _, err := key.Sign(Receipts, []byte(message)); err == nil {
		t.Error("a key that the agent no longer holds has signed")
	}
}

func TestPassphraseOpensALockedKey(t *testing.T) {
	for _, flags := range []string{"-a 1", "-t ecdsa -m PEM"} {
		path := generate(t, append(strings.Fields(flags), "-N", passphrase)...)
		key, err := Open(path, Options{AskPassphrase: answering(passphrase)})
		check(t, err)
		requireOpenSSHAccepts(t, key, path)
	}
}

func TestUnusableKeysAreExplained(t *testing.T) {
	plain, locked := generate(t), generate(t, "-a", "1", "-N", passphrase)
	private := read(t, plain)
	secretLine := strings.Split(private, "\n")[4]
	emptyAgent, _ := serveAgent(t)
	for _, c := range []struct {
		path    string
		options Options
		want    string
	}{
		{path: locked, want: "has a passphrase"},
		{path: locked, options: Options{AskPassphrase: answering("wrong")}, want: "passphrase is wrong"},
		{path: locked, options: Options{AskPassphrase: answering("")}, want: "passphrase is wrong"},
		{path: plain + ".pub", want: "SSH_AUTH_SOCK is not set"},
		{path: plain + ".pub", options: Options{Agent: emptyAgent}, want: "does not hold it"},
		{path: plain + ".pub", options: Options{Agent: emptyAgent + "-gone"}, want: "cannot be reached"},
		{path: private, want: "in place of a file's name"},
		{path: write(t, private[:len(private)-60]), want: "damaged"},
		{path: write(t, secretLine), want: "not an SSH key"},
		{path: write(t, ""), want: "not an SSH key"},
	} {
		_, err := Open(c.path, c.options)
		if err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), secretLine) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestOnlyOnePlainPublicKeyIsTaken(t *testing.T) {
	path := generate(t)
	public := read(t, path+".pub")
	_, err := keygen("", "-q", "-s", generate(t), "-I", "lead", path+".pub")
	check(t, err)
	for text, want := range map[string]string{
		read(t, path):             "must stay secret",
		public + public:           "several lines",
		"lead " + public:          "nothing may stand before",
		public[:40]:               "not an SSH public key",
		read(t, path+"-cert.pub"): "cannot be used",
	} {
		if _, err := ParsePublicKey(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// No key and no signature may cause a panic, and none holds for a message that was never signed.
func FuzzSigned(f *testing.F) {
	path := generate(f)
	signature, err := keygen(message, "-Y", "sign", "-n", string(Reviews), "-f", path)
	check(f, err)
	f.Add(read(f, path+".pub"), signature)
	f.Fuzz(func(t *testing.T, publicKey, signature string) {
		key, err := ParsePublicKey(publicKey)
		if err == nil && key.Signed(Reviews, []byte("never signed"), signature) {
			t.Error("the signature holds")
		}
	})
}
