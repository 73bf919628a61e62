package ledger

import (
	"bytes"
	"path/filepath"
	"strings"
	"testing"
)

func TestSecretsAreNotStored(t *testing.T) {
	const secret = "s3cret<&>value"
	folder := t.TempDir()
	l := open(t, filepath.Join(folder, "ledger.db"), secret, "x")
	must(deliver(l, filepath.Join(folder, "leak.md"), "# Key `"+secret+"`\n\nThe key is `"+secret+"`, next to x.", "task"))(t)
	const allBlobs = "SELECT receipt FROM receipts UNION ALL SELECT body FROM texts UNION ALL SELECT acceptance FROM acceptances"
	for _, text := range storedJSON(t, l, allBlobs) {
		if bytes.Contains(text, []byte("s3cret")) {
			t.Errorf("the ledger holds %s", text)
		}
	}
	w := must(l.Watches(t.Context()))(t)[0]
	got := must(l.Texts(t.Context(), w))(t).Content.Blocks[1].String()
	if got != "The key is "+secret+", next to x." {
		t.Errorf("with the secret at hand, the text reads %q", got)
	}
}

func FuzzBlob(f *testing.F) {
	f.Add(must(blobOf(nil, &Look{Summary: "It is gone."}).Value())(f).([]byte))
	f.Fuzz(func(t *testing.T, packed []byte) {
		if err := blobOf(nil, new(Look)).Scan(packed); err != nil && !strings.Contains(err.Error(), "damaged") {
			t.Error(err)
		}
	})
}
