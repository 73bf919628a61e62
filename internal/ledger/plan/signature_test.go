package plan

import (
	"bytes"
	"compress/zlib"
	"database/sql"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/ledger"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt/signing"
	"github.com/acceptcheck/acceptcheck/internal/secret"
	"github.com/acceptcheck/acceptcheck/internal/verify"
	"github.com/acceptcheck/acceptcheck/providers"
	"github.com/acceptcheck/acceptcheck/providers/file"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// signer is a reviewer's key, with the line in its .pub file.
type signer struct {
	key    *signing.Key
	public string
}

func newSigner(t *testing.T) signer {
	path := filepath.Join(t.TempDir(), "key")
	check(t, exec.Command("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", path).Run())
	key, err := signing.Open(path, signing.Options{})
	check(t, err)
	public, err := os.ReadFile(path + ".pub")
	check(t, err)
	return signer{key: key, public: strings.TrimSpace(string(public))}
}

// desk is a plan of two sign-offs, a and b, whose reviewer lead has a key. db reaches past the ledger, into its file.
type desk struct {
	*testing.T
	board Board
	lead  signer
	path  string
	db    *sql.DB
}

func newDesk(t *testing.T, lead signer) *desk {
	reviewer := fmt.Sprintf("reviewer: {name: lead, key: %q}", lead.public)
	p, err := load(writeItems(t, "{id: a, "+reviewer+"}", "{id: b, "+reviewer+"}"))
	check(t, err)
	d := &desk{T: t, board: Board{Plan: p}, lead: lead, path: filepath.Join(t.TempDir(), "ledger.db")}
	d.open(nil)
	d.db, err = sql.Open("sqlite", d.path)
	check(t, err)
	t.Cleanup(func() { check(t, d.db.Close()) })
	// The file's triggers guard against mistakes only. Whoever can write the file can drop them.
	var drops string
	const query = `SELECT group_concat('DROP TRIGGER "' || name || '"', ';') FROM sqlite_schema WHERE type = 'trigger'`
	check(t, d.db.QueryRow(query).Scan(&drops))
	d.exec(drops)
	return d
}

// open gives the board the ledger, as somebody with those secrets opens it.
func (d *desk) open(secrets *secret.Set) {
	l, err := ledger.Open(d.Context(), d.path, ledger.Options{Create: true, Secrets: secrets})
	check(d.T, err)
	d.Cleanup(func() { check(d.T, l.Close()) })
	d.board.Ledger, d.board.Verifier = l, &verify.Verifier{Printer: phrase.Printer{Secrets: secrets}}
}

// submit and review return the row that they added.
func (d *desk) submit(item string) int {
	attempt := Attempt{By: "agent", Scope: "the draft", Limits: []string{"untested"}}
	_, err := d.board.Submit(d.Context(), d.board.byID[item], attempt, verify.Options{})
	check(d.T, err)
	return d.lastRow()
}

func (d *desk) review(item string, accept bool, note string) int {
	decision := Decision{By: "lead", Submission: d.status(item).Submission, Accept: accept, Note: note, Key: d.lead.key}
	check(d.T, d.board.Review(d.Context(), d.board.byID[item], decision))
	return d.lastRow()
}

func (d *desk) status(item string) ItemStatus {
	s, err := d.board.Status(d.Context(), nil)
	check(d.T, err)
	return s.Item(item)
}

func (d *desk) lastRow() (row int) {
	check(d.T, d.db.QueryRow("SELECT max(id) FROM plan_events").Scan(&row))
	return row
}

func (d *desk) exec(query string, args ...any) {
	_, err := d.db.Exec(query, args...)
	check(d.T, err)
}

func (d *desk) blob(row int) (packed []byte) {
	check(d.T, d.db.QueryRow("SELECT event FROM plan_events WHERE id = ?", row).Scan(&packed))
	return packed
}

// paste adds a row of a desk's ledger to this one, and returns the new row.
func (d *desk) paste(from *desk, row int) int {
	d.exec("INSERT INTO plan_events (plan, event) VALUES ('p', ?)", from.blob(row))
	return d.lastRow()
}

// edit replaces a piece of a row's JSON.
func (d *desk) edit(row int, old, replacement string) {
	r, err := zlib.NewReader(bytes.NewReader(d.blob(row)))
	check(d.T, err)
	text, err := io.ReadAll(r)
	check(d.T, err)
	if !bytes.Contains(text, []byte(old)) {
		d.Fatalf("%s lacks %s", text, old)
	}
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	_, err = w.Write(bytes.Replace(text, []byte(old), []byte(replacement), 1))
	check(d.T, err)
	check(d.T, w.Close())
	d.exec("UPDATE plan_events SET event = ? WHERE id = ?", packed.Bytes(), row)
}

// Each of these tries to leave the item a accepted by something that its reviewer did not sign.
var alterations = map[string]func(d *desk){
	"a no is made a yes": func(d *desk) {
		d.submit("a")
		d.edit(d.review("a", false, "no"), `"accepted":false`, `"accepted":true`)
	},
	"the note is edited":   func(d *desk) { d.submit("a"); d.edit(d.review("a", true, "for a week"), "a week", "ever") },
	"the name is edited":   func(d *desk) { d.submit("a"); d.edit(d.review("a", true, ""), `"lead"`, `"Lead"`) },
	"the time is edited":   func(d *desk) { d.submit("a"); d.edit(d.review("a", true, ""), `"at":"2`, `"at":"1`) },
	"the signature is cut": func(d *desk) { d.submit("a"); d.edit(d.review("a", true, ""), `"signature"`, `"gone"`) },
	"a limit is taken out of the submission": func(d *desk) {
		submission := d.submit("a")
		d.review("a", true, "")
		d.edit(submission, `["untested"]`, `[]`)
	},
	"a yes is repeated after a no": func(d *desk) {
		d.submit("a")
		yes := d.review("a", true, "")
		d.review("a", false, "no")
		d.paste(d, yes)
	},
	"a yes is moved to the next submission": func(d *desk) {
		d.submit("a")
		yes := d.review("a", true, "")
		d.submit("a")
		d.edit(d.paste(d, yes), `"submission":1`, `"submission":2`)
	},
	"the submission under a yes is swapped": func(d *desk) {
		first := d.submit("a")
		yes := d.review("a", true, "")
		d.submit("a")
		d.paste(d, yes)
		d.exec("DELETE FROM plan_events WHERE id IN (?, ?)", first, yes)
	},
	"a yes is taken from another item": func(d *desk) {
		d.submit("a")
		d.submit("b")
		d.edit(d.paste(d, d.review("b", true, "")), `"item":"b"`, `"item":"a"`)
	},
	"a yes is taken from another ledger": func(d *desk) {
		other := newDesk(d.T, d.lead)
		other.submit("a")
		d.submit("a")
		d.paste(other, other.review("a", true, ""))
	},
	"the history is moved to another plan": func(d *desk) {
		d.submit("a")
		d.review("a", true, "")
		d.exec("UPDATE plan_events SET plan = 'q'")
		d.board.Name = "q"
	},
	"it is signed under a copy of the plan with another key": func(d *desk) {
		item := d.board.byID["a"]
		named := item.Reviewer
		d.lead = newSigner(d.T)
		item.Reviewer.Key = d.lead.key.Public
		d.submit("a")
		d.review("a", true, "")
		item.Reviewer = named
	},
}

func TestAlteredReviewAcceptsNothing(t *testing.T) {
	lead := newSigner(t)
	for name, alter := range alterations {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t, lead)
			alter(d)
			if got := d.status("a"); got.State != InReview || got.Review.Signed {
				t.Fatalf("it is %s: %s", got.State, got.Reason)
			}
			d.lead = lead
			d.review("a", true, "")
			if got := d.status("a"); got.State != Accepted || !got.Review.Signed {
				t.Errorf("after a new review it is %s: %s", got.State, got.Reason)
			}
		})
	}
}

