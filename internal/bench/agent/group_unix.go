//go:build unix

package agent

import (
	"os"
	"os/exec"
	"syscall"
)

// ownGroup keeps Ctrl-C from a program, and lets its children be ended with it.
func ownGroup(command *exec.Cmd) { command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

func killGroup(leader *os.Process) { _ = syscall.Kill(-leader.Pid, syscall.SIGKILL) } // it may have gone
