package rename

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/bulk"
	"github.com/allotment-dev/allotment/pkg/internal/cli/connection"
	"github.com/allotment-dev/allotment/pkg/internal/cli/session"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

// errChanged says that the Tenants are no longer as they were read.
var errChanged = errors.New("the Tenants keep changing")

// goneTimeout is how long to wait for the old Tenants to go, so that their names are free once the command ends.
const goneTimeout = 10 * time.Second

// write does what is left to do. Each step changes only what is not as it should be, and the new Tenant loses its annotation
// last, so a second run can start from any point.
func (r *renaming) write(ctx context.Context, s *session.Session) error {
	hub := s.Hub.Client
	// The new Tenant comes first, because it is how a second run knows of the rename.
	for _, p := range r.pairs {
		if err := r.begin(ctx, hub, p); err != nil {
			return err
		}
	}
	if err := r.confirmUnchanged(ctx, s.Hub); err != nil {
		return err
	}
	if err := bulk.ForAll(ctx, s.Console, r.pairs, "namespaces handed over", func(p *pair) error { return p.handOverNamespaces(ctx) }); err != nil {
		return err
	}
	err := bulk.ForAll(ctx, s.Console, r.children, "children moved", func(child *tenancy.Tenant) error {
		return bulk.Edit(ctx, hub.Tenants, "", child.Name, func(t *v1alpha1.Tenant) { t.Spec.Parent = r.NewName(t.Spec.Parent) })
	})
	if err != nil {
		return err
	}
	if err := r.renameInLeftovers(ctx, s.Console); err != nil {
		return err
	}
	for _, p := range slices.Backward(r.pairs) {
		if err := p.deleteOld(ctx, hub); err != nil {
			return err
		}
	}
	for _, p := range slices.Backward(r.pairs) {
		if err := p.end(ctx, hub); err != nil {
			return err
		}
	}
	r.awaitOldGone(ctx, hub)
	return nil
}

// begin makes the new Tenant and pauses the old one.
func (r *renaming) begin(ctx context.Context, hub *kube.Client, p *pair) error {
	if p.next.UID == "" {
		created, err := hub.Tenants.Create(ctx, p.next)
		if err != nil {
			return err
		}
		if !kube.IsDryRun(ctx) {
			p.next = created
		}
	}
	if p.old == nil {
		return nil
	}
	return bulk.Edit(ctx, hub.Tenants, "", p.old.Name, func(t *v1alpha1.Tenant) {
		metav1.SetMetaDataAnnotation(&t.ObjectMeta, v1alpha1.AnnotationRenaming, r.Annotation())
	})
}

// confirmUnchanged reads again, now that the subtree is paused. A preview, a child or a namespace in a member may have come
// since the first read, and would be left with the old name.
func (r *renaming) confirmUnchanged(ctx context.Context, hub *connection.Hub) error {
	if kube.IsDryRun(ctx) {
		return nil
	}
	now, err := read(ctx, hub, r.request)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(now.pairs, func(p *pair) bool { return p.next.UID == "" }) {
		return errChanged
	}
	*r = *now
	return nil
}

func (p *pair) handOverNamespaces(ctx context.Context) error {
	for _, view := range p.clusters {
		name := p.next.Spec.Namespace
		err := bulk.Edit(ctx, view.Client.Namespaces, "", name, func(ns *corev1.Namespace) {
			if ns.UID == view.Namespaces[name].UID {
				handOver(&ns.ObjectMeta, p.next)
			}
		})
		if err != nil {
			return fmt.Errorf("namespace %s: %w", snapshot.Place(view.ID, name), err)
		}
	}
	return nil
}

// deleteOld deletes a Tenant that has nothing left. It orphans, so that whatever else the Tenant may own stays.
func (p *pair) deleteOld(ctx context.Context, hub *kube.Client) error {
	if p.old == nil {
		return nil
	}
	return retry.RetryOnConflict(bulk.ConflictBackoff, func() error {
		old, err := hub.Tenants.Get(ctx, "", p.old.Name)
		if err != nil || old.UID != p.old.UID {
			return client.IgnoreNotFound(err)
		}
		if old.Status.Protected || ptr.Deref(old.Spec.Protected, false) {
			// The guard judges a dry run by the stored Tenant, which is still protected.
			if old, err = liftProtection(ctx, hub, old); err != nil || kube.IsDryRun(ctx) {
				return err
			}
		}
		return client.IgnoreNotFound(hub.Tenants.DeleteWith(ctx, metav1.DeletePropagationOrphan, "", old.Name, old.UID, old.ResourceVersion))
	})
}

// liftProtection lets the guard pass the deletion of an old Tenant. It clears the status itself, so as not to depend on a
// running controller.
func liftProtection(ctx context.Context, hub *kube.Client, t *v1alpha1.Tenant) (*v1alpha1.Tenant, error) {
	t, err := hub.Tenants.Patch(ctx, t, func(t *v1alpha1.Tenant) { t.Spec.Protected = new(false) })
	if err != nil {
		return nil, err
	}
	t.Status.Protected = false
	return hub.Tenants.UpdateStatus(ctx, t)
}

// end takes the annotation off the new Tenant. It needs no read, so a dry run can ask about a Tenant that does not exist yet.
func (p *pair) end(ctx context.Context, hub *kube.Client) error {
	patch := fmt.Sprintf(`{"metadata": {"annotations": {%q: null}}}`, v1alpha1.AnnotationRenaming)
	_, err := hub.Tenants.RawPatch(ctx, "", p.next.Name, types.MergePatchType, []byte(patch))
	return client.IgnoreNotFound(err)
}

// awaitOldGone gives the garbage collector and the controller a moment to take their finalizers off. The rename is complete
// without that.
func (r *renaming) awaitOldGone(ctx context.Context, hub *kube.Client) {
	_ = wait.PollUntilContextTimeout(ctx, 100*time.Millisecond, goneTimeout, true, func(ctx context.Context) (bool, error) {
		old, err := hub.Tenants.Get(ctx, "", r.Old)
		return err != nil || old.DeletionTimestamp == nil, err
	})
}
