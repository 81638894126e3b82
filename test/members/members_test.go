package members

import (
	"strings"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestMembersJoinFollowTheGardenAndLeave(t *testing.T) {
	inParallel(t)
	hub := harness.NewCluster(t).Garden()
	paris, oslo := newMember(hub, "paris"), newMember(hub, "oslo")
	hub.Start("--prune-delay=100ms")
	registry := harness.Annotated(harness.Source("registry"), v1alpha1.AnnotationImagePullSecretFor+"=default")
	hub.Create(registry, kubeconfigSecret("paris", paris.KubeconfigFor(paris.proxy.Config)), harness.Tenant("stay-at-home"))
	hub.Kubectl("apply", "-f", "../../examples/member.yaml").OK()
	awaitMember(hub, "paris", v1alpha1.ReasonConnected)
	harness.AssertContains(t, hub.Kubectl("get", "memberclusters").OK(), "paris", "v1.", "True")
	hub.AwaitReady("storefront")
	if copies := paris.CopiesIn("tenant-storefront"); len(copies) != 1 {
		t.Errorf("the Tenant is Ready, and the member has the copies %v", copies)
	}

	t.Log("A second member joins a running hub. A child inherits the selector, and gets all that it gets in the hub.")
	storefront, cart := harness.Tenant("storefront"), harness.Child("cart", "storefront")
	hub.Edit(storefront, func() {
		storefront.Spec.NamespaceMetadata.Labels = map[string]string{"team": "web"}
		storefront.Spec.Access = harness.GroupAccess("admin", "web")
	})
	database := harness.In("tenant-storefront", harness.Source("database"))
	hub.Create(cart, database)
	join(hub, oslo)
	for _, m := range []*member{paris, oslo} {
		m.AwaitCopies("cart", "database", "registry")
		m.AwaitCopies("storefront", "registry")
		namespace := harness.Namespace("tenant-cart")
		m.AwaitObject(namespace, "to have its labels", func() bool {
			return namespace.Labels["team"] == "web" && namespace.Labels["storefront"+v1alpha1.LabelDepthSuffix] == "1"
		})
		user := m.As("wendy", "web")
		user.Await("the team's rights", func() error { return user.Client.Create(m.Context(), harness.ConfigMap("tenant-cart", "theirs")) })
		m.AwaitTrue("the pull secret", func() bool {
			return m.Kubectl("get", "serviceaccount", "default", "-n", "tenant-cart", "-o=jsonpath={.imagePullSecrets[*].name}").Stdout == "registry"
		})
		m.AwaitGone(harness.Namespace("tenant-stay-at-home"))
	}
	hub.AwaitReady("storefront", "cart", "stay-at-home")
	homebody := harness.Tenant("stay-at-home")
	hub.Get(homebody)
	if len(homebody.Finalizers) > 0 {
		t.Errorf("a Tenant with no members has the finalizers %v", homebody.Finalizers)
	}

	t.Log("A rotation costs one write for each copy, and a restart none.")
	hub.AwaitQuiet()
	harness.AssertRequests(t, oslo.writesDuring(func() {
		hub.Rotate(registry)
		hub.Allotment("wait", "secret/registry", "--timeout=80s").OK()
		if delivery := hub.AwaitDelivery(harness.GardenNamespace, "secret.registry", v1alpha1.ReasonDelivered); delivery.Status.Current != 3+2+2 {
			t.Errorf("the Delivery says %+v", delivery.Status)
		}
		paris.AwaitCurrent(registry, "storefront", "cart")
		hub.AssertNoWritesDuring(func() {
			hub.Restart("--prune-delay=100ms")
			awaitReadyGauge(hub, 2)
		})
	}), "update secrets tenant-storefront/registry", "update secrets tenant-cart/registry")

	t.Log("Drift in a member is repaired.")
	binding := harness.AccessBinding("cart", "storefront", "admin")
	namespace := harness.Namespace("tenant-cart")
	paris.Rotate(harness.CopyOf(registry, "cart"))
	paris.Label(harness.CopyOf(registry, "storefront"), v1alpha1.LabelCopy+"-")
	paris.Label(namespace, "team=other", v1alpha1.LabelTenant+"-")
	paris.Delete(harness.CopyOf(database, "cart"), binding)
	paris.AwaitCurrent(registry, "cart")
	paris.AwaitCurrent(database, "cart")
	paris.AwaitCopies("storefront", "registry")
	paris.AwaitPresent(binding)
	unmarked := harness.CopyOf(registry, "cart")
	paris.Annotate(unmarked, v1alpha1.AnnotationHub+"-")
	paris.AwaitObject(unmarked, "to name its hub again", func() bool { return unmarked.Annotations[v1alpha1.AnnotationHub] != "" })
	paris.AwaitObject(namespace, "to be repaired", func() bool {
		return namespace.Labels["team"] == "web" && namespace.Labels[v1alpha1.LabelTenant] == "cart"
	})

	t.Log("A member that stops matching loses the copies and the rights, and keeps the namespace.")
	hub.Label(memberCluster("oslo"), "region=north")
	oslo.AwaitCopies("cart")
	oslo.AwaitCopies("storefront")
	oslo.AwaitGone(binding)
	oslo.Get(harness.ConfigMap("tenant-cart", "theirs"))
	hub.Delete(database)
	paris.AwaitCopies("cart", "registry")

	t.Log("A deleted Tenant takes its namespace from every member that it was ever in.")
	hub.Delete(cart)
	for _, c := range []*harness.Cluster{hub.Cluster, paris.Cluster, oslo.Cluster} {
		c.AwaitNamespaceDeleted("cart")
	}
	hub.AwaitGone(cart)

	t.Log("A member that leaves is left as it is, and no longer watched.")
	left := awaitNamespaceAndCopy(paris.Cluster, "storefront", registry)
	hub.Delete(memberCluster("paris"))
	hub.AwaitTrue("the watches to end", func() bool { return paris.proxy.InFlight(harness.Match{}) == 0 })
	hub.Rotate(registry)
	hub.Allotment("wait", "secret/registry", "--timeout=80s").OK()
	paris.AssertUnchanged(left...)

	for _, m := range []*member{paris, oslo} {
		m.assertRightsSufficed()
		for _, watch := range m.proxy.Requests(harness.Match{Verb: "watch", Resource: "secrets"}) {
			if !strings.Contains(watch.Query.Get("labelSelector"), v1alpha1.LabelCopy) {
				t.Errorf("the hub watches Secrets that are not its copies: %v", watch.Query)
			}
		}
	}
}

func TestTwoHubsShareAMemberAndTouchOnlyTheirOwn(t *testing.T) {
	inParallel(t)
	first, second := harness.NewCluster(t).Garden(), harness.NewCluster(t).Garden()
	shared := newMember(first, "shared")
	foreign := []client.Object{
		harness.Namespace("tenant-squatted"),
		harness.Labelled(harness.Namespace("tenant-adopted"), v1alpha1.LabelTenant+"=adopted"),
		harness.Secret("tenant-adopted", "registry", "token=theirs"),
	}
	shared.Create(foreign...)
	ours, theirs := harness.Source("registry"), harness.Annotated(harness.Source("registry"), v1alpha1.AnnotationOnConflict+"=Overwrite")
	first.Start("--prune-delay=100ms")
	second.Start("--prune-delay=100ms")
	join(first, shared)
	join(second, shared)

	t.Log("A user's namespace or Secret in a member is a conflict, as in the hub.")
	first.Create(ours, inEU("both"), inEU("squatted"), inEU("adopted"))
	harness.AssertContains(t, first.AwaitReason("squatted", v1alpha1.ReasonNamespaceConflict), `member "shared"`, `"tenant-squatted"`)
	harness.AssertContains(t, first.AwaitReason("adopted", v1alpha1.ReasonCopyConflict), `member "shared"`, `Secret "registry"`)
	first.AwaitCurrent(ours, "squatted", "adopted")
	shared.AssertUnchanged(foreign[0], foreign[2])
	shared.Delete(foreign[2])

	t.Log("So is what another hub made, even for a source that may overwrite.")
	held := awaitNamespaceAndCopy(shared.Cluster, "both", ours)
	second.Create(theirs, inEU("both"), inEU("second-only"))
	harness.AssertContains(t, second.AwaitReason("both", v1alpha1.ReasonNamespaceConflict), `member "shared"`, "another hub")
	shared.AwaitCurrent(theirs, "second-only")
	second.Delete(theirs, harness.Tenant("both"))
	shared.AwaitCopies("second-only")
	second.AwaitGone(harness.Tenant("both"))

	first.AwaitReady("adopted", "both")
	adopted := awaitNamespaceAndCopy(shared.Cluster, "adopted", ours)
	first.Delete(harness.Tenant("squatted"), harness.Tenant("adopted"))
	first.AwaitGone(harness.Tenant("squatted"), harness.Tenant("adopted"))
	shared.AssertUnchanged(append(held, foreign[0], adopted[0], adopted[1])...)
	shared.assertRightsSufficed()
}

func TestSecretDerivedFromACopyInAMemberIsForeign(t *testing.T) {
	inParallel(t)
	hub := harness.NewCluster(t).Garden()
	paris := newMember(hub, "paris")
	hub.Start("--prune-delay=100ms")
	join(hub, paris)
	withdrawn, copied := harness.Source("withdrawn"), harness.ConfigMap("tenant-acme", "login")
	hub.Create(inEU("acme"), withdrawn, harness.WithRole(harness.ConfigMap(harness.GardenNamespace, "login", "key=1"), "login"))
	paris.AwaitCurrent(withdrawn, "acme")
	paris.AwaitPresent(copied)

	derived := harness.DerivedFrom(copied)
	paris.Create(derived)
	hub.Delete(withdrawn)
	paris.AwaitGone(harness.CopyOf(withdrawn, "acme"))
	hub.AwaitQuiet()
	paris.AssertUnchanged(derived)
}
