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

// gardener is Gardener's seed secrets controller. Its equivalent of a tenant is a Seed.
type gardener struct{ contenderDefaults }

func (gardener) conventions() conventions {
	return conventions{labels: map[string]string{"gardener.cloud/role": "bench"}, prefix: "seed-"}
}

func (gardener) manifests() ([]string, error) { return peerManifest("seeds.yaml") }

func (gardener) command(_ context.Context, r *run, _ string) (*exec.Cmd, error) {
	return exec.Command(r.programs[gardenerName]), nil
}

func (gardener) checkStarted(_ context.Context, r *run) error {
	return checkLogHas(r, controllerStarted, 1)
}

func (gardener) createTenants(ctx context.Context, r *run, tenants tenantRange) error {
	return inParallel(ctx, benchmarkWriters, tenants.len(), func(ctx context.Context, n int) error {
		var seed unstructured.Unstructured
		seed.SetAPIVersion("core.gardener.cloud/v1beta1")
		seed.SetKind("Seed")
		seed.SetName(tenantName(tenants.From + n))
		return r.hub.Client.Create(ctx, &seed)
	})
}

// accurate is Accurate's controller. Its equivalent of a tenant is a namespace whose parent is the garden, which needs
// no SubNamespace and no webhook.
type accurate struct{ contenderDefaults }

const accuratePrefix = "accurate.cybozu.com/"

func (accurate) conventions() conventions {
	return conventions{
		garden:      map[string]string{accuratePrefix + "type": "root"},
		annotations: map[string]string{accuratePrefix + "propagate": "update"},
		prefix:      tenantPrefix,
	}
}

func (accurate) manifests() ([]string, error) { return peerManifest("subnamespaces.yaml") }

func (accurate) command(ctx context.Context, r *run, _ string) (*exec.Cmd, error) {
	// Accurate keeps its Lease when it stops. The Lease is deleted, or a restart would spend its time waiting for it to
	// expire.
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

// checkStarted passes once the controllers of Namespaces, SubNamespaces and Secrets have started.
func (accurate) checkStarted(_ context.Context, r *run) error {
	return checkLogHas(r, controllerStarted, 3)
}

func (accurate) createTenants(ctx context.Context, r *run, tenants tenantRange) error {
	return inParallel(ctx, benchmarkWriters, tenants.len(), func(ctx context.Context, n int) error {
		namespace := newNamespace(tenantPrefix+tenantName(tenants.From+n), map[string]string{accuratePrefix + "parent": garden})
		_, err := r.hub.core.Namespaces().Create(ctx, namespace, metav1.CreateOptions{})
		return err
	})
}
