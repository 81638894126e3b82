package vaults

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/test/harness"
)

// A program is the result of looking for one: its folder, or the reason why it is not available.
type program struct {
	dir string
	err error
}

var vaultBin, postgresBin program

// Find looks for the programs, and installs those that are missing. Call it from TestMain, since it
// may take minutes and changes the environment for a moment.
func Find() {
	vaultBin.dir, vaultBin.err = find("vault", "vault")
	postgresBin.dir, postgresBin.err = findPostgres()
}

// findPostgres is find for PostgreSQL. If the tests run as root, it installs outside root's home, since PostgreSQL has to run as
// another user and conda-forge's build cannot be moved afterwards.
func findPostgres() (string, error) {
	if _, err := exec.LookPath("initdb"); err == nil || os.Geteuid() != 0 {
		return find("initdb", "postgresql")
	}
	const variable, shared = "XDG_CACHE_HOME", "/var/cache"
	before := os.Getenv(variable)
	defer func() { _ = os.Setenv(variable, before) }()
	//nolint:gosec // Programs, which that other user must reach.
	if err := errors.Join(os.MkdirAll(filepath.Join(shared, "allotment"), 0o755), os.Setenv(variable, shared)); err != nil {
		return "", err
	}
	return find("initdb", "postgresql")
}

// find returns the folder of a program on PATH, or else of conda-forge's build.
func find(name, condaPackage string) (string, error) {
	if path, err := exec.LookPath(name); err == nil {
		// If PATH has a link, the related programs, such as psql, are beside the link's target.
		path, err = filepath.EvalSymlinks(path)
		return filepath.Dir(path), err
	}
	dir, err := controlplane.Conda(context.Background(), condaPackage)
	if err != nil {
		return "", fmt.Errorf("%s is not on PATH and could not be installed: %w", name, err)
	}
	return dir, nil
}

func requireDir(t *testing.T, p program) string {
	t.Helper()
	switch {
	case p.err == nil:
	case os.Getenv("CI") == "true":
		t.Fatal(p.err)
	default:
		t.Skipf("SKIPPED a Vault test: %v", p.err)
	}
	return p.dir
}

func freeAddress(t *testing.T) string {
	t.Helper()
	address, err := controlplane.FreeAddress()
	harness.Must(t, err)
	return address
}