func TestSignatureHoldsWhateverSecretsItsReaderHas(t *testing.T) {
	const token = "t-0123456789abcdef"
	secrets := new(secret.Set)
	secrets.Add(token)
	for _, order := range [][2]*secret.Set{{secrets, nil}, {nil, secrets}} {
		d := newDesk(t, newSigner(t))
		d.open(order[0])
		d.submit("a")
		d.review("a", true, "试过 "+token+"\n\xff <ok>")
		d.open(order[1])
		if got := d.status("a"); got.State != Accepted {
			t.Errorf("it is %s: %s", got.State, got.Reason)
		}
	}
}

func TestStatementIsTheOneThatLedgersHoldSignaturesOf(t *testing.T) {
	decision := &ledger.Review{Submission: 1, Accepted: true, Note: "好\nby \"x\"", CriteriaDigest: "c", Revision: "7", ContentDigest: "d"}
	events := []ledger.Event{
		{Item: "a", Digest: "s", Submission: &ledger.Submission{}},
		{Item: "a", Block: &ledger.Block{Awaiting: "input"}, Digest: "b"},
		{Item: "a", By: "lead", At: time.Date(2027, 1, 2, 3, 4, 5, 0, time.UTC), Review: decision},
	}
	const want = `acceptcheck review 1
plan "p"
item "a"
history "sha256:043a718774c572bd8a25adbeb1bfcd5c0256ae11cecf9f9c3f925d0e52beaf89"
submission 1
criteria "c"
revision "7"
content "d"
accepted true
note "\u597d\nby \"x\""
by "lead"
at 2027-01-02T03:04:05Z
`
	if got := string(historiesOf("p", events)["a"].review.statement()); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestAlteredTextInTheLedgerExcusesNoEdit(t *testing.T) {
	d := newDesk(t, newSigner(t))
	d.board.Verifier.Providers = providers.Set{Others: []providers.Provider{file.Provider{}}}
	path := filepath.Join(t.TempDir(), "terms.md")
	submit := func(item, text string) {
		check(t, os.WriteFile(path, []byte(text), 0o600))
		_, err := d.board.Submit(t.Context(), d.board.byID[item], Attempt{By: "agent"}, verify.Options{Links: []string{path}})
		check(t, err)
	}
	submit("a", "Data is kept for 30 days.")
	d.review("a", true, "")
	submit("b", "Data is kept for ever.")
	d.exec("UPDATE acceptances SET content = (SELECT content FROM acceptances ORDER BY id DESC LIMIT 1)")
	if got := d.status("a"); got.State != Stale {
		t.Errorf("it is %s: %s", got.State, got.Reason)
	}
}
