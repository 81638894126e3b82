package main

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"

	coordinationv1 "k8s.io/api/coordination/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/util/cert"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/hack/controlplane"
)

// controllerStarted is what controller-runtime logs for each controller once its caches are full.
const controllerStarted = "Starting workers"

func peerManifest(name string) ([]string, error) {
	root, err := controlplane.Root()
	return []string{filepath.Join(root, "test", "bench", "peers", name)}, err
}

// gardener is Gardener's seed secrets controller. A Seed stands for a tenant.
type gardener struct{ plain }

func (gardener) marks() marks {
	return marks{labels: map[string]string{"gardener.cloud/role": "bench"}, prefix: "seed-"}
}

func (gardener) manifests() ([]string, error) { return peerManifest("seeds.yaml") }

func (gardener) command(_ context.Context, r *run, _ string) (*exec.Cmd, error) {
	return exec.Command(r.programs[gardenerName]), nil
}

func (gardener) started(_ context.Context, r *run) error { return logSays(r, controllerStarted, 1) }

func (gardener) enrol(ctx context.Context, r *run, tenants span) error {
	return inParallel(ctx, harnessWriters, tenants.len(), func(ctx context.Context, n int) error {
		var seed unstructured.Unstructured
		seed.SetAPIVersion("core.gardener.cloud/v1beta1")
		seed.SetKind("Seed")
		seed.SetName(tenantName(tenants.From + n))
		return r.hub.Client.Create(ctx, &seed)
	})
}

// accurate is Accurate's controller. A namespace whose parent is the garden stands
// for a tenant, which spares it a SubNamespace and its webhooks.
type accurate struct{ plain }

const accuratePrefix = "accurate.cybozu.com/"

func (accurate) marks() marks {
	return marks{
		garden:      map[string]string{accuratePrefix + "type": "root"},
		annotations: map[string]string{accuratePrefix + "propagate": "update"},
		prefix:      tenantPrefix,
	}
}

func (accurate) manifests() ([]string, error) { return peerManifest("subnamespaces.yaml") }

func (accurate) command(ctx context.Context, r *run, _ string) (*exec.Cmd, error) {
	// It keeps its Lease when it stops, and a restart would spend its time waiting for that.
	lease := &coordinationv1.Lease{ObjectMeta: metav1.ObjectMeta{Namespace: accountNamespace, Name: accurateName}}
	webhook, addressErr := controlplane.FreeAddress()
	certPEM, keyPEM, certErr := cert.GenerateSelfSignedCertKey("localhost", nil, nil)
	config := filepath.Join(r.hub.Dir, "accurate.yaml")
	return exec.Command(r.programs[accurateName],
			"--config-file="+config, "--cert-dir="+r.hub.Dir, "--webhook-addr="+webhook, "--metrics-addr=0", "--health-probe-addr=0",
		), errors.Join(addressErr, certErr,
			client.IgnoreNotFound(r.hub.Client.Delete(ctx, lease)),
			os.WriteFile(config, []byte("watches: [{version: v1, kind: Secret}]\n"), 0o600),
			os.WriteFile(filepath.Join(r.hub.Dir, "tls.crt"), certPEM, 0o600),
			os.WriteFile(filepath.Join(r.hub.Dir, "tls.key"), keyPEM, 0o600),
		)
}

// started waits for its controllers of Namespaces, SubNamespaces and Secrets.
func (accurate) started(_ context.Context, r *run) error { return logSays(r, controllerStarted, 3) }

func (accurate) enrol(ctx context.Context, r *run, tenants span) error {
	return inParallel(ctx, harnessWriters, tenants.len(), func(ctx context.Context, n int) error {
		namespace := newNamespace(tenantPrefix+tenantName(tenants.From+n), map[string]string{accuratePrefix + "parent": garden})
		_, err := r.hub.core.Namespaces().Create(ctx, namespace, metav1.CreateOptions{})
		return err
	})
}
