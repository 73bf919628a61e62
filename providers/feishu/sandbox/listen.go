package sandbox

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"net/netip"
	"strings"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

const certificateLifetime = 365 * 24 * time.Hour

// Listen serves on a loopback address, such as 127.0.0.1:0, until [Server.Close]. It returns the base URL.
func (s *Server) Listen(address string) (string, error) {
	listener, err := listenOnLoopback(address)
	if err != nil {
		return "", err
	}
	s.start(listener)
	return "http://" + listener.Addr().String(), nil
}

// ListenTLS is [Server.Listen] over HTTPS. It also returns the certificate that a client must trust, in PEM.
//
// The certificate is new each time. It is good for this address and localhost alone,
// it cannot sign others, and its key never leaves memory. So trusting it opens nothing else.
func (s *Server) ListenTLS(address string) (baseURL string, certificate []byte, err error) {
	listener, err := listenOnLoopback(address)
	if err != nil {
		return "", nil, err
	}
	own, err := selfSigned(listener.Addr().(*net.TCPAddr).IP)
	if err != nil {
		listener.Close()
		return "", nil, err
	}
	s.start(tls.NewListener(listener, &tls.Config{Certificates: []tls.Certificate{own}}))
	certificate = pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: own.Certificate[0]})
	return "https://" + listener.Addr().String(), certificate, nil
}

func (s *Server) start(listener net.Listener) {
	go func() { _ = s.http.Serve(listener) }() // it ends with Close
}

// Close stops all that Listen and ListenTLS have started.
func (s *Server) Close() error { return s.http.Close() }

func listenOnLoopback(address string) (net.Listener, error) {
	checked, err := loopback(address)
	if err != nil {
		return nil, err
	}
	return net.Listen("tcp", checked)
}

// loopback returns the address with an IP for its host, or an error if other machines could reach it.
func loopback(address string) (string, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return "", phrase.Errorf("cannot listen on %q; write a host and a port, such as 127.0.0.1:8787", address)
	}
	if strings.EqualFold(host, "localhost") {
		host = "127.0.0.1" // whatever the resolver says
	}
	ip, err := netip.ParseAddr(host)
	if err != nil || !ip.IsLoopback() {
		return "", phrase.Errorf("cannot listen on %q: the sandbox is for this machine only; use 127.0.0.1:%s", address, port)
	}
	return net.JoinHostPort(host, port), nil
}

func selfSigned(ip net.IP) (tls.Certificate, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return tls.Certificate{}, err
	}
	now := time.Now()
	template := &x509.Certificate{
		Subject:               pkix.Name{CommonName: "acceptcheck sandbox"},
		NotBefore:             now.Add(-time.Minute),
		NotAfter:              now.Add(certificateLifetime),
		IPAddresses:           []net.IP{ip},
		DNSNames:              []string{"localhost"},
		KeyUsage:              x509.KeyUsageDigitalSignature,
		ExtKeyUsage:           []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
		BasicConstraintsValid: true, // with IsCA false
	}
	signed, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		return tls.Certificate{}, err
	}
	return tls.Certificate{Certificate: [][]byte{signed}, PrivateKey: key}, nil
}
