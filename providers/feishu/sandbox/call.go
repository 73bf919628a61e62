package sandbox

import (
	"cmp"
	"encoding/json"
	"maps"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/acceptcheck/acceptcheck/providers/feishu/sandbox/blocks"
)

// object is a JSON object on its way out.
type object = blocks.Object

// call is one request, with its body already read.
//
// A handler works out its whole answer first, and makes every change to the tenant inside [call.apply].
// That is what lets a fault answer with success and change nothing.
type call struct {
	route   route
	request *http.Request
	query   url.Values
	body    []byte
	logID   string
	// caller is the app or a person. It is nil in a request for a token.
	caller *party
	// fault is what is to go wrong with this call. Its Do is empty if nothing is.
	fault Fault
	// released ends a hang.
	released <-chan struct{}
}

func (c *call) path(name string) string { return c.request.PathValue(name) }

func (c *call) decode(into any) error { return json.Unmarshal(c.body, into) }

// number reads a query parameter that is a whole number. It reports false if the parameter is anything else.
func (c *call) number(name string, fallback int) (int, bool) {
	text := c.query.Get(name)
	if text == "" {
		return fallback, true
	}
	n, err := strconv.Atoi(text)
	return n, err == nil
}

// idOf returns somebody's id in the form that the call asks for, or "" for nobody.
func (c *call) idOf(p *party) string {
	if p == nil {
		return ""
	}
	return p.idAs(cmp.Or(c.query.Get("user_id_type"), c.query.Get("member_id_type")))
}

// apply makes the change that a write stands for, unless a fault drops it.
func (c *call) apply(change func()) {
	if c.fault.Do != Drop {
		change()
	}
}

func (c *call) writeAnswer(w http.ResponseWriter, answer object) {
	envelope := object{"code": 0, "msg": "success"}
	if c.route.flat() {
		maps.Copy(envelope, answer)
	} else {
		envelope["data"] = answer
	}
	c.write(w, http.StatusOK, envelope)
}

func (c *call) writeRefusal(w http.ResponseWriter, refused *refusal) {
	details := object{"log_id": c.logID}
	if refused.scope != "" {
		details["permission_violations"] = []object{{"type": "action_scope_required", "subject": refused.scope}}
	}
	if refused.limit > 0 {
		w.Header().Set("X-Ogw-Ratelimit-Limit", strconv.Itoa(refused.limit))
		w.Header().Set("X-Ogw-Ratelimit-Reset", strconv.Itoa(refused.waitSeconds))
	}
	c.write(w, refused.status, object{"code": refused.code, "msg": refused.msg, "error": details})
}

func (c *call) write(w http.ResponseWriter, status int, envelope object) {
	body, _ := json.Marshal(envelope) // answers are plain data
	w.Header().Set("Content-Type", "application/json; charset=utf-8")
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	w.WriteHeader(status)
	if c.fault.Do == CutOff {
		body = body[:len(body)/2]
	}
	_, _ = w.Write(body) // the client may have gone
}

// keyLifetime is documented for a message's uuid, and assumed for an edit's client_token.
const keyLifetime = time.Hour

// firstAnswer is what the first successful write with some idempotency key was told.
type firstAnswer struct {
	answer object
	at     time.Time
}

// idempotent makes a write, unless its key was used before for the same owner. Then it repeats the first answer.
// The owner is the document of an edit, and the sender of a message. An empty key makes every write a new one.
func (s *Server) idempotent(c *call, owner, key string, write func() (object, *refusal)) (object, *refusal) {
	if key == "" {
		return write()
	}
	key = owner + "/" + key
	first, used := s.firstAnswers[key]
	if used && time.Since(first.at) < keyLifetime {
		return first.answer, nil
	}
	answer, refused := write()
	if refused != nil {
		return nil, refused
	}
	c.apply(func() { s.firstAnswers[key] = firstAnswer{answer: answer, at: time.Now()} })
	return answer, nil
}

func seconds(t time.Time) string { return strconv.FormatInt(t.Unix(), 10) }

func milliseconds(t time.Time) string { return strconv.FormatInt(t.UnixMilli(), 10) }
