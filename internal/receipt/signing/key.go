package signing

import (
	"crypto/x509"
	"errors"
	"strings"

	"golang.org/x/crypto/ssh"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

// maxKeySize is far more than the file of the largest RSA key holds.
const maxKeySize = input.MiB

// Key signs. Its private half is either in memory or held by an ssh-agent.
type Key struct {
	Public *PublicKey
	// private is nil if the agent holds it.
	private ssh.Signer
	agent   Agent
}

// Options says where to turn when a key's file is not enough to sign with.
type Options struct {
	Agent Agent
	// AskPassphrase is nil if there is nobody to ask.
	AskPassphrase func(path string) ([]byte, error)
}

// Open returns the key that a file names.
//
// A private key signs by itself. A public key stands for the private one in the agent. A private key with a
// passphrase is looked for in the agent first, and only then is the passphrase asked for.
func Open(path string, options Options) (*Key, error) {
	if IsPrivateKey(path) { // any other error would quote it as the file's name
		return nil, phrase.Errorf("a private key was given in place of a file's name; put it in a file, and give that")
	}
	text, err := input.ReadText(path, maxKeySize)
	if err != nil {
		return nil, err
	}
	var key *Key
	if IsPrivateKey(text) {
		key, err = options.openPrivate(path, []byte(strings.TrimSpace(text)))
	} else {
		key, err = options.openPublic(text)
	}
	if err != nil {
		return nil, &input.Error{File: path, Cause: phrase.OfError(err)}
	}
	return key, nil
}

func (o Options) openPublic(text string) (*Key, error) {
	public, err := ParsePublicKey(text)
	if errors.Is(err, errNotAPublicKey) {
		return nil, phrase.Errorf("this is not an SSH key; make one with ssh-keygen -t ed25519")
	}
	if err != nil {
		return nil, err
	}
	key, err := o.Agent.find(public)
	if err != nil {
		return nil, phrase.Errorf("this is a public key, and %s; load its private key with ssh-add, or give that file", err)
	}
	return key, nil
}

func (o Options) openPrivate(path string, pem []byte) (*Key, error) {
	signer, err := ssh.ParsePrivateKey(pem)
	if locked, ok := errors.AsType[*ssh.PassphraseMissingError](err); ok {
		return o.openLocked(path, pem, locked.PublicKey)
	}
	return newKey(signer, err)
}

// openLocked opens a key that has a passphrase. public is nil for the old PEM format, which encrypts that half too.
func (o Options) openLocked(path string, pem []byte, public ssh.PublicKey) (*Key, error) {
	if public != nil {
		if key, err := o.Agent.find(&PublicKey{key: public}); err == nil {
			return key, nil
		}
	}
	if o.AskPassphrase == nil {
		return nil, phrase.Errorf("the key has a passphrase, and there is no terminal to ask for it; " +
			"load the key with ssh-add, and give its .pub file")
	}
	passphrase, err := o.AskPassphrase(path)
	if err != nil {
		return nil, phrase.Errorf("the passphrase could not be read: %s", err)
	}
	signer, err := ssh.ParsePrivateKeyWithPassphrase(pem, passphrase)
	if len(passphrase) == 0 || errors.Is(err, x509.IncorrectPasswordError) {
		return nil, phrase.Errorf("the passphrase is wrong")
	}
	return newKey(signer, err)
}

// newKey takes the outcome of parsing a private key.
func newKey(signer ssh.Signer, parseErr error) (*Key, error) {
	if parseErr != nil {
		// The parser's error may quote the file, so it is left out.
		return nil, phrase.Errorf("the private key is damaged, or of a kind that only ssh-agent can use, such as a hardware key; " +
			"if ssh-add loads it, give its .pub file")
	}
	public, err := newPublicKey(signer.PublicKey())
	if err != nil {
		return nil, err
	}
	return &Key{Public: public, private: signer}, nil
}

// Sign returns a signature as ssh-keygen -Y sign writes it.
func (k *Key) Sign(namespace Namespace, message []byte) (string, error) {
	if k.private != nil {
		return sign(k.private, namespace, message)
	}
	return k.agent.sign(k.Public, namespace, message)
}
