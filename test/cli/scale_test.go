package cli_test

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/test/harness"
)

var tenantsAtScale = flag.Int("tenants", 5000, "How many tenants BenchmarkAtScale makes; each gets 10 Secrets of 4 KiB")

// BenchmarkAtScale times the commands on a cluster that the controller has filled:
//
//	go test ./test/cli -run '^$' -bench AtScale -benchtime 5x -timeout 30m
func BenchmarkAtScale(b *testing.B) {
	must := func(err error) {
		b.Helper()
		if err != nil {
			b.Fatal(err)
		}
	}
	program := cmp.Or(os.Getenv("ALLOTMENT_BIN"), filepath.Join(b.TempDir(), "allotment"))
	if os.Getenv("ALLOTMENT_BIN") == "" {
		must(controlplane.BuildAllotment(b.Context(), program))
	}
	plane, err := controlplane.Start(b.Context(), controlplane.Options{})
	must(err)
	defer plane.Stop()
	command := func(args ...string) *exec.Cmd {
		return exec.Command(program, append(args, "--kubeconfig", plane.Kubeconfig)...)
	}

	const sources = 10
	must(plane.Client.Create(b.Context(), harness.Namespace(harness.GardenNamespace)))
	var group errgroup.Group
	group.SetLimit(16)
	create := func(obj client.Object) { group.Go(func() error { return plane.Client.Create(b.Context(), obj) }) }
	for i := range sources {
		create(harness.Source(fmt.Sprint("source-", i), "token="+strings.Repeat("x", 4<<10)))
	}
	for i := range *tenantsAtScale {
		t := harness.Tenant(fmt.Sprint("t", i))
		if i >= 10 {
			t.Spec.Parent = fmt.Sprint("t", i/10)
		}
		create(t)
	}
	must(group.Wait())
	controller, err := controlplane.StartProcess(
		command("run", "--metrics-bind-address=0", "--health-probe-bind-address=0"), filepath.Join(plane.Dir, "allotment.log"))
	must(err)
	defer controller.Kill()
	for i := range sources {
		if out, err := command("wait", fmt.Sprint("secret/source-", i), "--timeout=25m").CombinedOutput(); err != nil {
			b.Fatalf("%v: %s", err, out)
		}
	}

	last := fmt.Sprint("t", *tenantsAtScale-1)
	for _, args := range [][]string{{"explain", "secret/source-0", last}, {"tree"}, {"wait", "secret/source-0"}} {
		b.Run(args[0], func(b *testing.B) {
			var cpu time.Duration
			for b.Loop() {
				cmd := command(args...)
				if out, err := cmd.CombinedOutput(); err != nil {
					b.Fatalf("%v: %s", err, out)
				}
				cpu += cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
			}
			b.ReportMetric(cpu.Seconds()/float64(b.N), "cpu-s/op")
		})
	}
}
