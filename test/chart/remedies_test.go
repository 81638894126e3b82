package chart

import (
	"slices"
	"strings"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// A shellUser is an administrator, subject to the guards, who pastes the commands that messages quote into a shell.
type shellUser struct{ *harness.Cluster }

// runRemedy runs the command that a message quotes, and returns all that it printed.
func (r shellUser) runRemedy(message string) string {
	r.T.Helper()
	result := r.Shell(r.QuotedCommand(message))
	return result.OK() + result.Stderr
}

// confirmRemedy is runRemedy for a command that asks first. It adds --yes, since the tests have no terminal to answer on.
func (r shellUser) confirmRemedy(message string) {
	r.T.Helper()
	r.Shell(r.QuotedCommand(message) + " --yes").OK()
}

// outputOf runs a command, and returns all that it printed, whether or not it failed.
func (r shellUser) outputOf(command string) string {
	r.T.Helper()
	result := r.Shell(command)
	return result.Stdout + result.Stderr
}

func TestPrintedRemediesWork(t *testing.T) {
	t.Parallel()
	member := harness.NewCluster(t)
	in := installation{harness.NewFreshCluster(t, controlplane.Options{NoCRDs: true})}
	in.Create(harness.ClusterRoleBinding(clusterAdmin, "cluster-admin"))
	admin := shellUser{in.As(clusterAdmin)}
	in.AwaitTrue("the administrator's rights", func() bool { return admin.May("override", "allotment.dev", "tenants", "") })

	t.Log("The CRDs are missing.")
	admin.runRemedy(admin.outputOf("allotment run --metrics-bind-address=0 --health-probe-bind-address=0"))
	in.Get(&metav1.PartialObjectMetadata{
		TypeMeta:   metav1.TypeMeta{APIVersion: "apiextensions.k8s.io/v1", Kind: "CustomResourceDefinition"},
		ObjectMeta: metav1.ObjectMeta{Name: "tenants.allotment.dev"},
	})
	in.install(withPolicies, "--take-ownership")
	controller := in.startPod()

	admin.shareUnlabelledObjects()
	admin.adoptRetainedNamespaces()
	admin.grantMissingMemberRights(member)

	t.Log("The garden has changed, and its copies are held.")
	controller.Stop()
	in.install("garden: {namespace: park}", "--reuse-values")
	in.startPod()
	var explanation string
	in.AwaitTrue("the new settings", func() bool {
		explanation = admin.outputOf("allotment explain secret/registry acme--api -n garden")
		return strings.Contains(explanation, "allotment prune")
	})
	admin.confirmRemedy(explanation)
	in.AwaitCopies("acme--api", "db")

	t.Log("The guard refuses to let the CRDs go.")
	admin.confirmRemedy(admin.outputOf("kubectl delete crd tenants.allotment.dev"))
	namespace := harness.Namespace("tenant-other")
	in.Get(namespace)
	if len(namespace.OwnerReferences) > 0 {
		t.Errorf("the namespace still has the owners %v", namespace.OwnerReferences)
	}
}

func (r shellUser) shareUnlabelledObjects() {
	r.T.Log("An object lacks the role label. It must reach the tenant that was asked about, and no stranger.")
	r.Create(harness.TenantWith("acme", v1alpha1.TenantSpec{MaxSubtenants: 1}), harness.Tenant("other"), harness.Namespace("ci"))
	r.AwaitReady("acme", "other")
	r.Create(
		harness.Subtenant("acme", "api"),
		harness.Secret("garden", "registry", "a=b"), harness.Secret("garden", "cache", "a=b"), harness.Secret("tenant-acme", "db", "a=b"),
	)
	r.AwaitReady("acme--api")
	for _, question := range []string{"secret/registry acme--api", "secret/db acme--api -n tenant-acme", "secret/cache namespace/ci"} {
		shared := r.runRemedy(r.outputOf("allotment explain " + question))
		r.runRemedy(shared) // That output quotes the command that waits for the copies.
	}
	r.AwaitCopies("acme--api", "db", "registry")
	r.AwaitCopiesIn("ci", "cache")
	r.AwaitCopies("other")
}

func (r shellUser) adoptRetainedNamespaces() {
	r.T.Log("A self-made tenant cannot be released by itself.")
	r.confirmRemedy(r.outputOf("allotment release acme--api"))
	selfMade := harness.Tenant("acme--api")
	r.AwaitObject(selfMade, "to be retained", func() bool { return selfMade.Status.DeletionPolicy == v1alpha1.DeletionPolicyRetain })

	r.T.Log("Namespaces have outlived their Tenants.")
	for _, name := range []string{"shop", "blog"} {
		tenant := harness.RetainedTenant(name)
		r.Create(tenant)
		r.AwaitReady(name)
		r.Delete(tenant)
	}
	r.Create(harness.TenantWith("news", v1alpha1.TenantSpec{Namespace: "tenant-blog"}))
	r.AwaitReason("news", v1alpha1.ReasonNamespaceConflict)
	for _, namespace := range []string{"tenant-shop", "tenant-blog"} {
		r.runRemedy(r.outputOf("allotment explain secret/registry namespace/" + namespace))
	}
	r.AwaitReady("shop", "news")
}

func (r shellUser) grantMissingMemberRights(member *harness.Cluster) {
	r.T.Log("The hub copies a kind to which it has no rights in a member. The rights that it has there must stay as they are.")
	paris := r.AddMember("paris", member.AdmitHub(r.Allotment("member-rbac", "--bindable-cluster-roles=deployer").OK()))
	var ready metav1.Condition
	is := func(reasons ...string) func() bool {
		return func() bool {
			ready = harness.ReadyCondition(paris.Status.Conditions)
			return slices.Contains(reasons, ready.Reason)
		}
	}
	r.AwaitObject(paris, "to lack a right", is(v1alpha1.ReasonUnobserved, v1alpha1.ReasonUnauthorized))
	shellUser{member}.runRemedy(ready.Message)
	r.Allowing(harness.LongestTimer).AwaitObject(paris, "to be connected", is(v1alpha1.ReasonConnected))

	role := &rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{Name: "allotment-hub"}}
	member.Get(role)
	var bindable []string
	for _, rule := range role.Rules {
		bindable = append(bindable, rule.ResourceNames...)
	}
	if !slices.Equal(bindable, []string{"deployer"}) {
		r.T.Errorf("the hub may bind %v", bindable)
	}
	r.Delete(paris)
}
