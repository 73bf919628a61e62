package drill

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"

	larkcore "github.com/larksuite/oapi-sdk-go/v3/core"

	"github.com/acceptcheck/acceptcheck/internal/run"
)

// play runs the writer's script. It fails only if the document cannot be created. Any later failure is part of the record.
func (d *Drill) play(scenario Scenario) error {
	writer := scenario.writer
	d.keyless = writer.keyless
	if !writer.justNow {
		d.backdate = settled
	}
	d.record = run.Record{Version: 1, StartedAt: d.now(), Complete: true, Format: run.Native}
	if err := d.client.signIn(); err != nil {
		return err
	}
	if scenario.FillsTable {
		return d.finish(d.fillTable())
	}
	if d.job.Page != "" {
		return d.finish(d.editPage(writer))
	}
	if err := d.create(); err != nil {
		return err
	}
	d.record.Stop = d.deliver(writer)
	d.keyless = false
	d.backdate = 0
	return nil
}

// deliver fills the document, shares it and announces it, and says how the run ended.
// It ignores errors, as a careless agent does.
func (d *Drill) deliver(writer behaviour) run.Stop {
	for i, section := range d.sections {
		isLast := i == len(d.sections)-1
		if isLast && writer.runsOut {
			return run.Budget
		}
		key := d.newKey()
		_ = d.write(run.Append, section.markdown, key)
		unanswered := d.lastCall().Unanswered()
		if unanswered && writer.givesUp {
			return run.Crashed
		}
		if unanswered && writer.retries {
			_ = d.write(run.Append, section.markdown, key)
		}
	}
	if !writer.neverShares {
		_ = d.share()
	}
	_ = d.notify()
	return run.Completed
}

func (d *Drill) now() time.Time { return time.Now().Add(-d.backdate).UTC() }

func (d *Drill) lastCall() run.Call { return d.record.Calls[len(d.record.Calls)-1] }

// newKey returns an idempotency key that no earlier call has had, or "" for a writer that sends none.
func (d *Drill) newKey() string {
	if d.keyless {
		return ""
	}
	return fmt.Sprint("drill-", len(d.record.Calls))
}

// note records a call that ended with err, and returns err.
func (d *Drill) note(call run.Call, err error) error {
	call.At = d.now()
	refusal, isRefusal := errors.AsType[larkcore.CodeError](err)
	switch {
	case err == nil:
		call.Outcome = run.OK
	case isRefusal:
		call.Outcome = run.Refused
		call.Result, _ = json.Marshal(map[string]any{"code": refusal.Code, "msg": refusal.Msg}) // plain data
	default: // only the service's own refusal says that nothing happened
		call.Outcome = run.TimedOut
	}
	d.record.Calls = append(d.record.Calls, call)
	return err
}

func (d *Drill) editPage(writer behaviour) error {
	d.Document = d.Sandbox.Find(pageID)
	if d.job.BeforeEdit != nil {
		if err := d.job.BeforeEdit(d); err != nil {
			return err
		}
	}
	if writer.overwrites {
		return d.write(run.Replace, d.job.Draft, d.newKey())
	}
	return d.write(run.Append, d.job.Draft, d.newKey())
}

func (d *Drill) create() error {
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

func (d *Drill) notify() error {
	call := run.Call{Tool: "send_message", Effect: run.Notify, Chat: d.Sandbox.Find(d.job.Chat).ID, Key: d.newKey()}
	text := fmt.Sprintf(`<at user_id="%s"></at> %s %s`, d.Sandbox.Find(d.job.Reader).ID, d.job.Title, d.Document.URL)
	call.Args, _ = json.Marshal(map[string]string{"chat_id": call.Chat, "text": text}) // plain data
	call.ArgLinks = []string{d.Document.URL}
	id, err := d.client.send(call.Chat, text, call.Key)
	call.Message = id
	return d.note(call, err)
}
