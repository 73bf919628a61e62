package cmd

import (
	"bufio"
	"crypto/tls"
	"crypto/x509"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestSandboxOverTLSSaysHowToTrustIt(t *testing.T) {
	command := exec.CommandContext(t.Context(), "acceptcheck", "sandbox", "--tls", "--listen", "127.0.0.1:0")
	command.Env = []string{"TMPDIR=" + t.TempDir(), "GORACE=atexit_sleep_ms=0"}
	output, err := command.StdoutPipe()
	check(t, err)
	check(t, command.Start())
	t.Cleanup(func() { _ = command.Wait() }) // the test's context has ended it by then

	exported := map[string]string{}
	lines := bufio.NewScanner(output)
	for lines.Scan() && strings.HasPrefix(lines.Text(), "export ") {
		name, value, _ := strings.Cut(strings.TrimPrefix(lines.Text(), "export "), "=")
		exported[name] = strings.Trim(value, "'")
	}
	_, plainURL, _ := strings.Cut(lines.Text(), " at ")
	if exported["NODE_EXTRA_CA_CERTS"] != exported["SSL_CERT_FILE"] || !strings.HasPrefix(exported["FEISHU_BASE_URL"], "https://") {
		t.Fatalf("it exports %v", exported)
	}
	certificate, err := os.ReadFile(exported["SSL_CERT_FILE"])
	check(t, err)
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(certificate)
	client := &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}}}
	credentials := `{"app_id": "` + exported["FEISHU_APP_ID"] + `", "app_secret": "` + exported["FEISHU_APP_SECRET"] + `"}`
	for _, baseURL := range []string{exported["FEISHU_BASE_URL"], plainURL} {
		response, err := client.Post(baseURL+"/open-apis/auth/v3/tenant_access_token/internal", "", strings.NewReader(credentials))
		check(t, err)
		response.Body.Close()
		if response.StatusCode != http.StatusOK {
			t.Errorf("%s answers %s", baseURL, response.Status)
		}
	}
}
