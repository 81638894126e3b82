package e2e

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func assertFailsInOneLine(t *testing.T, result harness.Result, texts ...string) {
	t.Helper()
	result.Fails(texts...)
	if result.Stdout != "" || strings.Count(result.Stderr, "\n") != 1 {
		t.Errorf("want one line on standard error, got:\n%s%s", result.Stdout, result.Stderr)
	}
}

// awaitDeliveryCounts waits until the Delivery has the reason and the counts, for the version of source that was last read or
// written.
func awaitDeliveryCounts(g *harness.Garden, source *corev1.Secret, reason string, wanted, current, failed int32) *v1alpha1.Delivery {
	g.T.Helper()
	delivery := harness.DeliveryOf(source)
	g.AwaitObject(delivery, "to be "+reason+" with its counts", func() bool {
		s := delivery.Status
		ready := harness.ReadyCondition(s.Conditions)
		statusFitsReason := (ready.Status == metav1.ConditionTrue) == (reason == v1alpha1.ReasonDelivered)
		hasCounts := s.Wanted == wanted && s.Current == current && s.Failed == failed
		return s.SourceVersion == source.ResourceVersion && ready.Reason == reason && statusFitsReason && hasCounts
	})
	return delivery
}

// deliveryAwaiter returns a function that waits until the Delivery of a Secret in the garden has the reason, and returns its message.
func deliveryAwaiter(g *harness.Garden, source, reason string) func() string {
	return func() string {
		return g.AwaitDelivery(harness.GardenNamespace, "secret."+source, reason).Status.Conditions[0].Message
	}
}

// assertNeverSent fails the test if the controller has sent a value to any of the namespaces, plain or in base64.
func assertNeverSent(g *harness.Garden, value []byte, namespaces ...string) {
	g.T.Helper()
	for _, namespace := range namespaces {
		for _, request := range g.Proxy.Requests(harness.Match{Namespace: namespace}) {
			if bytes.Contains(request.Body, value) || bytes.Contains(request.Body, base64.StdEncoding.AppendEncode(nil, value)) {
				g.T.Errorf("the value was sent: %s", request)
			}
		}
	}
}

// awaitRight waits until the user may, or may not, use a verb on a core resource in each of the namespaces.
func awaitRight(user *harness.Cluster, allowed bool, verb, resource string, namespaces ...string) {
	user.T.Helper()
	for _, namespace := range namespaces {
		user.AwaitTrue(fmt.Sprintf("the right to %s %s in %q to be %t", verb, resource, namespace, allowed), func() bool {
			return user.May(verb, "", resource, namespace) == allowed
		})
	}
}

// awaitPullSecrets waits until a ServiceAccount lists exactly these imagePullSecrets, in this order.
func awaitPullSecrets(g *harness.Garden, namespace, name string, secrets ...string) *corev1.ServiceAccount {
	g.T.Helper()
	account, want := harness.ServiceAccount(namespace, name), harness.ServiceAccount(namespace, name, secrets...).ImagePullSecrets
	g.AwaitObject(account, fmt.Sprint("to list ", secrets), func() bool { return slices.Equal(account.ImagePullSecrets, want) })
	return account
}

// awaitOwnedBy waits until tenant controls the namespace, and returns the namespace.
func awaitOwnedBy(g *harness.Garden, name string, tenant *v1alpha1.Tenant) *corev1.Namespace {
	g.T.Helper()
	namespace := harness.Namespace(name)
	g.AwaitObject(namespace, "to be owned by its Tenant", func() bool { return metav1.IsControlledBy(namespace, tenant) })
	return namespace
}

// assertNamespaceUnowned is AssertUnowned for the namespace with that name, and returns the namespace.
func assertNamespaceUnowned(g *harness.Garden, name string) *corev1.Namespace {
	g.T.Helper()
	namespace := harness.Namespace(name)
	g.AssertUnowned(namespace)
	return namespace
}

// awaitSelected waits until a selector, as a NetworkPolicy would have it, picks exactly these tenants' namespaces.
func awaitSelected(g *harness.Garden, selector string, tenants ...string) {
	g.T.Helper()
	parsed, err := labels.Parse(selector)
	g.Must(err)
	slices.Sort(tenants)
	g.Await(fmt.Sprintf("%s to select %v", selector, tenants), func() error {
		var namespaces corev1.NamespaceList
		g.List(&namespaces, client.MatchingLabelsSelector{Selector: parsed})
		var got []string
		for _, namespace := range namespaces.Items {
			got = append(got, strings.TrimPrefix(namespace.Name, harness.NamespaceOf("")))
		}
		if !slices.Equal(got, tenants) {
			return fmt.Errorf("it selects %v", got)
		}
		return nil
	})
}
