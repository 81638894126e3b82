package tenantfinalizer

import (
	"context"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/controller/base"
	"github.com/allotment-dev/allotment/pkg/internal/controller/base/basetest"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

// fixture stands in for all that the reconciler works with. It has the Tenant acme, which has a namespace in the hub
// and in the members paris and rome.
type fixture struct {
	basetest.Calls
	State
	r     *Reconciler
	rules *settings.Rules

	acme      *v1alpha1.Tenant
	namespace *corev1.Namespace
	crd       metav1.PartialObjectMetadata
	offline   cluster.ID
}

func newFixture(t *testing.T) *fixture {
	t.Helper()
	f := &fixture{rules: sourcetest.Rules(t, nil)}
	f.acme = &v1alpha1.Tenant{ObjectMeta: metav1.ObjectMeta{Name: "acme", UID: "1", Annotations: map[string]string{}}}
	f.namespace = &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{
		OwnerReferences: []metav1.OwnerReference{{UID: "1"}},
		Annotations:     map[string]string{v1alpha1.AnnotationHub: "hub", v1alpha1.AnnotationTenantUID: "1", v1alpha1.AnnotationCreated: "true"},
	}}
	f.r = New(Config{State: f, Tenants: f, HubNamespaces: namespaces{f, "hub"}, CRDs: f, Member: func(id cluster.ID) (Member, bool) {
		return Member{Namespaces: namespaces{f, id.MemberName()}, HubID: "hub"}, id != f.offline
	}})
	return f
}

func newDeletedFixture(t *testing.T) *fixture {
	t.Helper()
	f := newFixture(t)
	f.expectReconcile(t, "record [paris,rome] with 1 finalizers")
	f.acme.DeletionTimestamp = new(metav1.Now())
	return f
}

func (f *fixture) expectReconcile(t *testing.T, calls ...string) {
	t.Helper()
	if _, err := f.r.Reconcile(t.Context(), base.Request("", "acme")); err != nil {
		t.Error(err)
	}
	f.Expect(t, calls...)
}

func (f *fixture) Rules() *settings.Rules                 { return f.rules }
func (f *fixture) Tenant(string) *tenancy.Tenant          { return &tenancy.Tenant{Tenant: f.acme} }
func (f *fixture) PutTenant(t *v1alpha1.Tenant)           { f.acme = t }
func (*fixture) Members() []cluster.ID                    { return cluster.Members([]string{"paris", "rome"}) }
func (*fixture) OwnsActiveNamespace(*tenancy.Tenant) bool { return true }
func (*fixture) MustRecordMember(t *tenancy.Tenant, _ cluster.ID) bool {
	return t.DeletionTimestamp == nil
}

func (f *fixture) Get(context.Context, string, string) (*v1alpha1.Tenant, error) {
	return f.acme, f.Add("get Tenant")
}

func (f *fixture) Patch(_ context.Context, t *v1alpha1.Tenant, change func(*v1alpha1.Tenant)) (*v1alpha1.Tenant, error) {
	t = t.DeepCopy()
	change(t)
	return t, f.Add("record [%s] with %d finalizers", t.Annotations[v1alpha1.AnnotationMembers], len(t.Finalizers))
}

func (f *fixture) DeleteWith(_ context.Context, policy metav1.DeletionPropagation, _, _ string, _ types.UID, _ string) error {
	return f.Add("delete Tenant in the %s", policy)
}

func (f *fixture) CRD(context.Context, string) (*metav1.PartialObjectMetadata, error) {
	return &f.crd, nil
}

type namespaces struct {
	f       *fixture
	cluster string
}

func (n namespaces) Get(context.Context, string, string) (*corev1.Namespace, error) {
	return n.f.namespace, n.f.Add("get in %s", n.cluster)
}

func (n namespaces) Patch(_ context.Context, ns *corev1.Namespace, _ func(*corev1.Namespace)) (*corev1.Namespace, error) {
	return ns, n.f.Add("patch in %s", n.cluster)
}

func (n namespaces) Delete(context.Context, string, string, types.UID, string) error {
	return n.f.Add("delete in %s", n.cluster)
}

const released = "record [] with 0 finalizers"

func TestMembersAreRecordedOnceAndAConflictRereadsTheTenant(t *testing.T) {
	const record = "record [paris,rome] with 1 finalizers"
	f := newFixture(t)
	f.Fail(record, basetest.ErrConflict)
	f.expectReconcile(t, record, "get Tenant")
	f.Fail(record, nil)
	f.expectReconcile(t, record)
	f.expectReconcile(t)
}

func TestFinalizerGoesAfterTheNamespaces(t *testing.T) {
	f := newDeletedFixture(t)
	f.expectReconcile(t, "get Tenant", "get in hub", "get in paris", "delete in paris", "get in rome", "delete in rome", released)
	f.expectReconcile(t)
}

func TestOfflineMemberKeepsTheFinalizerButNotTheNamespaceInTheHub(t *testing.T) {
	f := newDeletedFixture(t)
	f.offline = cluster.Member("paris")
	f.expectReconcile(t, "get Tenant", "get in hub", "get in rome", "delete in rome", "delete Tenant in the Foreground", "record [paris] with 1 finalizers")
}

func TestFailedReadKeepsTheFinalizer(t *testing.T) {
	f := newDeletedFixture(t)
	f.Fail("get in hub", basetest.ErrInternal)
	if _, err := f.r.Reconcile(t.Context(), base.Request("", "acme")); err == nil {
		t.Error("the failure is not retried")
	}
	f.Expect(t, "get Tenant", "get in hub")
}

func TestNamespacesStayAfterAnOrphanDeleteAndWhenTheCRDGoes(t *testing.T) {
	f := newDeletedFixture(t)
	f.namespace.OwnerReferences = nil
	f.expectReconcile(t, "get Tenant", "get in hub", released)

	f = newDeletedFixture(t)
	f.crd.DeletionTimestamp = new(metav1.Now())
	f.expectReconcile(t, "get Tenant", released)
}

func TestOutdatedMarkOfProtectionIsRemovedFirst(t *testing.T) {
	f := newDeletedFixture(t)
	f.namespace.Labels = map[string]string{v1alpha1.LabelProtected: "true"}
	f.Fail("get in rome", basetest.ErrNotFound)
	f.expectReconcile(t, "get Tenant", "get in hub", "get in paris", "patch in paris", "delete in paris", "get in rome", released)
}
