package sandbox

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/input"
)

// Action is what a fault does to a request.
type Action string

// The actions. A timeout is HTTP 504, which comes at once unless the fault has a Delay.
const (
	Refuse        Action = "refuse"         // answers as to a caller without access, or with Code
	Outage        Action = "outage"         // answers HTTP 500 with JSON that has no code
	Throttle      Action = "throttle"       // answers as past the rate limit, asking for a wait of Delay
	CutOff        Action = "cut_off"        // carries the request out, and sends half of the answer
	Hang          Action = "hang"           // does nothing until the client gives up, Delay passes or Release is called
	TimeOutBefore Action = "timeout_before" // times out and applies nothing
	TimeOutAfter  Action = "timeout_after"  // applies the request and times out
	ApplyLate     Action = "apply_late"     // times out at once, and applies the request after Delay or on Release
	ShowLate      Action = "show_late"      // sends a message that cannot be read until Delay passes or Release is called
	Drop          Action = "drop"           // answers a write with success and applies nothing
	PageForEver   Action = "page_for_ever"  // always offers another page
)

var actions = []Action{Refuse, Outage, Throttle, CutOff, Hang, TimeOutBefore, TimeOutAfter, ApplyLate, ShowLate, Drop, PageForEver}

// Fault is a scripted misbehaviour. Of several that match a request, the first added acts.
type Fault struct {
	Endpoint Endpoint
	Do       Action
	// From is the first request that it strikes, counting from 1 at the time it is added.
	From int
	// Times is how many requests it strikes; 0 is all.
	Times int
	// Code and Status replace those of a refusal.
	Code, Status int
	Delay        input.Duration
	// Before runs ahead of each request that is struck, and may call the server's methods.
	Before func() `yaml:"-"`
}

type armedFault struct {
	Fault
	seen int
}

// held is a change that has not happened yet. With no due time it waits for Release.
type held struct {
	due    time.Time
	change func()
}

// AddFault arms a fault.
func (s *Server) AddFault(f Fault) error {
	defer s.lock()()
	return s.addFault(f)
}

func (s *Server) addFault(f Fault) error {
	f.Endpoint = Endpoint(strings.ToLower(string(f.Endpoint)))
	names := mapped(routes(), func(r route) string { return string(r.name) })
	if f.Endpoint != AnyEndpoint && !slices.Contains(names, string(f.Endpoint)) {
		return fmt.Errorf("no endpoint is called %q; the nearest is %q", f.Endpoint, input.Nearest(string(f.Endpoint), names))
	}
	if !slices.Contains(actions, f.Do) && (f.Do != "" || f.Before == nil) {
		return fmt.Errorf("a fault cannot do %q; use one of %v", f.Do, actions)
	}
	f.From = max(f.From, 1)
	s.faults = append(s.faults, &armedFault{Fault: f})
	return nil
}

// ClearFaults disarms every fault. What is held back stays so.
func (s *Server) ClearFaults() {
	defer s.lock()()
	s.faults = nil
}

// Release applies the late requests, shows the late messages, and ends the hangs.
func (s *Server) Release() {
	defer s.lock()()
	s.letGo(func(held) bool { return true })
	close(s.released)
	s.released = make(chan struct{})
}

func (s *Server) hold(delay input.Duration, change func()) {
	h := held{change: change}
	if delay > 0 {
		h.due = time.Now().Add(time.Duration(delay))
	}
	s.held = append(s.held, h)
}

func (s *Server) letGo(ready func(held) bool) {
	due := filter(s.held, ready)
	s.held = slices.DeleteFunc(s.held, ready)
	for _, h := range due {
		h.change()
	}
}

// arrive counts the call, picks its fault, and returns the callbacks to run before it.
func (s *Server) arrive(c *call) (callbacks []func()) {
	defer s.lock()()
	s.requests[c.route.name]++
	s.requests[AnyEndpoint]++
	c.logID, c.released = fmt.Sprintf("sandbox%08d", s.requests[AnyEndpoint]), s.released
	for _, f := range s.faults {
		if f.Endpoint != AnyEndpoint && f.Endpoint != c.route.name {
			continue
		}
		if f.seen++; f.seen < f.From || f.Times > 0 && f.seen-f.From >= f.Times {
			continue
		}
		if f.Before != nil {
			callbacks = append(callbacks, f.Before)
		}
		if c.fault.Do == "" {
			c.fault = f.Fault
		}
	}
	return callbacks
}

// respond answers the call as its fault, if any, has it.
func (s *Server) respond(w http.ResponseWriter, c *call) {
	w.Header().Set("X-Tt-Logid", c.logID)
	switch c.fault.Do {
	case Refuse:
		c.write(w, nil, c.fault.refusal(c.route))
	case Throttle:
		c.write(w, nil, c.route.throttled().after(1, time.Duration(c.fault.Delay)))
	case Outage:
		c.send(w, http.StatusInternalServerError, object{"message": "internal server error"})
	case TimeOutAfter:
		_, _ = s.handle(c) // nobody will hear how it went
		fallthrough
	case Hang, TimeOutBefore:
		c.stall()
		http.Error(w, "gateway timeout", http.StatusGatewayTimeout)
	case ApplyLate:
		s.handleLater(c)
		http.Error(w, "gateway timeout", http.StatusGatewayTimeout)
	default:
		answer, refused := s.handle(c)
		c.write(w, answer, refused)
	}
}

func (f Fault) refusal(r route) *refusal {
	refused := *r.denied
	if f.Code != 0 {
		refused = *refuse(http.StatusBadRequest, f.Code, "refused by a scripted fault")
	}
	if f.Status != 0 {
		refused.status = f.Status
	}
	return &refused
}

func (s *Server) handleLater(c *call) {
	defer s.lock()()
	if s.admit(c) == nil {
		s.hold(c.fault.Delay, func() { _, _ = c.route.handle(s, c) })
	}
}

func (c *call) stall() {
	var elapsed <-chan time.Time
	if c.fault.Delay > 0 || c.fault.Do != Hang {
		elapsed = time.After(time.Duration(c.fault.Delay))
	}
	select {
	case <-elapsed:
	case <-c.released:
	case <-c.request.Context().Done():
	}
}
