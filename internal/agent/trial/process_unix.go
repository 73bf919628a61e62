//go:build unix

package trial

import (
	"os"
	"os/exec"
	"syscall"
)

// setApart makes the agent the leader of a process group, so that it can be ended with all that it starts.
// It is first asked to end, which lets a wrapper such as `docker run` pass the signal on.
func setApart(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGTERM) }
}

// endProcesses kills what is left of a run once its agent has ended. mark is the entry that only that run's environment has.
func endProcesses(agent *os.Process, mark string) {
	kill(-agent.Pid)
	endOrphans(mark)
}

// kill ends a process or, for a negative id, a group. It waits for those that are our own children.
func kill(id int) {
	if syscall.Kill(id, syscall.SIGKILL) != nil {
		return // nothing is left, or it is not ours to end
	}
	for {
		_, err := syscall.Wait4(id, nil, 0, nil)
		if err != nil && err != syscall.EINTR {
			return
		}
	}
}
