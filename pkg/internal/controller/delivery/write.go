package delivery

import (
	"context"
	"slices"

	"github.com/go-logr/logr"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/decide/deliverystatus"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/tally"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
)

// write stores the Delivery, if it has changed, and then records the Events that the change calls for.
func (r *Reconciler) write(ctx context.Context, name cache.Key, facts deliverystatus.Facts, stored *v1alpha1.Delivery) error {
	var targets tally.ListedTargets
	if facts.NamesTargets() {
		targets = r.Progress.Targets(facts.Key)
	}
	next, changed := deliverystatus.Next(facts, name, stored, targets, r.Clock.Now())
	if !changed {
		return nil
	}
	wroteBefore := r.pacer.wrote(name)
	wasDeleted := wroteBefore && stored == nil
	if wasDeleted && len(next.OwnerReferences) > 0 {
		if exists, err := r.sourceExists(ctx, facts); !exists {
			return err
		}
	}

	var before v1alpha1.DeliveryStatus
	send := r.Deliveries.Create
	if stored != nil {
		before = stored.Status
		send = r.Deliveries.Update
	}
	reply, err := send(ctx, next)
	if cacheIsBehind := kube.LostRace(err) || (apierrors.IsNotFound(err) && stored != nil); cacheIsBehind {
		_, _, err = r.Cache.Reread(ctx, name)
		return err
	}
	if err != nil {
		return err
	}
	// A controller with another garden deletes our Deliveries, because it knows none of their sources.
	if wasDeleted {
		r.SuspectSecondController()
	}
	r.Cache.Put(reply)
	r.warn(ctx, facts, before, next.Status)
	return nil
}

// sourceExists asks the server about a source whose Delivery has vanished. Kubernetes deletes a Delivery with its
// source, and would delete it as often as we made it while our watch on sources lags or fails.
func (r *Reconciler) sourceExists(ctx context.Context, facts deliverystatus.Facts) (bool, error) {
	live, err := r.Metadata.Resource(facts.Kind.Resource()).Namespace(facts.Key.Namespace).Get(ctx, facts.Key.Name, metav1.GetOptions{})
	return err == nil && live.UID == facts.Source.UID, client.IgnoreNotFound(err)
}

func (r *Reconciler) warn(ctx context.Context, facts deliverystatus.Facts, before, after v1alpha1.DeliveryStatus) {
	ready := condition.Ready(after.Conditions)
	if deliverystatus.IsNewProblem(condition.Ready(before.Conditions), ready) {
		logr.FromContextOrDiscard(ctx).Info("A source is not delivered", "source", facts.Key.Path(), "reason", ready.Reason, "cause", ready.Message)
		r.Events.Warn(facts.SourceReference(), ready)
	}
	for _, hint := range deliverystatus.Hints(facts, r.State.Rules().Garden, before, after) {
		r.Events.Warn(facts.SourceReference(), hint)
	}
}

// rememberNames hands the names that a Delivery lists, and the names that its source has now, to the history, which
// outlives both. Without the right to the garden's Secrets, the Delivery's list is all there is.
func (r *Reconciler) rememberNames(ctx context.Context, src *source.Source, stored *v1alpha1.Delivery) error {
	if src == nil {
		return nil
	}
	var names []string
	if stored != nil {
		names = slices.Clone(stored.Status.CopyNames)
	}
	for _, share := range src.Shares {
		names = append(names, share.Name)
	}
	err := r.History.RememberNames(ctx, src, names...)
	if apierrors.IsForbidden(err) {
		logr.FromContextOrDiscard(ctx).Error(err, "The names of copies are remembered only for as long as their Delivery lasts")
		return nil
	}
	return err
}

func (r *Reconciler) delete(ctx context.Context, d *v1alpha1.Delivery) error {
	if d.DeletionTimestamp != nil {
		return nil
	}
	err := client.IgnoreNotFound(r.Deliveries.Delete(ctx, d.Namespace, d.Name, d.UID, d.ResourceVersion))
	if err == nil {
		r.Cache.Forget(cache.KeyOf(d), d.ResourceVersion)
	}
	return err
}
