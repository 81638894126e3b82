package e2e

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func assertNeverDelivered(g *harness.Garden, source *corev1.Secret) {
	g.T.Helper()
	for _, write := range g.Proxy.Requests(harness.Match{Verb: harness.Write, Resource: "deliveries"}) {
		if d, ok := write.Object().(*v1alpha1.Delivery); !ok {
			g.T.Errorf("cannot tell what was written: %s", write)
		} else if d.Status.SourceVersion == source.ResourceVersion && meta.IsStatusConditionTrue(d.Status.Conditions, v1alpha1.ConditionReady) {
			g.T.Errorf("the Delivery said %+v", d.Status)
		}
	}
}

func TestDeliveryIsNotDeliveredWhileOneRecipientLacksTheVersion(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t, endlessPruneDelay)
	source := harness.Source("registry")
	g.Create(harness.Tenant("acme"), harness.Tenant("other"), harness.Tenant("slow"), source)
	awaitDeliveryCounts(g, source, v1alpha1.ReasonDelivered, 3, 3, 0)
	slow := harness.Match{Verb: harness.Write, Resource: "secrets", Namespace: "tenant-slow"}

	stalled := g.Proxy.Stall(slow)
	g.Rotate(source)
	if pending := awaitDeliveryCounts(g, source, v1alpha1.ReasonInProgress, 3, 2, 0).Status.Pending; len(pending) != 1 || pending[0].Namespace != "tenant-slow" {
		t.Errorf("pending is %+v", pending)
	}
	assertNeverDelivered(g, source)

	// The stalled write succeeds once it is lifted, but it carries the previous version.
	g.Rotate(source)
	g.AwaitCurrent(source, "acme", "other")
	refused := g.Proxy.Fail(slow, http.StatusForbidden)
	stalled.Lift()
	failing := awaitDeliveryCounts(g, source, v1alpha1.ReasonCopyFailed, 3, 2, 1).Status.Failing
	if len(failing) != 1 || failing[0].Namespace != "tenant-slow" || !strings.Contains(failing[0].Message, "refused by the test") {
		t.Errorf("failing is %+v", failing)
	}
	table := strings.Fields(g.Kubectl("get", "deliveries", "-n", harness.GardenNamespace).OK())
	if want := strings.Fields("NAME ROLE WANTED CURRENT FAILED READY REASON AGE secret.registry registry 3 2 1 False CopyFailed"); !slices.Equal(table[:len(table)-1], want) {
		t.Errorf("kubectl prints %v", table)
	}
	assertNeverDelivered(g, source)

	refused.Lift()
	if status := awaitDeliveryCounts(g, source, v1alpha1.ReasonDelivered, 3, 3, 0).Status; len(status.Failing)+len(status.Pending) > 0 {
		t.Errorf("the status is %+v", status)
	}
	g.Delete(harness.DeliveryOf(source))
	awaitDeliveryCounts(g, source, v1alpha1.ReasonDelivered, 3, 3, 0)
	g.Withdraw(source)
	g.AwaitGone(harness.DeliveryOf(source))
}

func TestDeliveryCostsARotationAFewWrites(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	const recipients = 30
	source := harness.Source("registry")
	g.Create(source)
	awaitDeliveryCounts(g, source, v1alpha1.ReasonDelivered, 0, 0, 0)
	tenants := createNumberedTenants(g, recipients)
	g.AwaitReady(tenants...)
	awaitDeliveryCounts(g, source, v1alpha1.ReasonDelivered, recipients, recipients, 0)

	began := time.Now()
	before := len(g.Proxy.Requests(harness.Match{}))
	g.Rotate(source)
	awaitDeliveryCounts(g, source, v1alpha1.ReasonDelivered, recipients, recipients, 0)
	requests := g.Proxy.Requests(harness.Match{})[before:]
	// The Delivery may be written once a second, so a slow machine cannot fail this check.
	if writes := requests.Matching(harness.Match{Verb: harness.Write, Resource: "deliveries"}); len(writes) > 1+int(time.Since(began).Seconds()) {
		t.Errorf("in %s the Delivery was written:\n%s", time.Since(began), writes)
	}
	if writes := requests.Matching(harness.Match{Verb: harness.Write, Resource: "secrets"}); len(writes) != recipients {
		t.Errorf("want one write for each copy, got:\n%s", writes)
	}

	long := harness.WithRole(harness.Secret(harness.GardenNamespace, strings.Repeat("long.", 50)+"one"), "long")
	g.Create(harness.Annotated(long, v1alpha1.AnnotationNamespaces+"=default"))
	var deliveries v1alpha1.DeliveryList
	g.AwaitTrue("a Delivery for a source with the longest name", func() bool {
		g.List(&deliveries, client.InNamespace(harness.GardenNamespace))
		return slices.ContainsFunc(deliveries.Items, func(d v1alpha1.Delivery) bool {
			return strings.HasPrefix(d.Name, "secret.long") && d.Status.Current == 1
		})
	})
}
