package sandbox

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"net/http"
	"strings"
	"testing"
)

// The guard is tried by itself, so that nothing is bound even if it fails.
func TestOnlyLoopbackIsAllowed(t *testing.T) {
	for _, address := range []string{":8787", "0.0.0.0:0", "[::]:0", "192.0.2.1:0", "example.com:0", "8787"} {
		if _, err := loopback(address); err == nil || !strings.Contains(err.Error(), "127.0.0.1:") {
			t.Errorf("%s: err = %v", address, err)
		}
	}
	equal(t, "localhost", must(loopback("LocalHost:1")), "127.0.0.1:1")
	equal(t, "IPv6", must(loopback("[::1]:1")), "[::1]:1")
}

func TestClientThatTrustsTheCertificateIsServed(t *testing.T) {
	h := start(t)
	base, certificate, err := h.ListenTLS("127.0.0.1:0")
	check(err)
	defer h.Close()
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(certificate)
	client := &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}}}
	response, err := client.Do(h.request(base, "GET "+docs+report))
	check(err)
	defer response.Body.Close()
	equal(t, "status", response.StatusCode, http.StatusOK)
	equal(t, "encrypted", response.TLS != nil, true)

	block, _ := pem.Decode(certificate)
	parsed := must(x509.ParseCertificate(block.Bytes))
	equal(t, "can sign others", parsed.IsCA, false)
	equal(t, "is good for localhost", parsed.VerifyHostname("localhost") == nil, true)
	equal(t, "is good for Feishu", parsed.VerifyHostname("open.feishu.cn") == nil, false)
	equal(t, "holds a key", strings.Contains(string(certificate), "PRIVATE KEY"), false)
}
