package controlplane

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// The variables that choose where the programs come from.
const (
	envBin     = "ALLOTMENT_KUBE_BIN"
	envFrom    = "ALLOTMENT_KUBE_FROM"
	envVersion = "ALLOTMENT_KUBE_VERSION"
)

// errNoConda says that this machine has no installer for conda-forge's packages.
var errNoConda = errors.New("none of micromamba, mamba and conda is installed")

// Programs returns the folder that has etcd, kube-apiserver,
// kube-controller-manager and kubectl, and fetches them if it must.
func Programs(ctx context.Context) (string, error) {
	if dir := os.Getenv(envBin); dir != "" {
		for _, name := range []string{"etcd", "kube-apiserver", "kube-controller-manager", "kubectl"} {
			if _, err := exec.LookPath(filepath.Join(dir, name)); err != nil {
				return "", fmt.Errorf("%s=%s has no program %s; add it, or unset the variable", envBin, dir, name)
			}
		}
		return filepath.Abs(dir)
	}
	chosen := strings.TrimPrefix(strings.TrimSpace(os.Getenv(envVersion)), "v")
	// The chosen version applies only to the servers. An older kubectl would parse the tests' YAML as JSON where it
	// starts with a brace.
	packages := []string{"kubernetes-server=" + cmp.Or(chosen, "1.34.3"), "kubernetes-client=1.34.3", "etcd"}
	switch from := strings.ToLower(strings.TrimSpace(os.Getenv(envFrom))); {
	case from == "conda", from == "" && chosen != "":
		return Conda(ctx, packages...)
	case from == "source" && chosen != "":
		return "", fmt.Errorf("%s chooses among conda-forge's builds; unset it, or %s", envVersion, envFrom)
	case from == "source":
		return buildKubernetes(ctx)
	case from == "":
		dir, err := Conda(ctx, packages...)
		if err == nil || ctx.Err() != nil {
			return dir, err
		}
		fmt.Fprintf(os.Stderr, "No Kubernetes from conda-forge (%v); using its Go modules.\n", err)
		return buildKubernetes(ctx)
	default:
		return "", fmt.Errorf("%s=%q: want conda or source", envFrom, from)
	}
}

// Conda installs conda-forge packages, such as "vault" or "kubernetes-helm=4",
// into the cache once, and returns the folder with their programs.
func Conda(ctx context.Context, packages ...string) (string, error) {
	name, _, _ := strings.Cut(packages[0], "=")
	return cached(ctx, name, strings.Join(packages, " "), func(dir string) error {
		for _, installer := range []string{"micromamba", "mamba", "conda"} {
			if _, err := exec.LookPath(installer); err != nil {
				continue
			}
			fmt.Fprintf(os.Stderr, "Installing %s from conda-forge into %s\n", strings.Join(packages, ", "), dir)
			args := []string{"create", "--yes", "--quiet", "--prefix", dir, "--override-channels", "--channel", "conda-forge"}
			if out, err := exec.CommandContext(ctx, installer, append(args, packages...)...).CombinedOutput(); err != nil {
				return fmt.Errorf("%s: %w\n%s", installer, err, Tail(string(out), 10))
			}
			return nil
		}
		return errNoConda
	})
}
