package leave

import (
	"context"
	"errors"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/history"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
)

const pollEvery = 100 * time.Millisecond

// stopController marks the MemberCluster, and waits until the controller says that it has let go of the member. A
// controller that starts later sees the mark before it connects.
func (d *departure) stopController(ctx context.Context) error {
	if d.Member == nil {
		return nil
	}
	how := "true"
	if d.keepCopies {
		how = v1alpha1.LeavingKeepsCopies
	}
	marked := d.Member
	// The MemberCluster must also say which cluster it is, since the kubeconfig that may tell goes before it.
	if marked.Annotations[v1alpha1.AnnotationLeaving] != how || marked.Annotations[v1alpha1.AnnotationClusterUID] == "" {
		// The patch names no resourceVersion, because the controller may have written the status while the user was asked.
		patch := fmt.Appendf(nil, `{"metadata": {"uid": %q, "annotations": {%q: %q, %q: %q}}}`,
			marked.UID, v1alpha1.AnnotationLeaving, how, v1alpha1.AnnotationClusterUID, d.ClusterUID)
		var err error
		if marked, err = d.Hub.Members.RawPatch(ctx, "", d.Name, types.MergePatchType, patch); err != nil {
			return fmt.Errorf("MemberCluster %s: %w", d.Name, err)
		}
	}
	if kube.IsDryRun(ctx) || d.timeout == 0 {
		return nil
	}
	// If join has only just called an earlier leave off, the status is about that one, and the controller may be connecting.
	stale := d.Member.Annotations[v1alpha1.AnnotationLeaving] == "" && hasLetGo(marked)
	err := wait.PollUntilContextTimeout(ctx, pollEvery, d.timeout, true, func(context.Context) (bool, error) {
		m, err := d.Hub.Members.Get(ctx, "", d.Name)
		stale = stale && hasLetGo(m)
		return hasLetGo(m) && !stale, err
	})
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		d.Note("note: no controller has answered within %s, so the command goes on without one", d.timeout)
		return nil
	}
	return err
}

func hasLetGo(m *v1alpha1.MemberCluster) bool {
	return condition.Ready(m.Status.Conditions).Reason == v1alpha1.ReasonLeaving
}

// deregister removes the member from the hub. The kubeconfig goes before the MemberCluster, which keeps it from being
// shared. The history goes last, so that an interrupted run leaves a former member, which the next run finds.
func (d *departure) deregister(ctx context.Context) error {
	if d.keepCopies && d.staysOnRecord() {
		entry := history.Member{Name: d.Name, UID: d.Past.UID, Cluster: d.ClusterUID, Left: true}
		if d.hubID != d.hubUID {
			entry.Hub = d.hubID
		}
		// The controller's own entry may be missing, and the copies must not drop out of the proof for a moment.
		if err := d.editHistory(ctx, func(h *history.History) { h.PutMember(entry) }); err != nil {
			return err
		}
	}
	for _, secret := range d.Kubeconfigs {
		if err := d.Hub.Secrets.Delete(ctx, secret.Namespace, secret.Name, secret.UID, ""); client.IgnoreNotFound(err) != nil {
			return fmt.Errorf("the Secret %s/%s: %w", secret.Namespace, secret.Name, err)
		}
	}
	if d.Member != nil {
		if err := d.Hub.Members.Delete(ctx, "", d.Name, d.Member.UID, ""); client.IgnoreNotFound(err) != nil {
			return fmt.Errorf("MemberCluster %s: %w", d.Name, err)
		}
	}
	if d.keepCopies {
		return nil
	}
	return d.editHistory(ctx, func(h *history.History) { h.ForgetCluster(d.ClusterUID) })
}

// staysOnRecord is false for a cluster that has never got as far as a MemberCluster, and so has no copies to keep.
func (d *departure) staysOnRecord() bool { return d.Member != nil || d.Past.Cluster != "" }

func (d *departure) editHistory(ctx context.Context, edit func(*history.History)) error {
	rules := d.Hub.Rules
	if _, err := history.Edit(ctx, d.Hub.Client, rules, rules.Garden, edit); err != nil {
		return fmt.Errorf("the Secret %s/%s: %w", rules.Garden, history.SecretFor(rules, rules.Garden), err)
	}
	return nil
}
