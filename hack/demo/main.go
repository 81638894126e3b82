// Demo starts a throwaway control plane with the controller on it. It then gives a tour that checks each of its steps,
// or leaves the cluster running as a playground. tour.go has the tour's commands, and shell.go runs them. audit.go has
// the scenes that lead to the report.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/hack/standin"
)

func main() {
	allotment := flag.String("allotment", "bin/allotment", "the allotment program")
	playground := flag.Bool("playground", false, "skip the tour, and run until interrupted")
	flag.Parse()
	if err := run(*allotment, *playground); err != nil {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(1)
	}
}

func run(allotment string, playground bool) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()

	fmt.Println("Starting etcd, kube-apiserver and kube-controller-manager on loopback.")
	plane, err := controlplane.Start(ctx, controlplane.Options{Controllers: append([]string{controlplane.QuotaController}, standin.Controllers...)})
	if err != nil {
		return err
	}
	defer plane.Stop()
	if _, err := standin.Start(ctx, plane.Config, 0); err != nil {
		return err
	}
	sh, err := newShell(plane, allotment)
	if err != nil {
		return err
	}
	if _, err := sh.output(ctx, "kubectl apply -f examples/garden.yaml"); err != nil {
		return err
	}

	fmt.Println("Starting the controller.")
	log := filepath.Join(plane.Dir, "allotment.log")
	controller, err := startController(ctx, sh, log)
	defer controller.Kill()
	if err != nil {
		return err
	}
	if playground {
		return runPlayground(ctx, sh, controller, log)
	}
	if err := prepareAudit(sh); err != nil {
		return err
	}
	if err := sh.runScenes(ctx, tour); err != nil {
		return fmt.Errorf("%w\nThe end of the controller's log:\n%s", err, controlplane.Tail(controller.Log(), 20))
	}
	fmt.Println("\nEvery check passed. `make playground` gives you such a cluster to try things on.")
	fmt.Println("Open the report in a browser:", filepath.Join(sh.root, reportFile))
	return nil
}

func startController(ctx context.Context, sh *shell, log string) (*controlplane.Process, error) {
	health, err := controlplane.FreeAddress()
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(filepath.Join(sh.bin, "allotment"), "run", "--kubeconfig="+sh.kubeconfig,
		"--health-probe-bind-address="+health, "--metrics-bind-address=0", "--restart-workloads", "--restart-delay=2s")
	controller, err := controlplane.StartProcess(cmd, log)
	if err != nil {
		return nil, err
	}
	return controller, controller.Await(ctx, func(ctx context.Context) error {
		_, err := controlplane.Get(ctx, http.DefaultClient, "http://"+health+"/readyz")
		return err
	})
}

func runPlayground(ctx context.Context, sh *shell, controller *controlplane.Process, log string) error {
	fmt.Printf(`
The cluster is up, with an empty garden. In another terminal, in this folder:

  export KUBECONFIG='%s' PATH='%s':"$PATH"
  kubectl apply -f examples/tenant.yaml -f examples/secret.yaml
  kubectl get secrets -n tenant-shop
  allotment tree

The controller logs to %s.
A stand-in node reports pods as running, and runs no container. A pod crashes if its
Secret has the word "bad" in a value. Ctrl-C removes everything.
`, sh.kubeconfig, sh.bin, log)
	select {
	case <-ctx.Done():
		return nil
	case <-controller.Exited():
		return errors.New("the controller has ended:\n" + controlplane.Tail(controller.Log(), 20))
	}
}
