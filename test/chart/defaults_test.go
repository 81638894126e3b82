package chart

import (
	"net/http"
	"os"
	"regexp"
	"slices"
	"testing"

	flowcontrolv1 "k8s.io/api/flowcontrol/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/rest"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// No network plugin runs here, so the test evaluates the NetworkPolicy itself.
func TestOnlyNamespacesOfNoTenantReachTheMetrics(t *testing.T) {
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

// flowSchemaOf sends a GET as user, and returns the name of the FlowSchema that the server matched it to.
func (in installation) flowSchemaOf(user *harness.Cluster, path string) string {
	in.T.Helper()
	client, err := rest.HTTPClientFor(user.Config)
	in.Must(err)
	request, err := http.NewRequestWithContext(in.Context(), http.MethodGet, user.Config.Host+path, nil)
	in.Must(err)
	reply, err := client.Do(request)
	in.Must(err)
	defer reply.Body.Close()
	var all flowcontrolv1.FlowSchemaList
	in.List(&all)
	for _, schema := range all.Items {
		if string(schema.UID) == reply.Header.Get(flowcontrolv1.ResponseHeaderMatchedFlowSchemaUID) {
			return schema.Name
		}
	}
	return ""
}

func TestLeaseDoesNotQueueBehindTheWriters(t *testing.T) {
	t.Parallel()
	in := installed(t, "")
	manual, err := os.ReadFile("../../docs/install.md")
	in.Must(err)
	account := in.AsServiceAccount(systemNamespace, "allotment")
	leaseHasItsOwn := func() bool {
		return in.flowSchemaOf(account, "/apis/coordination.k8s.io/v1/namespaces/"+systemNamespace+"/leases/allotment") == "allotment-lease"
	}
	in.AwaitTrue("the Lease to have its own FlowSchema", leaseHasItsOwn)

	in.Apply(string(regexp.MustCompile("(?s)```yaml\n(apiVersion: flowcontrol.*?)```").FindSubmatch(manual)[1])).OK()
	in.AwaitTrue("the manual's FlowSchema", func() bool { return in.flowSchemaOf(account, "/api/v1/namespaces/garden/secrets/db") == "allotment" })
	if !leaseHasItsOwn() {
		t.Error("the manual's FlowSchema has taken the Lease")
	}
}

func TestDeletingTheManifestAgainAndAgainSparesTheCRDs(t *testing.T) {
	t.Parallel()
	in := installation{harness.NewFreshCluster(t, controlplane.Options{})}
	manifest := template(t, "garden: {create: false}").OK()
	shop := harness.Tenant("shop")
	in.Create(harness.Namespace(systemNamespace), harness.Namespace(harness.GardenNamespace), shop)

	in.KubectlWithInput(manifest, "apply", "--server-side", "--force-conflicts", "--filename=-").OK()
	inForce := func() bool {
		return in.Kubectl("delete", "crd", "tenants.allotment.dev", "--dry-run=server").ExitCode != 0
	}
	in.AwaitTrue("the guard", inForce)

	in.KubectlWithInput(manifest, "delete", "--filename=-").Fails("allotment release")
	// The server learns of the deleted policies a moment later, and of all of them at once. So wait until one has stopped refusing.
	protected := harness.Labelled(harness.Namespace("protected"), v1alpha1.LabelProtected+"=true")
	in.Create(protected)
	in.AwaitTrue("the other guards to end", func() bool { return in.Kubectl("delete", "namespace", "protected", "--dry-run=server").ExitCode == 0 })
	in.KubectlWithInput(manifest, "delete", "--ignore-not-found", "--filename=-").Fails("allotment release")
	in.KubectlWithInput(in.Allotment("crds").OK(), "delete", "--filename=-").Fails("allotment release")
	in.AssertUnchanged(shop)
}
