package controlplane

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"syscall"
)

// A watchdog is a shell that runs a script when a pipe closes. Only this process holds the pipe, so the kernel closes
// it however this process ends.
type watchdog struct {
	cmd  *exec.Cmd
	pipe io.Closer
}

func startWatchdog(script string, args ...string) (*watchdog, error) {
	cmd := exec.Command("/bin/sh", append([]string{"-c", "read -r _; " + script, "watchdog"}, args...)...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	pipe, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, fmt.Errorf("starting a watchdog: %w", err)
	}
	return &watchdog{cmd: cmd, pipe: pipe}, nil
}

// fire makes the watchdog run its script now, and waits for it.
func (w *watchdog) fire() {
	_ = w.pipe.Close()
	_ = w.cmd.Wait() // A watchdog may kill itself along with its group.
}

// TempDir makes a folder that is removed when remove is called or this process ends.
func TempDir() (dir string, remove func(), err error) {
	if dir, err = os.MkdirTemp("", "allotment-"); err != nil {
		return "", nil, err
	}
	// A program that is being killed may still write there during the first try.
	remover, err := startWatchdog(`rm -rf "$1" || { sleep 1; rm -rf "$1"; }`, dir)
	if err != nil {
		return "", nil, errors.Join(err, os.Remove(dir))
	}
	return dir, remover.fire, nil
}
