package e2e

import (
	"fmt"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestSecretDerivedFromACopyIsForeignAndOlderCopiesStayOurs(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t, briefPruneDelay)
	owned, ownerless, older := harness.ConfigMap("tenant-acme", "owned"), harness.ConfigMap("tenant-acme", "ownerless"), harness.ConfigMap("tenant-acme", "older")
	rotated, withdrawn := harness.Source("rotated"), harness.Source("withdrawn")
	g.Create(harness.Tenant("acme"), rotated, withdrawn)
	for _, copied := range []*corev1.ConfigMap{owned, ownerless, older} {
		g.Create(harness.WithRole(harness.ConfigMap(harness.GardenNamespace, copied.Name, "key=1"), "settings"))
		g.AwaitPresent(copied)
	}
	g.AwaitCopies("acme", "rotated", "withdrawn")

	t.Log("Copies from before the annotation are not written for its sake.")
	g.Stop()
	rotatedCopy, withdrawnCopy := harness.CopyOf(rotated, "acme"), harness.CopyOf(withdrawn, "acme")
	for _, copied := range []client.Object{older, rotatedCopy, withdrawnCopy} {
		g.Annotate(copied, v1alpha1.AnnotationKind+"-")
	}
	g.Start(briefPruneDelay)
	ofOwned, ofOwnerless, ofOlder := harness.DerivedFrom(owned), harness.DerivedFrom(ownerless), harness.DerivedFrom(older)
	ofOwnerless.OwnerReferences = nil
	g.Create(ofOwned, ofOwnerless, ofOlder)
	g.AwaitQuiet()
	g.AssertUnchanged(older, rotatedCopy, withdrawnCopy)

	g.Rotate(rotated)
	g.Delete(withdrawn)
	g.AwaitCurrent(rotated, "acme")
	g.AwaitGone(withdrawnCopy)
	g.AwaitQuiet()
	g.AssertUnchanged(ofOwned, ofOwnerless, ofOlder)
	g.Get(rotatedCopy)
	if got := [2]string{owned.Annotations[v1alpha1.AnnotationKind], rotatedCopy.Annotations[v1alpha1.AnnotationKind]}; got != [2]string{"configmaps", "secrets"} {
		t.Fatalf("a new ConfigMap and a rotated Secret name the kinds %q", got)
	}

	t.Log("A source of the same name finds them in its way.")
	g.Create(harness.Source("owned"), harness.Source("older"))
	g.AwaitDelivery(harness.GardenNamespace, "secret.owned", v1alpha1.ReasonCopyConflict)
	g.AwaitDelivery(harness.GardenNamespace, "secret.older", v1alpha1.ReasonCopyConflict)
	g.AssertUnchanged(ofOwned, ofOlder)
}

func TestSecondControllerWithAnotherGardenStopsAndSaysWhy(t *testing.T) {
	t.Parallel()
	g := harness.NewCluster(t).Garden()
	orchard, meadow := harness.In("orchard", harness.Source("apples")), harness.In("meadow", harness.Source("hay"))
	g.Create(harness.Namespace("orchard"), harness.Namespace("meadow"), orchard, meadow, harness.Tenant("acme"))
	g.Start("--garden-namespace=orchard")
	g.AwaitCurrent(orchard, "acme")

	second := g.Launch("--garden-namespace=meadow")
	g.Allowing(harness.LongestTimer).AwaitTrue("the second controller to exit", func() bool { return !second.Running() })
	if state := second.Wait(); state.ExitCode() <= 0 {
		t.Errorf("the second controller ended with %v, want a failure", state)
	}
	harness.AssertContains(t, controlplane.Tail(second.Log(), 1), "orchard", "meadow")
	g.Rotate(orchard)
	g.AwaitCurrent(orchard, "acme")
	g.AwaitCopies("acme", "apples")

	t.Log("Moving the garden is no such mistake, even if the old controller had no time to say goodbye.")
	g.Kill()
	g.Start("--garden-namespace=meadow")
	g.Allowing(harness.LongestTimer).AwaitCurrent(meadow, "acme")
}

