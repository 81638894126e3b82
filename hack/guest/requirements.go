package guest

import (
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
)

const emulator = "qemu-system-x86_64"

// Check names everything that this machine lacks to run a guest, and how to get it. bin is the folder with the control
// plane's programs.
func Check(bin string) error {
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		return fmt.Errorf("the guest is made of the host's own packages, so it needs Debian on amd64, and this is %s on %s", runtime.GOOS, runtime.GOARCH)
	}
	const (
		debian = "the guest is made of Debian's packages, so run this on Debian or in a Debian container"
		conda  = "install micromamba and set ALLOTMENT_KUBE_FROM=conda, or add it to the folder ALLOTMENT_KUBE_BIN"
	)
	var missing []error
	for _, need := range []struct{ program, remedy string }{
		{emulator, "run `apt-get install --no-install-recommends qemu-system-x86`"},
		{mke2fs(), "run `apt-get install e2fsprogs`"},
		{"apt-get", debian},
		{"dpkg-deb", debian},
		{filepath.Join(bin, "kubelet"), conda},
		{filepath.Join(bin, "kube-scheduler"), conda},
	} {
		if _, err := exec.LookPath(need.program); err != nil {
			missing = append(missing, fmt.Errorf("%s is missing: %s", need.program, need.remedy))
		}
	}
	return errors.Join(missing...)
}

// mke2fs returns the path of that program. Any user may run it, but only root has /sbin on the PATH.
func mke2fs() string {
	if path, err := exec.LookPath("/sbin/mke2fs"); err == nil {
		return path
	}
	return "mke2fs"
}
