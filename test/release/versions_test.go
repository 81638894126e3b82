package release

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/test/harness"
)

// version is the source tree of one version of Allotment, and the program built from it.
type version struct{ root, program string }

func (v version) chart() string { return filepath.Join(v.root, "charts", "allotment") }

// run runs a command that needs no cluster, and returns its output.
func (v version) run(t *testing.T, args ...string) string {
	t.Helper()
	return harness.Run(t, harness.Env(t), "", v.program, args...).OK()
}

func currentVersion(t *testing.T) version {
	t.Helper()
	root, err := controlplane.Root()
	harness.Must(t, err)
	return version{root, harness.Binary(t)}
}

func releasedVersion(t *testing.T) version {
	t.Helper()
	root, err := releasedRoot()
	harness.Must(t, err)
	return version{root, filepath.Join(root, "bin", "allotment")}
}

// releasedRoot builds the release once for each machine, beside the control plane's programs.
var releasedRoot = sync.OnceValues(func() (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	root := filepath.Join(cache, "allotment", "release-"+releasedCommit)
	if _, err := os.Stat(root); err == nil {
		return root, nil
	}
	if err := os.MkdirAll(filepath.Dir(root), 0o750); err != nil {
		return "", err
	}
	// The folder gets its name last, so that an interrupted build is never taken for a whole one.
	unfinished, err := os.MkdirTemp(filepath.Dir(root), "unfinished-release-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(unfinished)
	if err := buildRelease(unfinished); err != nil {
		return "", fmt.Errorf("building the release (a shallow clone needs `git fetch --unshallow`): %w", err)
	}
	// If the name is taken, another run has just finished the same build.
	if err := os.Rename(unfinished, root); err != nil && !os.IsExist(err) {
		return "", err
	}
	return root, nil
})

func buildRelease(dir string) error {
	checkout, err := controlplane.Root()
	if err != nil {
		return err
	}
	archive := filepath.Join(dir, "release.tar")
	for _, args := range [][]string{
		{"git", "-C", checkout, "archive", "--output", archive, releasedCommit},
		{"tar", "-xf", archive},
		{"go", "build", "-buildvcs=false", "-o", "bin/allotment", "./cmd/allotment"},
	} {
		cmd := exec.CommandContext(context.Background(), args[0], args[1:]...)
		cmd.Dir = dir
		if out, err := cmd.CombinedOutput(); err != nil {
			return fmt.Errorf("%s: %w\n%s", strings.Join(args, " "), err, out)
		}
	}
	return os.Remove(archive)
}
