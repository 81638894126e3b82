//go:build long

// Package dist_test installs the last commit in the ways that a user can: from what `make dist` gives, and with
// `go install` from a Git URL. Each program must then do the main job. Changes that are not committed are not tested.
package dist_test

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }

const (
	module  = "github.com/allotment-dev/allotment"
	version = "1.2.3"
	stem    = "allotment_" + version + "_linux_" + runtime.GOARCH
)

// build runs a command that may compile for minutes, which harness.Run would not wait for.
func build(t *testing.T, dir string, env []string, program string, args ...string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), env...)
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, out)
	}
}

func clone(t *testing.T) string {
	t.Helper()
	root, err := controlplane.Root()
	harness.Must(t, err)
	dir := t.TempDir()
	build(t, root, nil, "git", "clone", "--quiet", ".", dir)
	return dir
}

func read(t *testing.T, path ...string) []byte {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	harness.Must(t, err)
	return content
}

func TestRelease(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("The image's program runs only on Linux.")
	}
	variables := []string{"VERSION=" + version, "PLATFORMS=linux/" + runtime.GOARCH}
	dir := harness.MakeDist(t, clone(t), variables...)
	archive, image := t.TempDir(), t.TempDir()
	build(t, archive, nil, "tar", "-xf", filepath.Join(dir, stem+".tar.gz"))
	build(t, image, nil, "sh", "-ec", `tar -xf "$0"; for layer in *.tar.gz; do tar -xf "$layer"; done`, filepath.Join(dir, stem+".image.tar"))
	chart := filepath.Join(dir, "allotment-"+version+".tgz")

	t.Run("another checkout with other settings gives the same bytes", func(t *testing.T) {
		t.Setenv("TZ", "Asia/Tokyo")
		t.Setenv("GOFLAGS", "-buildvcs=true -tags=mine")
		t.Setenv("GOARCH", "riscv64")
		checkout := clone(t)
		harness.Must(t, os.WriteFile(filepath.Join(checkout, "my-values.yaml"), nil, 0o600))
		again := harness.MakeDist(t, checkout, variables...)
		first := string(read(t, dir, "checksums.txt"))
		if diff := cmp.Diff(first, string(read(t, again, "checksums.txt"))); diff != "" || strings.Count(first, "\n") != 6 {
			t.Errorf("want the same six files twice, got\n%s%s", first, diff)
		}
	})
	for name, folder := range map[string]string{stem: archive, stem + ".image": image} {
		t.Run(name, func(t *testing.T) {
			program := filepath.Join(folder, "allotment")
			if got := harness.Run(t, nil, "", program, "version").OK(); got != "allotment v"+version+"\n" {
				t.Errorf("the program says that it is %q", got)
			}
			checkSBOM(t, read(t, dir, name+".cdx.json"), read(t, program))
			doMainJob(t, chart, program)
		})
	}
}

// checkSBOM checks that an SBOM is about this very program, and names its libraries.
func checkSBOM(t *testing.T, text, program []byte) {
	t.Helper()
	type property struct{ Name, Value string }
	type component struct{ Name string }
	var sbom struct {
		Metadata   struct{ Properties []property }
		Components []component
	}
	harness.Must(t, json.Unmarshal(text, &sbom))
	if !slices.Contains(sbom.Metadata.Properties, property{"cdx:gomod:binary:hash:SHA-256", fmt.Sprintf("%x", sha256.Sum256(program))}) {
		t.Error("the SBOM lacks the program's checksum")
	}
	for _, name := range []string{"std", "k8s.io/client-go"} {
		if !slices.Contains(sbom.Components, component{name}) {
			t.Errorf("the SBOM lacks %s", name)
		}
	}
}

func TestInstallFromAGitURL(t *testing.T) {
	repository, bin := clone(t), t.TempDir()
	commit := strings.TrimSpace(harness.Run(t, nil, "", "git", "-C", repository, "rev-parse", "HEAD").OK())
	build(t, bin, []string{
		"GOBIN=" + bin, "GOPRIVATE=" + module,
		"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url.file://" + repository + ".insteadOf", "GIT_CONFIG_VALUE_0=https://" + module,
	}, "go", "install", module+"/cmd/allotment@"+commit)
	doMainJob(t, filepath.Join(repository, "charts", "allotment"), filepath.Join(bin, "allotment"))
}

// doMainJob installs the chart, and runs the program as the chart's pod would.
func doMainJob(t *testing.T, chart, program string) {
	t.Helper()
	c := harness.NewFreshCluster(t, controlplane.Options{})
	harness.Helm(t, c.Env(), "", "install", "allotment", chart, "--namespace=allotment-system", "--create-namespace", "--take-ownership").OK()
	deployment := harness.ControllerDeployment()
	c.Get(deployment)
	c.StartPod(program, deployment)

	source, tenant := harness.Source("registry"), harness.Tenant("shop")
	c.Create(source, tenant)
	c.AwaitCurrent(source, "shop")
	c.Rotate(source)
	c.AwaitCurrent(source, "shop")
	c.Withdraw(source)
	c.AwaitCopies("shop")
	c.Delete(tenant)
	c.Allowing(harness.GarbageCollection).AwaitNamespaceDeleted("shop")
}
