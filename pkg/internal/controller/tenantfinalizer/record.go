package tenantfinalizer

import (
	"context"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

// membersWithNamespace returns the members that the Tenant has on record, and those in which it is about to get a
// namespace. It leaves out a member whose MemberCluster has been deleted.
func (r *Reconciler) membersWithNamespace(t *tenancy.Tenant) (members []cluster.ID) {
	recorded := object.ListIn(t.Annotations, v1alpha1.AnnotationMembers)
	for _, id := range r.State.Members() {
		if slices.Contains(recorded, id.MemberName()) || r.State.MustRecordMember(t, id) {
			members = append(members, id)
		}
	}
	return members
}

// record stores the list of members on the Tenant. The Tenant has the finalizer for as long as that list is not empty.
func (r *Reconciler) record(ctx context.Context, t *v1alpha1.Tenant, members []cluster.ID) error {
	names := make([]string, len(members))
	for i, id := range members {
		names[i] = id.MemberName()
	}
	list := strings.Join(names, ",")
	needsFinalizer := list != ""
	if list == t.Annotations[v1alpha1.AnnotationMembers] && slices.Contains(t.Finalizers, v1alpha1.FinalizerMembers) == needsFinalizer {
		return nil
	}
	stored, err := r.Tenants.Patch(ctx, t, func(t *v1alpha1.Tenant) {
		if needsFinalizer {
			t.Annotations[v1alpha1.AnnotationMembers] = list
			controllerutil.AddFinalizer(t, v1alpha1.FinalizerMembers)
		} else {
			delete(t.Annotations, v1alpha1.AnnotationMembers)
			controllerutil.RemoveFinalizer(t, v1alpha1.FinalizerMembers)
		}
	})
	if apierrors.IsConflict(err) {
		// The cache is behind. When the newer Tenant enters it, the Tenant is enqueued again.
		stored, err = r.Tenants.Get(ctx, "", t.Name)
	}
	if err == nil {
		r.State.PutTenant(stored)
	}
	return client.IgnoreNotFound(err)
}
