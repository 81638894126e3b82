package guest

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"

	"github.com/allotment-dev/allotment/hack/controlplane"
)

// kernelPackage is a metapackage, which depends on the package with the present kernel.
const kernelPackage = "linux-image-cloud-amd64"

var kernelDependency = regexp.MustCompile(`Depends: (linux-image-\S+)`)

// unpackDebian downloads the guest's packages into dir, and unpacks them in root. It installs nothing on the host.
func unpackDebian(ctx context.Context, dir, root string) error {
	const advice = "the guest needs Debian's package lists; run `apt-get update`"
	depends, err := run(ctx, dir, "apt-cache", "depends", kernelPackage)
	kernel := kernelDependency.FindStringSubmatch(depends)
	if err != nil || kernel == nil {
		return fmt.Errorf("apt does not know %s: %s", kernelPackage, advice)
	}
	if _, err := run(ctx, dir, "apt-get", "download", kernel[1], "busybox-static", "containerd", "containernetworking-plugins", "libc6", "libseccomp2", "runc"); err != nil {
		return fmt.Errorf("%s: %w", advice, err)
	}
	packages, err := filepath.Glob(filepath.Join(dir, "*.deb"))
	if err != nil {
		return err
	}
	for _, file := range packages {
		if _, err := run(ctx, dir, "dpkg-deb", "--extract", file, root); err != nil {
			return err
		}
	}
	return nil
}

func run(ctx context.Context, dir, program string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = dir
	// The output is parsed, so it must not be translated.
	cmd.Env = append(os.Environ(), "LC_ALL=C")
	out, err := cmd.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", cmd, err, controlplane.Tail(string(out), 10))
	}
	return string(out), nil
}
