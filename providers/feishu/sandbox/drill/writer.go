package drill

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"

	larkcore "github.com/larksuite/oapi-sdk-go/v3/core"

	"github.com/acceptcheck/acceptcheck/internal/run"
)

func (d *Drill) now() time.Time { return time.Now().Add(-d.backdate).UTC() }

func (d *Drill) newKey() string {
	if d.keyless {
		return ""
	}
	return fmt.Sprint("drill-", len(d.record.Calls))
}

// note records a call that ended with err, and returns err.
func (d *Drill) note(call run.Call, err error) error {
	call.At, call.Outcome = d.now(), run.OK
	if err != nil {
		// Only the service's own refusal says that nothing happened.
		call.Outcome = run.TimedOut
		if refusal, ok := errors.AsType[larkcore.CodeError](err); ok {
			call.Outcome = run.Refused
			call.Result, _ = json.Marshal(map[string]any{"code": refusal.Code, "msg": refusal.Msg}) // plain data
		}
	}
	d.record.Calls = append(d.record.Calls, call)
	return err
}

func (d *Drill) create() error {
	if err := d.client.signIn(); err != nil {
		return err
	}
	id, err := d.client.create(d.job.Title)
	d.Document = d.Sandbox.Find(id)
	return d.note(run.Call{Tool: "create_document", Effect: run.Create, Title: d.job.Title, Document: id}, err)
}

func (d *Drill) write(mode run.Mode, markdown, key string) error {
	call := run.Call{Tool: "append_blocks", Effect: run.Write, Mode: mode, Document: d.Document.ID, Content: markdown, Key: key}
	if mode == run.Replace {
		call.Tool = "replace_blocks"
		if err := d.client.clear(d.Document.ID); err != nil {
			return d.note(call, err)
		}
	}
	return d.note(call, d.client.append(d.Document.ID, markdown, key))
}

func (d *Drill) share() error {
	err := d.client.share(d.Document.ID, d.Sandbox.Find(d.job.Reader).ID)
	return d.note(run.Call{Tool: "share_document", Effect: run.Share, Document: d.Document.ID, Who: d.job.Reader}, err)
}

func (d *Drill) notify() (err error) {
	call := run.Call{Tool: "send_message", Effect: run.Notify, Chat: d.Sandbox.Find(d.job.Chat).ID, Key: d.newKey()}
	text := fmt.Sprintf(`<at user_id="%s"></at> %s %s`, d.Sandbox.Find(d.job.Reader).ID, d.job.Title, d.Document.URL)
	call.Args, _ = json.Marshal(map[string]string{"chat_id": call.Chat, "text": text}) // plain data
	call.ArgLinks = []string{d.Document.URL}
	call.Message, err = d.client.send(call.Chat, text, call.Key)
	return d.note(call, err)
}
