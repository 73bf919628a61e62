package signing

import (
	"net"
	"time"

	"golang.org/x/crypto/ssh"
	"golang.org/x/crypto/ssh/agent"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

// agentTimeout leaves a person time to confirm the use of a key.
const agentTimeout = time.Minute

// Agent is the path of an ssh-agent's socket, as SSH_AUTH_SOCK gives it. It is empty if there is none.
type Agent string

// find returns a key that signs through the agent, if the agent holds it.
func (a Agent) find(public *PublicKey) (*Key, error) {
	if err := a.withSigner(public, func(ssh.Signer) error { return nil }); err != nil {
		return nil, err
	}
	return &Key{Public: public, agent: a}, nil
}

func (a Agent) sign(public *PublicKey, namespace Namespace, message []byte) (signature string, err error) {
	err = a.withSigner(public, func(signer ssh.Signer) error {
		signature, err = sign(signer, namespace, message)
		if err != nil {
			return phrase.Errorf("ssh-agent did not sign: %s", err)
		}
		return nil
	})
	return signature, err
}

// withSigner connects to the agent, and calls use with the signer of a key. That works only until use returns.
func (a Agent) withSigner(public *PublicKey, use func(ssh.Signer) error) error {
	if a == "" {
		return phrase.Errorf("no ssh-agent is running (SSH_AUTH_SOCK is not set)")
	}
	connection, err := net.DialTimeout("unix", string(a), agentTimeout)
	if err != nil {
		return phrase.Errorf("ssh-agent cannot be reached (%s)", err)
	}
	defer connection.Close()
	if err := connection.SetDeadline(time.Now().Add(agentTimeout)); err != nil {
		return err
	}
	signers, err := agent.NewClient(connection).Signers()
	if err != nil {
		return phrase.Errorf("ssh-agent does not list its keys (%s)", err)
	}
	for _, signer := range signers {
		if public.Equal(&PublicKey{key: signer.PublicKey()}) {
			return use(signer)
		}
	}
	return phrase.Errorf("ssh-agent does not hold it")
}
