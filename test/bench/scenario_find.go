package main

import (
	"context"
	"encoding/pem"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/hack/controlplane"
)

const (
	storeSecrets = "store-secrets"
	findValue    = "find"
	dumpCluster  = "dump"

	secretsPerTenant = 40
	soughtValue      = "correct horse/battery"
)

var findPhases = map[string]phase{storeSecrets: (*run).storeSecrets, findValue: (*run).findValue, dumpCluster: (*run).dumpCluster}

// storeSecrets makes Secrets that are no copies. Every other one is PEM, which costs a search far more than random
// bytes do, since all of it is base64. The last of each tenant has the value.
func (r *run) storeSecrets(ctx context.Context) error {
	err := inParallel(ctx, benchmarkWriters, r.tenants*secretsPerTenant, func(ctx context.Context, n int) error {
		content := source{Index: n, KiB: r.size.KiB}.content()
		if n%secretsPerTenant == secretsPerTenant-1 {
			copy(content, soughtValue)
		}
		if n%2 == 1 {
			content = pem.EncodeToMemory(&pem.Block{Type: "KEY", Bytes: content})[:len(content)]
		}
		secret := newSecret(namespaceOf(tenantName(n/secretsPerTenant)), fmt.Sprint("own-", n), content)
		_, err := r.hub.core.Secrets(secret.Namespace).Create(ctx, secret, metav1.CreateOptions{})
		return err
	})
	return errors.Join(err, r.prepareForPhase(ctx))
}

func (r *run) findValue(ctx context.Context) error {
	cmd := exec.CommandContext(ctx, r.commands, "find", "--value-file=-", "--kubeconfig="+r.hub.Kubeconfig)
	cmd.Stdin = strings.NewReader(soughtValue)
	s, output, err := timeCommand(cmd)
	if want := fmt.Sprintf("The value is in %d place", r.tenants); cmd.ProcessState.ExitCode() != 1 || !strings.Contains(output, want) {
		return fmt.Errorf("find has not printed %q and exited with 1: %w\n%s", want, err, controlplane.Tail(output, 5))
	}
	s.Phase = findValue
	r.addSample(s)
	return nil
}

// dumpCluster times kubectl. Its output is thrown away, so that no reader slows it.
func (r *run) dumpCluster(ctx context.Context) error {
	s, output, err := timeCommand(commandInto(ctx, os.DevNull,
		filepath.Join(r.hub.Bin, "kubectl"), "get", "secrets,pods", "-A", "-o", "json", "--cache-dir="+r.hub.Dir, "--kubeconfig="+r.hub.Kubeconfig))
	if err != nil {
		return fmt.Errorf("kubectl: %w\n%s", err, controlplane.Tail(output, 5))
	}
	s.Phase = dumpCluster
	r.addSample(s)
	return nil
}
