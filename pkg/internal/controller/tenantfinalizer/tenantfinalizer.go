// Package tenantfinalizer keeps a deleted Tenant until its namespaces in member clusters have been deleted too. An
// owner reference cannot reach across clusters, so a finalizer and a list of members on the Tenant do its job.
package tenantfinalizer

import (
	"context"
	"errors"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/controller/base"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
)

const workers = 8

// State is what the reconciler reads of the observed world.
type State interface {
	base.TenantFollower
	Rules() *settings.Rules
	Tenant(name string) *tenancy.Tenant
	PutTenant(*v1alpha1.Tenant)
	HasMembers() bool
	Members() []cluster.ID
	MustRecordMember(*tenancy.Tenant, cluster.ID) bool
	OwnsActiveNamespace(*tenancy.Tenant) bool
}

// TenantClient reads and writes Tenants on the hub's API server.
type TenantClient interface {
	Get(ctx context.Context, namespace, name string) (*v1alpha1.Tenant, error)
	Patch(ctx context.Context, have *v1alpha1.Tenant, change func(*v1alpha1.Tenant)) (*v1alpha1.Tenant, error)
	DeleteWith(ctx context.Context, policy metav1.DeletionPropagation, namespace, name string, uid types.UID, version string) error
}

// NamespaceClient reads and writes the namespaces of one cluster.
type NamespaceClient interface {
	Get(ctx context.Context, namespace, name string) (*corev1.Namespace, error)
	Patch(ctx context.Context, have *corev1.Namespace, change func(*corev1.Namespace)) (*corev1.Namespace, error)
	Delete(ctx context.Context, namespace, name string, uid types.UID, version string) error
}

// CRDReader reads Allotment's own CRDs on the hub's API server.
type CRDReader interface {
	CRD(ctx context.Context, plural string) (*metav1.PartialObjectMetadata, error)
}

// Member is the way to a member that is online.
type Member struct {
	Namespaces NamespaceClient
	// HubID is what the marks in this member call the hub.
	HubID string
}

// Config is what the reconciler works with.
type Config struct {
	State         State
	Tenants       TenantClient
	HubNamespaces NamespaceClient
	CRDs          CRDReader
	// Member is false for a member that is offline.
	Member func(cluster.ID) (Member, bool)
}

// OnlineMembers returns Config.Member for the connections of a state.
func OnlineMembers(observed *state.State) func(cluster.ID) (Member, bool) {
	return func(id cluster.ID) (Member, bool) {
		connection := observed.Connection(id)
		if connection == nil {
			return Member{}, false
		}
		return Member{Namespaces: connection.Client.Namespaces, HubID: connection.HubID()}, true
	}
}

// Reconciler reconciles the Tenants' finalizers.
type Reconciler struct{ Config }

// New returns a reconciler.
func New(config Config) *Reconciler { return &Reconciler{config} }

// AddTo has the manager reconcile the Tenants' finalizers, once after is closed.
func (r *Reconciler) AddTo(mgr manager.Manager, after <-chan struct{}) error {
	return base.Add(mgr, base.Controller[reconcile.Request]{Name: "member-finalizer", Workers: workers, GroupOf: base.ByTeamOfTenant, After: after, Watch: r.watch}, r)
}

func (r *Reconciler) watch(ctx context.Context, queue base.Queue[reconcile.Request]) {
	base.FollowTenants(ctx, r.State, func(name string) {
		if t := r.State.Tenant(name); t != nil && (len(t.Finalizers) > 0 || r.State.HasMembers()) {
			queue.Add(base.Request("", name))
		}
	})
}

// Reconcile records in which members a Tenant may have namespaces, and deletes those once the Tenant is deleted.
func (r *Reconciler) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	t := r.State.Tenant(req.Name)
	if t == nil {
		return reconcile.Result{}, nil
	}
	members := r.membersWithNamespace(t)
	if t.DeletionTimestamp == nil {
		return reconcile.Result{}, r.record(ctx, t.Tenant, members)
	}
	if !slices.Contains(t.Finalizers, v1alpha1.FinalizerMembers) {
		return reconcile.Result{}, nil
	}
	left, err := r.deleteNamespaces(ctx, t, members)
	return reconcile.Result{}, errors.Join(err, r.record(ctx, t.Tenant, left))
}
