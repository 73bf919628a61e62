package secret

import (
	"encoding/json"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/acceptcheck/acceptcheck/internal/property"
)

const appSecret = `k9Qz"7Lm2_Xv4<Rt8Yw1Bn6Cd3Hs5Jp0`

func setOf(secrets ...string) *Set {
	set := new(Set)
	set.Add(secrets...)
	return set
}

func TestHide(t *testing.T) {
	set := setOf(appSecret, "tenbytes10", "x")
	for text, want := range map[string]string{
		"key " + appSecret + ".":        "key [secret].",
		"key " + appSecret[:31] + "…":   "key [secret]…",
		"…" + appSecret[9:21] + "…":     "…[secret]…",
		"only " + appSecret[:11]:        "only " + appSecret[:11],
		"tenbytes10 and tenbytes1 in x": "[secret] and tenbytes1 in x",

		"https://bob:p@ss@host/a":                          "https://bob:[secret]@host/a",
		"https://ghp0123456789abcdef@host/a":               "https://[secret]@host/a",
		"见 https://host/a?page=7&access_token=abc123XYZ 。": "见 https://host/a?page=7&access_token=[secret] 。",
		"https://host/a?X-Amz-Signature=0a1b2c3d&v=2":      "https://host/a?X-Amz-Signature=[secret]&v=2",
		"https://host/#id=eyJhbGciOiJIUzI1NiJ9.e30.abc":    "https://host/#id=[secret]",
		"https://host:8080/@kim?keyword=latency&code=US-1": "https://host:8080/@kim?keyword=latency&code=US-1",
		"write to kim@example.com, token=not-in-a-link":    "write to kim@example.com, token=not-in-a-link",

		"https://host/open-apis/bot/v2/hook/0a1b2c3d-0000-4000": "https://host/open-apis/bot/v2/hook/[secret]",
		"api POST /open-apis/bot/v2/hook/0a1b2c3d-0000-4000 -d": "api POST /open-apis/bot/v2/hook/[secret] -d",
		"https://hooks.slack.com/services/T1/B1/madeUpKey0123":  "https://hooks.slack.com/services/T1/B1/[secret]",
		"src/hooks/useReportDownloader.ts":                      "src/hooks/useReportDownloader.ts",
	} {
		if got := set.Hide(text); got != want {
			t.Errorf("Hide(%q) = %q, want %q", text, got, want)
		}
	}
}

// textWithPieces draws prose with stretches of the secret in it.
func textWithPieces(t *rapid.T) string {
	var text strings.Builder
	for range rapid.IntRange(1, 6).Draw(t, "parts") {
		from := rapid.IntRange(0, len(appSecret)).Draw(t, "from")
		text.WriteString(appSecret[from:rapid.IntRange(from, len(appSecret)).Draw(t, "to")])
		text.WriteString(rapid.SampledFrom([]string{"", " ", "\n", "密钥", "k9", `\`}).Draw(t, "between"))
	}
	return text.String()
}

func requireNoPiece(t *rapid.T, text string) {
	for from := 0; from+pieceLength <= len(appSecret); from++ {
		if strings.Contains(text, appSecret[from:from+pieceLength]) {
			t.Fatalf("%q holds a piece of the secret", text)
		}
	}
}

func TestNoPieceOfASecretIsShown(t *testing.T) {
	set := setOf(appSecret)
	property.Check(t, func(t *rapid.T) { requireNoPiece(t, set.Hide(textWithPieces(t))) })
}

func TestSealedJSONHidesTheSecretAndComesBackWhole(t *testing.T) {
	set := setOf(appSecret)
	property.Check(t, func(t *rapid.T) {
		text := textWithPieces(t)
		encoded, _ := json.Marshal([]string{text})
		var sealed, unsealed []string
		if err := json.Unmarshal(set.SealJSON(encoded), &sealed); err != nil {
			t.Fatal(err)
		}
		requireNoPiece(t, sealed[0])
		if err := json.Unmarshal(set.UnsealJSON(set.SealJSON(encoded)), &unsealed); err != nil || unsealed[0] != text {
			t.Fatalf("%q came back as %q: %v", text, unsealed, err)
		}
	})
}

func TestMarkOfAnotherSecretStays(t *testing.T) {
	sealed := setOf(appSecret).Seal(appSecret)
	if got := setOf("another-secret").Unseal(sealed); got != sealed {
		t.Errorf("got %q, want %q", got, sealed)
	}
}

func TestMaskCredentials(t *testing.T) {
	isID := func(value string) bool { return value == "Doc0123456789" }
	for text, want := range map[string]string{
		"DB_PASSWORD=hunter22 ./migrate":             "DB_PASSWORD=[secret] ./migrate",
		"export STRIPE_SECRET_KEY='two words'":       "export STRIPE_SECRET_KEY='[secret]'",
		`{"app_secret": "abcd1234"}`:                 `{"app_secret": "[secret]"}`,
		`-d "{\"api_key\":\"abcd1234\"}"`:            `-d "{\"api_key\":\"[secret]\"}"`,
		"deploy --auth-token abcd1234 --yes":         "deploy --auth-token [secret] --yes",
		"-H 'X-Api-Key: abcd1234'":                   "-H 'X-Api-Key: [secret]'",
		"-H 'Authorization: Bearer abcd1234'":        "-H 'Authorization: Bearer [secret]'",
		"curl -u kim:hunter22 host":                  "curl -u kim:[secret] host",
		"use ghp_" + strings.Repeat("a1", 18) + ".":  "use [secret].",
		"share --token Doc0123456789":                "share --token Doc0123456789",
		"TOKEN=$CI_TOKEN run --token --verbose":      "TOKEN=$CI_TOKEN run --token --verbose",
		"max_token=100000 and the secret is no more": "max_token=100000 and the secret is no more",
	} {
		if got := MaskCredentials(text, isID); got != want {
			t.Errorf("MaskCredentials(%q) = %q, want %q", text, got, want)
		}
	}
	if got := MaskField("client_secret", "abc", isID) + MaskField("doc_token", "Doc0123456789", isID); got != "[secret]Doc0123456789" {
		t.Errorf("the fields came out as %q", got)
	}
}