// awaitBackOff waits until the controller has repeated a write and then paused for a second. It ends the test if the controller
// writes more than a few times before that.
func awaitBackOff(g *harness.Garden, rounds harness.Match) {
	g.T.Helper()
	const most = 30
	g.AwaitTrue("a fight, and a pause in it", func() bool {
		writes := g.Proxy.Requests(rounds)
		if len(writes) > most {
			g.T.Fatalf("the controller has written %s %d times", rounds.Resource, len(writes))
		}
		return len(writes) > 1 && time.Since(writes[len(writes)-1].Time) > time.Second
	})
}

func TestNamespaceLabelThatIsAlwaysChangedBackEndsInBackOffAndIsReported(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	source := harness.Source("registry")
	g.Create(source, harness.TenantWith("shop", v1alpha1.TenantSpec{NamespaceMetadata: v1alpha1.NamespaceMetadata{Labels: map[string]string{"zone": "inner"}}}))
	g.AwaitReady("shop")

	stop := keepPatching(g, harness.Namespace("tenant-shop"), &corev1.NamespaceList{}, `{"metadata": {"labels": {"zone": "outer"}}}`)
	awaitBackOff(g, harness.Match{Verb: harness.Write, Resource: "namespaces"})
	harness.AssertContains(t, g.AwaitReason("shop", v1alpha1.ReasonNamespaceInvalid), "changed back by something else")
	g.Rotate(source)
	g.AwaitCurrent(source, "shop")
	stop()
}

func TestPullSecretsThatAreAlwaysChangedBackEndInBackOff(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	g.Create(harness.Tenant("shop"), sourceWith("pull", "image-pull-secret-for=default"))
	awaitPullSecrets(g, "tenant-shop", "default", "pull")

	stop := keepPatching(g, harness.ServiceAccount("tenant-shop", "default"), &corev1.ServiceAccountList{}, `{"imagePullSecrets": null}`)
	awaitBackOff(g, harness.Match{Verb: harness.Write, Resource: "serviceaccounts"})
	stop()
}

func TestRevokedCopiesGoThoughSomebodyKeepsAnnotatingThem(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	team := harness.TenantWith("team", v1alpha1.TenantSpec{Access: harness.GroupAccess("view", "readers")})
	copied, binding := harness.Secret("tenant-team", "registry"), harness.AccessBinding("team", "team", "view")
	g.Create(team, harness.Source("registry"))
	g.AwaitPresent(copied, binding)

	// The other writer wins every race, since it writes while the controller's delete is on its way.
	for resource, object := range map[string]client.Object{"secrets": copied, "rolebindings": binding} {
		g.Proxy.Before(harness.Match{Verb: "delete", Resource: resource}, func(r harness.Request) {
			patch := fmt.Appendf(nil, `{"metadata": {"annotations": {"example.com/seen": "%d"}}}`, r.Time.UnixNano())
			_ = g.Client.Patch(t.Context(), object.DeepCopyObject().(client.Object), client.RawPatch(types.MergePatchType, patch))
		})
	}
	g.Edit(team, func() { team.Spec.Roles, team.Spec.Access = v1alpha1.Roles{}, nil })
	g.AwaitGone(copied, binding)
	g.AwaitReady("team")
}

func TestRotationArrivesThoughSomebodyKeepsAnnotatingTheCopy(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	source := harness.Source("registry")
	copied := harness.CopyOf(source, "team")
	g.Create(harness.Tenant("team"), source)
	g.AwaitCurrent(source, "team")

	for _, verb := range []string{"update", "patch"} {
		g.Proxy.Before(harness.Match{Verb: verb, Resource: "secrets"}, func(harness.Request) {
			patch := fmt.Appendf(nil, `{"metadata": {"annotations": {"example.com/%s": "%d"}}}`, verb, time.Now().UnixNano())
			_ = g.Client.Patch(t.Context(), harness.CopyOf(source, "team"), client.RawPatch(types.MergePatchType, patch))
		})
	}
	g.Rotate(source)
	g.AwaitCurrent(source, "team")
	g.Get(copied)
	if copied.Annotations["example.com/patch"] == "" {
		t.Errorf("the edit that came during the write was lost: %v", copied.Annotations)
	}
}
