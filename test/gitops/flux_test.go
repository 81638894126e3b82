package gitops

import (
	"strings"
	"testing"
	"time"

	"github.com/fluxcd/cli-utils/pkg/kstatus/polling"
	"github.com/fluxcd/cli-utils/pkg/kstatus/status"
	"github.com/fluxcd/pkg/ssa"
	"github.com/fluxcd/pkg/ssa/normalize"
	"github.com/fluxcd/pkg/ssa/utils"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// kustomization calls Flux's library in the same way as Flux's kustomize-controller does for one Kustomization.
type kustomization struct {
	*harness.Cluster
	manager *ssa.ResourceManager
}

const (
	fluxGroup         = "kustomize.toolkit.fluxcd.io"
	kustomizationName = "tenants"
	fluxNamespace     = "flux-system"
)

func newKustomization(c *harness.Cluster) kustomization {
	poller := polling.NewStatusPoller(c.Client, c.Client.RESTMapper(), polling.Options{})
	return kustomization{c, ssa.NewResourceManager(c.Client, poller, ssa.Owner{Field: "kustomize-controller", Group: fluxGroup})}
}

func (k kustomization) read(manifests ...string) []*unstructured.Unstructured {
	k.T.Helper()
	objects, err := utils.ReadObjects(strings.NewReader(strings.Join(manifests, "\n---\n")))
	k.Must(err)
	k.Must(normalize.UnstructuredList(objects))
	k.manager.SetOwnerLabels(objects, kustomizationName, fluxNamespace)
	return objects
}

func (k kustomization) apply(manifests ...string) *ssa.ChangeSet {
	k.T.Helper()
	changes, err := k.manager.ApplyAllStaged(k.Context(), k.read(manifests...), ssa.DefaultApplyOptions())
	k.Must(err)
	return changes
}

func (k kustomization) wait(changes *ssa.ChangeSet) {
	k.T.Helper()
	k.Must(k.manager.WaitForSet(changes.ToObjMetadataSet(), ssa.WaitOptions{Interval: 50 * time.Millisecond, Timeout: harness.Patience}))
}

// assertStillWaits checks that Flux counts none of the objects as ready at present.
func (k kustomization) assertStillWaits(manifests ...string) {
	k.T.Helper()
	for _, object := range k.read(manifests...) {
		k.Get(object)
		result, err := status.Compute(object)
		k.Must(err)
		if result.Status != status.InProgressStatus {
			k.T.Errorf("for Flux, %s is %s: %s", utils.FmtUnstructured(object), result.Status, result.Message)
		}
	}
}

func (k kustomization) prune(manifests ...string) *ssa.ChangeSet {
	k.T.Helper()
	options := ssa.DefaultDeleteOptions()
	options.Inclusions = k.manager.GetOwnerLabels(kustomizationName, fluxNamespace)
	options.Exclusions = map[string]string{fluxGroup + "/prune": "disabled"}
	changes, err := k.manager.DeleteAll(k.Context(), k.read(manifests...), options)
	k.Must(err)
	return changes
}

func (k kustomization) assertAll(want ssa.Action, changes *ssa.ChangeSet) {
	k.T.Helper()
	for _, change := range changes.Entries {
		if change.Action != want {
			k.T.Errorf("%s, want %s", change.String(), want)
		}
	}
}

func ours(kind, rest string) string {
	return "{apiVersion: allotment.dev/v1alpha1, kind: " + kind + ", " + rest + "}"
}

func registry(password string) string {
	return "{apiVersion: v1, kind: Secret, metadata: {name: registry, namespace: garden, labels: {allotment.dev/role: registry}}, stringData: {password: " + password + "}}"
}

func TestFluxWaitsForObjectsThatTheControllerHasNotSeen(t *testing.T) {
	t.Parallel()
	flux := newKustomization(harness.NewCluster(t))
	all := []string{
		ours("Tenant", "metadata: {name: acme}"),
		ours("Subtenant", "metadata: {name: preview, namespace: default}"),
		ours("MemberCluster", "metadata: {name: paris}, spec: {kubeconfigSecretRef: {name: paris}}"),
		ours("VaultSecret", "metadata: {name: db, namespace: default}, spec: {address: 'https://vault.invalid', path: secret/db, auth: {tokenSecretRef: {name: token}}}"),
	}
	flux.apply(all...)
	flux.assertStillWaits(all...)
}

func TestFluxAppliesWaitsAndPrunes(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t, "--prune-delay=0s")
	flux := newKustomization(g.Cluster)
	acme := ours("Tenant", "metadata: {name: acme}, spec: {maxSubtenants: 1}")
	shop := ours("Tenant", "metadata: {name: shop}, spec: {parent: acme}")
	retained := ours("Tenant", "metadata: {name: retained}, spec: {deletionPolicy: Retain}")
	spared := ours("Tenant", "metadata: {name: spared, annotations: {"+fluxGroup+"/prune: disabled}}")
	preview := ours("Subtenant", "metadata: {name: preview, namespace: tenant-acme}")

	t.Log("Flux waits for a Tenant that is not Ready. When its wait ends, the copies are there.")
	flux.apply(shop, registry("first"))
	g.AwaitReason("shop", v1alpha1.ReasonParentNotFound)
	g.AwaitDelivery(harness.GardenNamespace, "secret.registry", v1alpha1.ReasonDelivered)
	flux.assertStillWaits(shop)
	flux.wait(flux.apply(acme, shop, retained, spared, registry("first")))
	flux.wait(flux.apply(preview))
	for _, tenant := range []string{"acme", "shop", "retained", "spared", "acme--preview"} {
		g.Get(harness.Secret(harness.NamespaceOf(tenant), "registry"))
	}

	t.Log("Neither side sees the other's writes as drift.")
	all := []string{acme, shop, retained, spared, preview}
	g.AssertNoWritesDuring(func() { flux.assertAll(ssa.UnchangedAction, flux.apply(append(all, registry("first"))...)) })
	flux.apply(append(all, registry("second"))...)
	g.AwaitData("tenant-shop", "registry", "password=second")

	t.Log("Flux takes nothing that Allotment made for its own, even if its inventory names it.")
	flux.assertAll(ssa.SkippedAction, flux.prune(spared, ours("Tenant", "metadata: {name: acme--preview}"),
		"{apiVersion: v1, kind: Secret, metadata: {name: registry, namespace: tenant-shop}}",
		"{apiVersion: v1, kind: Namespace, metadata: {name: tenant-shop}}",
		ours("Delivery", "metadata: {name: secret.registry, namespace: garden}")))

	t.Log("A pruned Tenant takes its namespace along unless that is retained, and a pruned source its copies.")
	flux.assertAll(ssa.DeletedAction, flux.prune(shop, retained))
	g.Allowing(harness.GarbageCollection).AwaitGone(harness.Tenant("retained"), harness.Secret("tenant-shop", "registry"))
	flux.assertAll(ssa.DeletedAction, flux.prune(registry("second")))
	g.AwaitCopies("spared")
	g.AwaitQuiet()
	g.AwaitData("tenant-retained", "registry", "password=second")
	// Stopping the controller skips the final wait for it to settle, which the other packages have checked. This module runs after
	// them, so the wait would add to the time of the whole run.
	g.Stop()
}
