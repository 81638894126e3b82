package chart

import (
	"slices"
	"testing"

	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// No network plugin runs here, so the test evaluates the NetworkPolicy itself.
func TestNetworkPolicyKeepsTenantsAwayFromTheMetrics(t *testing.T) {
	t.Parallel()
	admits := func(values, port string, namespace labels.Set) bool {
		policy := typed[networkingv1.NetworkPolicy](t, render(t, values), "NetworkPolicy/allotment")
		selectsNamespace := func(peer networkingv1.NetworkPolicyPeer) bool {
			selector, err := metav1.LabelSelectorAsSelector(peer.NamespaceSelector)
			return err == nil && selector.Matches(namespace)
		}
		return slices.ContainsFunc(policy.Spec.Ingress, func(rule networkingv1.NetworkPolicyIngressRule) bool {
			admitsNamespace := rule.From == nil || slices.ContainsFunc(rule.From, selectsNamespace)
			return rule.Ports[0].Port.String() == port && admitsNamespace
		})
	}
	tenant := labels.Set{v1alpha1.LabelTenant: "shop"}
	if admits("", "8080", tenant) || !admits("", "8080", nil) || !admits("", "8081", tenant) {
		t.Error("want the metrics closed to tenants alone, and the probes open")
	}
	if !admits("metrics: {port: 9090, networkPolicy: {alsoFrom: [{namespaceSelector: {matchLabels: {allotment.dev/tenant: shop}}}]}}", "9090", tenant) {
		t.Error("alsoFrom does not admit a Prometheus that runs in a tenant's namespace")
	}
}
