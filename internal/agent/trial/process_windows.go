package trial

import (
	"os"
	"os/exec"
	"strconv"
)

// setApart has the agent ended with its descendants. Windows knows them only while the agent lives.
func setApart(command *exec.Cmd) {
	command.Cancel = func() error {
		return exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(command.Process.Pid)).Run()
	}
}

func endProcesses(*os.Process, string) {}
