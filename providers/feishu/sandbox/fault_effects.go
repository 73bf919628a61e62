package sandbox

import (
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/input"
)

// receive counts the call and picks its fault. It returns the callbacks to run before the call is answered.
func (s *Server) receive(c *call) []func() {
	s.lock()
	defer s.unlock()
	s.requests[c.route.name]++
	s.requests[AnyEndpoint]++
	c.logID = fmt.Sprintf("sandbox%08d", s.requests[AnyEndpoint])
	c.released = s.released

	var callbacks []func()
	for _, f := range s.faults {
		if !f.strikes(c.route.name) {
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

// respond answers the call, in the way that its fault says if it has one.
// The faults that are not named here act inside the handlers: see [call.apply], [call.write], [page] and [Server.send].
func (s *Server) respond(w http.ResponseWriter, c *call) {
	w.Header().Set("X-Tt-Logid", c.logID)
	switch c.fault.Do {
	case Refuse:
		c.writeRefusal(w, c.scriptedRefusal())
	case Throttle:
		c.writeRefusal(w, c.route.throttled().withWait(1, time.Duration(c.fault.Delay)))
	case Outage:
		c.write(w, http.StatusInternalServerError, object{"message": "internal server error"})
	case Hang, TimeOutBefore:
		c.stall()
		timeOut(w)
	case TimeOutAfter:
		_, _ = s.handle(c) // nobody will hear how it went
		c.stall()
		timeOut(w)
	case ApplyLate:
		s.handleLater(c)
		timeOut(w)
	default:
		answer, refused := s.handle(c)
		if refused != nil {
			c.writeRefusal(w, refused)
			return
		}
		c.writeAnswer(w, answer)
	}
}

func timeOut(w http.ResponseWriter) { http.Error(w, "gateway timeout", http.StatusGatewayTimeout) }

func (c *call) scriptedRefusal() *refusal {
	refused := *c.route.denied
	if c.fault.Code != 0 {
		refused = refusal{status: http.StatusBadRequest, code: c.fault.Code, msg: "refused by a scripted fault"}
	}
	if c.fault.Status != 0 {
		refused.status = c.fault.Status
	}
	return &refused
}

// stall waits for the fault's delay, unless it is released or the client gives up first. A hang with no delay has no end of its own.
func (c *call) stall() {
	var elapsed <-chan time.Time
	endless := c.fault.Do == Hang && c.fault.Delay == 0
	if !endless {
		elapsed = time.After(time.Duration(c.fault.Delay))
	}
	select {
	case <-elapsed:
	case <-c.released:
	case <-c.request.Context().Done():
	}
}

func (s *Server) handleLater(c *call) {
	s.lock()
	defer s.unlock()
	if refused := s.admit(c); refused != nil {
		return
	}
	s.delay(c.fault.Delay, func() {
		_, _ = c.route.handle(s, c) // nobody will hear how it went
	})
}

// delayedChange is a change that a fault has put off.
type delayedChange struct {
	// due is zero if the change waits for [Server.Release].
	due   time.Time
	apply func()
}

func (d delayedChange) isDue() bool { return !d.due.IsZero() && !time.Now().Before(d.due) }

// delay puts a change off for so long or, with no delay, until [Server.Release].
func (s *Server) delay(by input.Duration, change func()) {
	delayed := delayedChange{apply: change}
	if by > 0 {
		delayed.due = time.Now().Add(time.Duration(by))
	}
	s.delayed = append(s.delayed, delayed)
}

// applyDelayed makes the delayed changes that are ready, in the order in which they were put off.
func (s *Server) applyDelayed(ready func(delayedChange) bool) {
	var due []delayedChange
	s.delayed = slices.DeleteFunc(s.delayed, func(change delayedChange) bool {
		if !ready(change) {
			return false
		}
		due = append(due, change)
		return true
	})
	for _, change := range due {
		change.apply()
	}
}
