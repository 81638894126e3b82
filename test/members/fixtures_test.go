package members

import (
	"fmt"
	"net/http"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// member is a cluster, as its administrator sees it, that a hub can join.
type member struct {
	*harness.Cluster
	name string
	// login has only the rights that `allotment member-rbac` prints.
	login *rest.Config
	// proxy is how the hub reaches the member. It forwards requests with login.
	proxy *harness.Proxy
}

// newMember returns a cluster that is ready to be joined. Call it before the hub's controller starts. Clean-ups run in reverse
// order, so the cluster then outlasts the controller.
func newMember(hub *harness.Garden, name string) *member {
	hub.T.Helper()
	return memberOn(harness.NewCluster(hub.T), hub, name)
}

// memberOn is newMember for a story that brings its own cluster.
func memberOn(c *harness.Cluster, hub *harness.Garden, name string) *member {
	hub.T.Helper()
	login := c.AdmitHub(hub.Allotment("member-rbac").OK())
	m := &member{Cluster: c, name: name, login: login, proxy: harness.NewProxy(hub.T, login)}
	hub.AlsoWritesThrough(m.proxy)
	return m
}

func kubeconfigSecret(name, text string) *corev1.Secret {
	return harness.Secret(harness.GardenNamespace, name+"-kubeconfig", "kubeconfig="+text)
}

func memberCluster(name string, labels ...string) *v1alpha1.MemberCluster {
	return harness.Labelled(harness.MemberCluster(name, name+"-kubeconfig"), labels...)
}

// join registers members in the EU, and waits until they are Ready.
func join(hub *harness.Garden, members ...*member) {
	hub.T.Helper()
	for _, m := range members {
		hub.Create(kubeconfigSecret(m.name, m.KubeconfigFor(m.proxy.Config)), memberCluster(m.name, "region=eu"))
	}
	for _, m := range members {
		awaitMember(hub, m.name, v1alpha1.ReasonConnected)
	}
}

// awaitMember waits until a MemberCluster's Ready condition has the reason, and returns its message.
func awaitMember(hub *harness.Garden, name, reason string) string {
	hub.T.Helper()
	m := memberCluster(name)
	var ready metav1.Condition
	hub.AwaitObject(m, "to be "+reason, func() bool {
		ready = harness.ReadyCondition(m.Status.Conditions)
		return ready.Reason == reason && m.Status.ObservedGeneration == m.Generation
	})
	if (ready.Status == metav1.ConditionTrue) != (reason == v1alpha1.ReasonConnected) {
		hub.T.Errorf("MemberCluster %s has the condition %+v", name, ready)
	}
	return ready.Message
}

// probeNow saves a story the wait for the next probe: any change to a MemberCluster prompts one.
func probeNow(hub *harness.Garden, names ...string) {
	hub.T.Helper()
	for _, name := range names {
		m := memberCluster(name)
		hub.Edit(m, func() { harness.Annotated(m, "probed-at="+m.ResourceVersion) })
	}
}

// inEU returns a Tenant that selects the members that join registers.
func inEU(name string) *v1alpha1.Tenant {
	return harness.TenantWith(name, v1alpha1.TenantSpec{MemberSelector: &metav1.LabelSelector{MatchLabels: map[string]string{"region": "eu"}}})
}

// goDown breaks the member's connections, and fails every request until the fault is lifted.
func (m *member) goDown() *harness.Fault {
	fault := m.proxy.Fail(harness.Match{}, http.StatusBadGateway)
	m.proxy.Cut(harness.Match{})
	return fault
}

// writesDuring returns the writes that the hub sent to the member while act ran.
func (m *member) writesDuring(act func()) harness.Requests {
	before := len(m.proxy.Requests(harness.Match{Verb: harness.Write}))
	act()
	return m.proxy.Requests(harness.Match{Verb: harness.Write})[before:]
}

// assertRightsSufficed fails the test if the member refused the hub anything.
func (m *member) assertRightsSufficed() {
	m.T.Helper()
	m.AssertNothingForbidden(m.proxy)
}

// awaitNamespaceAndCopy waits until a tenant has a current copy of source in the cluster, and returns the namespace and the copy.
func awaitNamespaceAndCopy(c *harness.Cluster, tenant string, source *corev1.Secret) []client.Object {
	c.T.Helper()
	c.AwaitCurrent(source, tenant)
	objects := []client.Object{harness.Namespace(harness.NamespaceOf(tenant)), harness.CopyOf(source, tenant)}
	c.AwaitPresent(objects...)
	return objects
}

func awaitReadyGauge(hub *harness.Garden, want float64, labels ...string) {
	hub.T.Helper()
	const name = "allotment_member_ready"
	hub.AwaitTrue(fmt.Sprintf("%s%v to be %g", name, labels, want), func() bool { return hub.Controller.Metrics().Sum(name, labels...) == want })
}
