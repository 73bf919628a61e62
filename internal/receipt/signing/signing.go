// Package signing makes and checks SSH signatures, in the format of ssh-keygen -Y.
//
// A signature shows that the holder of a key signed some bytes. It says nothing about who could read that key.
package signing

import (
	"bytes"
	"slices"
	"strings"

	"github.com/hiddeco/sshsig"
	"golang.org/x/crypto/ssh"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

// Namespace says what kind of thing is signed. A signature made in one namespace is not valid in another.
type Namespace string

// The namespaces. Users pass them to ssh-keygen with -n.
const (
	Receipts Namespace = "acceptcheck"
	Reviews  Namespace = "acceptcheck-review"
)

// keyTypes leaves out DSA, which is too weak, and certificates, whose dates and issuers nothing here would check.
var keyTypes = []string{
	ssh.KeyAlgoED25519, ssh.KeyAlgoRSA, ssh.KeyAlgoECDSA256, ssh.KeyAlgoECDSA384, ssh.KeyAlgoECDSA521,
	ssh.KeyAlgoSKED25519, ssh.KeyAlgoSKECDSA256,
}

var errNotAPublicKey = phrase.Errorf(`this is not an SSH public key; give the line in a .pub file, such as "ssh-ed25519 AAAA..."`)

// PublicKey is the half of a key that checks signatures.
type PublicKey struct{ key ssh.PublicKey }

func newPublicKey(key ssh.PublicKey) (*PublicKey, error) {
	if !slices.Contains(keyTypes, key.Type()) {
		return nil, phrase.Errorf("a key of the type %s cannot be used; give a plain Ed25519, ECDSA or RSA key", key.Type())
	}
	return &PublicKey{key: key}, nil
}

// ParsePublicKey reads the text of a .pub file. Its errors never quote the text, which may be a private key.
func ParsePublicKey(text string) (*PublicKey, error) {
	if IsPrivateKey(text) {
		return nil, phrase.Errorf("this is a private key, which must stay secret; give the line in its .pub file")
	}
	text = strings.TrimSpace(text)
	key, _, options, _, err := ssh.ParseAuthorizedKey([]byte(text))
	if err != nil {
		return nil, errNotAPublicKey
	}
	if strings.ContainsAny(text, "\r\n") {
		return nil, phrase.Errorf("this has several lines; give one public key, on one line")
	}
	if len(options) > 0 {
		return nil, phrase.Errorf("nothing may stand before the key; start at %q", key.Type())
	}
	return newPublicKey(key)
}

// IsPrivateKey reports whether a text looks like the content of a private key's file.
func IsPrivateKey(text string) bool { return strings.Contains(text, "PRIVATE KEY-----") }

// Fingerprint identifies the key, as ssh-keygen -l does.
func (p *PublicKey) Fingerprint() string { return ssh.FingerprintSHA256(p.key) }

// Equal reports whether both are the same key.
func (p *PublicKey) Equal(other *PublicKey) bool {
	return bytes.Equal(p.key.Marshal(), other.key.Marshal())
}

// Signed reports whether a signature was made by this key, over exactly this message, in this namespace.
func (p *PublicKey) Signed(namespace Namespace, message []byte, signature string) bool {
	parsed, err := sshsig.Unarmor([]byte(signature))
	if err != nil {
		return false
	}
	return sshsig.Verify(bytes.NewReader(message), parsed, p.key, parsed.HashAlgorithm, string(namespace)) == nil
}

func sign(signer ssh.Signer, namespace Namespace, message []byte) (string, error) {
	signature, err := sshsig.Sign(bytes.NewReader(message), signer, sshsig.HashSHA512, string(namespace))
	if err != nil {
		return "", err
	}
	return string(sshsig.Armor(signature)), nil
}
