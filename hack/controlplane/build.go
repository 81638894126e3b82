package controlplane

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
)

var kubernetesVersion = regexp.MustCompile(`k8s\.io/kubernetes (v(\d+)\.(\d+)\.\d+)`)

// buildKubernetes compiles the programs at the versions that hack/kubernetes/go.mod pins.
func buildKubernetes(ctx context.Context) (string, error) {
	root, err := Root()
	if err != nil {
		return "", err
	}
	module := filepath.Join(root, "hack", "kubernetes")
	pins, err := os.ReadFile(filepath.Join(module, "go.mod"))
	if err != nil {
		return "", err
	}
	version := kubernetesVersion.FindStringSubmatch(string(pins))
	if version == nil {
		return "", fmt.Errorf("%s/go.mod does not require a release of k8s.io/kubernetes", module)
	}
	// Without these linker flags the API server reports the version v0.0.0, which kubectl and Helm reject.
	const stamp = "-X k8s.io/component-base/version."
	ldflags := fmt.Sprintf("-ldflags=-s -w %[1]sgitVersion=%[2]s %[1]sgitMajor=%[3]s %[1]sgitMinor=%[4]s",
		stamp, version[1], version[2], version[3])

	return cached(ctx, "kubernetes-"+version[1], string(pins), func(dir string) error {
		fmt.Fprintf(os.Stderr, "Building Kubernetes %s into %s. This happens once, and takes about 8 minutes on 2 cores.\n", version[1], dir)
		programs := []struct{ name, pkg string }{
			{"etcd", "go.etcd.io/etcd/server/v3"},
			{"kube-apiserver", "k8s.io/kubernetes/cmd/kube-apiserver"},
			{"kube-controller-manager", "k8s.io/kubernetes/cmd/kube-controller-manager"},
			{"kubectl", "k8s.io/kubernetes/cmd/kubectl"},
		}
		for i, program := range programs {
			fmt.Fprintf(os.Stderr, "  %d/%d %s\n", i+1, len(programs), program.name)
			cmd := exec.CommandContext(ctx, "go", "build", "-buildvcs=false", ldflags, "-o", filepath.Join(dir, "bin", program.name), program.pkg)
			cmd.Dir = module
			if out, err := cmd.CombinedOutput(); err != nil {
				return fmt.Errorf("building %s: %w\n%s", program.name, err, Tail(string(out), 20))
			}
		}
		return nil
	})
}

// BuildAllotment compiles the allotment program of this checkout to path.
func BuildAllotment(ctx context.Context, path string, flags ...string) error {
	root, err := Root()
	if err != nil {
		return err
	}
	args := append(append([]string{"build", "-o", path}, flags...), "./cmd/allotment")
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = root
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("building allotment: %w\n%s", err, out)
	}
	return nil
}

// Root returns the checkout that the working directory lies in.
func Root() (string, error) {
	dir, err := os.Getwd()
	if err != nil {
		return "", err
	}
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "hack", "kubernetes", "go.mod")); err == nil {
			return dir, nil
		}
	}
	return "", errors.New("the working directory is not in a checkout of Allotment")
}
