// Package vault_test tells the stories of VaultSecret, against a real Vault and a real PostgreSQL.
package vault_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }

var (
	vaultBin    = sync.OnceValues(func() (string, error) { return find("vault", "vault") })
	postgresBin = sync.OnceValues(func() (string, error) { return find("initdb", "postgresql") })
)

// find returns the folder of a program on PATH, or else of conda-forge's build.
func find(program, condaPackage string) (string, error) {
	if path, err := exec.LookPath(program); err == nil {
		// Its companions lie beside the program, not beside a link to it.
		path, err = filepath.EvalSymlinks(path)
		return filepath.Dir(path), err
	}
	dir, err := controlplane.Conda(context.Background(), condaPackage)
	if err != nil {
		return "", fmt.Errorf("%s is not on PATH and could not be installed: %w", program, err)
	}
	return dir, nil
}

func need(t *testing.T, bin func() (string, error)) string {
	t.Helper()
	dir, err := bin()
	switch {
	case err == nil:
	case os.Getenv("CI") == "true":
		t.Fatal(err)
	default:
		t.Skipf("SKIPPED a Vault test: %v", err)
	}
	return dir
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func freeAddress(t *testing.T) string {
	t.Helper()
	address, err := controlplane.FreeAddress()
	must(t, err)
	return address
}
