package main

import (
	"errors"
	"fmt"
	"os/exec"
	"time"

	"github.com/prometheus/procfs"
	"golang.org/x/sys/unix"

	"github.com/allotment-dev/allotment/hack/controlplane"
)

// usage is a process's CPU time in seconds, and its resident memory in MiB. mapped is the part of that memory which is
// backed by files.
type usage struct{ cpu, resident, mapped, peak float64 }

func usageOf(p *controlplane.Process) (usage, error) {
	proc, err := procfs.NewProc(p.PID())
	if err != nil {
		return usage{}, err
	}
	// This is the id that clock_getcpuclockid(3) gives. The clock counts nanoseconds, where /proc counts steps of 10 ms.
	var used unix.Timespec
	clockErr := unix.ClockGettime(^int32(p.PID())<<3|2, &used) //nolint:gosec // A process id has at most 22 bits.
	status, statusErr := proc.NewStatus()
	mib := func(bytes uint64) float64 { return float64(bytes) / (1 << 20) }
	return usage{time.Duration(used.Nano()).Seconds(), mib(status.VmRSS), mib(status.RssFile), mib(status.VmHWM)}, errors.Join(clockErr, statusErr)
}

// program is the contender's present process. earlier is what its earlier processes in this run have used.
type program struct {
	*controlplane.Process
	earlier usage
	starts  int
}

func (p *program) start(cmd *exec.Cmd, dir string) (err error) {
	p.starts++
	p.Process, err = controlplane.StartProcess(cmd, fmt.Sprintf("%s/contender-%d.log", dir, p.starts))
	return err
}

func (p *program) usage() (usage, error) {
	if err := p.alive(); err != nil {
		return usage{}, err
	}
	now, err := usageOf(p.Process)
	return usage{p.earlier.cpu + now.cpu, now.resident, max(p.earlier.mapped, now.mapped), max(p.earlier.peak, now.peak)}, err
}

func (p *program) stop() (err error) {
	p.earlier, err = p.usage()
	p.Stop(10 * time.Second)
	return err
}

func (p *program) alive() error {
	select {
	case <-p.Exited():
		return fmt.Errorf("the program ended: %s", p.Wait())
	default:
		return nil
	}
}
