// Package harness has the helpers with which Allotment's stories are written. A story is an end-to-end test: it runs the real
// allotment program against a real control plane, through a proxy that records requests and injects faults. The package is not part
// of Allotment's API.
//
// Most stories start with NewGarden, create objects such as Tenant and Source, and wait for the result with a method whose name
// starts with Await. Cluster is the test's own access to the API server. Garden adds a controller and its Proxy.
//
// A package that uses the harness calls Main from TestMain. Every helper fails the test itself, so call helpers from the test's own
// goroutine.
package harness

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"
	"sync"
	"testing"

	"github.com/allotment-dev/allotment/hack/controlplane"
)

// scratch is a temporary folder that the tests of one package share.
var scratch string

// Main runs a package's tests and then stops the control planes that they started.
func Main(m *testing.M) { MainWithParallel(m, 4) }

// MainWithParallel is Main with another number of stories at once. Each needs a control plane, whose start costs as much CPU as
// several stories, so only a package with very many stories gains from a higher number.
func MainWithParallel(m *testing.M, stories int) {
	// This only changes the default. The command line is parsed later, so a -parallel there overrides it.
	err := flag.Set("test.parallel", strconv.Itoa(stories))
	if err == nil {
		// Fetch the control plane's programs before any test starts, since that may take minutes.
		_, err = controlplane.Programs(context.Background())
	}
	var remove func()
	if err == nil {
		scratch, remove, err = controlplane.TempDir()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	defer remove()
	defer planes.stop()
	m.Run()
}

// Binary returns the path of the allotment program: ALLOTMENT_BIN, or else a
// build of this checkout, with the race detector if the tests have it.
func Binary(t *testing.T) string {
	t.Helper()
	path, err := binary()
	Must(t, err)
	return path
}

// CommandBinary is Binary, unless ALLOTMENT_COMMAND_BIN names a build for one-shot commands. The stories run thousands of those, and
// the race detector makes each cost four times as much.
func CommandBinary(t *testing.T) string {
	t.Helper()
	if path := os.Getenv("ALLOTMENT_COMMAND_BIN"); path != "" {
		return path
	}
	return Binary(t)
}

var binary = sync.OnceValues(func() (string, error) {
	if path := os.Getenv("ALLOTMENT_BIN"); path != "" {
		return path, nil
	}
	flags := []string{"-ldflags=-w"}
	if info, ok := debug.ReadBuildInfo(); ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		flags = append(flags, "-race")
	}
	path := filepath.Join(scratch, "allotment")
	return path, controlplane.BuildAllotment(context.Background(), path, flags...)
})

// Must ends the test if err is not nil.
func Must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
