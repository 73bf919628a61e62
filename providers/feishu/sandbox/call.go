package sandbox

import (
	"cmp"
	"encoding/base64"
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

// call is one request.
type call struct {
	route   route
	request *http.Request
	query   url.Values
	body    []byte
	logID   string
	caller  *party
	fault   Fault
	// released ends a hang.
	released <-chan struct{}
}

func (c *call) path(name string) string { return c.request.PathValue(name) }

func (c *call) decode(into any) error { return json.Unmarshal(c.body, into) }

// number reads a query parameter that is a whole number.
func (c *call) number(name string, fallback int) (int, bool) {
	n, err := strconv.Atoi(cmp.Or(c.query.Get(name), strconv.Itoa(fallback)))
	return n, err == nil
}

// idOf returns somebody's id in the form that the call asks for.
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

// write puts an answer or a refusal in the API's envelope.
func (c *call) write(w http.ResponseWriter, answer object, refused *refusal) {
	if refused == nil {
		envelope := object{"code": 0, "msg": "success"}
		if c.route.flat() {
			maps.Copy(envelope, answer)
		} else {
			envelope["data"] = answer
		}
		c.send(w, http.StatusOK, envelope)
		return
	}
	details := object{"log_id": c.logID}
	if refused.scope != "" {
		details["permission_violations"] = []object{{"type": "action_scope_required", "subject": refused.scope}}
	}
	if refused.limit > 0 {
		w.Header().Set("X-Ogw-Ratelimit-Limit", strconv.Itoa(refused.limit))
		w.Header().Set("X-Ogw-Ratelimit-Reset", strconv.Itoa(refused.reset))
	}
	c.send(w, refused.status, object{"code": refused.code, "msg": refused.msg, "error": details})
}

func (c *call) send(w http.ResponseWriter, status int, envelope object) {
	body, _ := json.Marshal(envelope) // answers are plain data
	w.Header().Set("Content-Type", "application/json; charset=utf-8")
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	w.WriteHeader(status)
	if c.fault.Do == CutOff {
		body = body[:len(body)/2]
	}
	_, _ = w.Write(body) // the client may have gone
}

type remembered struct {
	answer object
	at     time.Time
}

// keyLifetime is documented for a message's uuid, and assumed for an edit's client_token.
const keyLifetime = time.Hour

// once answers a repeated idempotency key as it did the first time.
func (s *Server) once(c *call, scope, key string, write func() (object, *refusal)) (object, *refusal) {
	if first, ok := s.remembered[scope+"/"+key]; ok && time.Since(first.at) < keyLifetime {
		return first.answer, nil
	}
	answer, refused := write()
	if refused == nil && key != "" {
		c.apply(func() { s.remembered[scope+"/"+key] = remembered{answer, time.Now()} })
	}
	return answer, refused
}

// paging is how one endpoint cuts up its list.
type paging struct {
	key           string
	size, maxSize int
	tokenKey      string   // page_token by default
	badToken      *refusal // errValidation by default
}

// page answers with the part of all that the call asks for.
func page[T, Shown any](s *Server, c *call, p paging, all []T, show func(T) Shown) (object, *refusal) {
	size, ok := c.number("page_size", p.size)
	if !ok || size < 1 || size > p.maxSize {
		return nil, errValidation
	}
	endless := c.fault.Do == PageForEver
	offset, ok := offsetOf(c.query.Get("page_token"))
	if !ok {
		return nil, cmp.Or(p.badToken, errValidation)
	}
	start := min(offset, len(all))
	if endless && len(all) > 0 {
		start = offset % len(all)
	}
	more := endless || start+size < len(all)
	answer := object{p.key: mapped(all[start:min(start+size, len(all))], show), "has_more": more}
	if tokenKey := cmp.Or(p.tokenKey, "page_token"); more {
		answer[tokenKey] = base64.RawURLEncoding.EncodeToString([]byte(strconv.Itoa(offset + size)))
	} else if s.has(EmptyLastToken) {
		answer[tokenKey] = ""
	}
	return answer, nil
}

func offsetOf(token string) (int, bool) {
	digits, err := base64.RawURLEncoding.DecodeString(token)
	if err != nil || token == "" {
		return 0, err == nil
	}
	offset, err := strconv.ParseUint(string(digits), 10, 31)
	return int(offset), err == nil
}

func seconds(t time.Time) string { return strconv.FormatInt(t.Unix(), 10) }

func milliseconds(t time.Time) string { return strconv.FormatInt(t.UnixMilli(), 10) }
