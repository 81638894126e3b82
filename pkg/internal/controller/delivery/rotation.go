package delivery

import (
	"context"
	"slices"

	"github.com/go-logr/logr"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/utils/ptr"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/health"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
)

// observeRotation adds how the source's waves stand. The rotation's controller has decided that, and has stored it.
func (r *Reconciler) observeRotation(o *observed, have *v1alpha1.Delivery) {
	switch {
	case o.source == nil:
	case o.source.Invalid != "" && have != nil:
		o.rotation.Wave, o.rotation.Record = have.Status.Wave, have.Annotations[v1alpha1.AnnotationRecord]
	case o.source.Invalid == "":
		var reported bool
		o.rotation, reported = r.rotations.ReportOn(o.source)
		if o.counted = o.counted && reported; o.rotation.Wave != nil {
			o.rotation.Wave = o.rotation.Wave.DeepCopy()
			o.rotation.Wave.Waiting = int32(o.Waiting) //nolint:gosec // A count of objects in memory.
		}
	}
}

// onTrial says that some recipient, or one that is added now, would not get the source's present content.
func (o observed) onTrial() bool {
	wave := o.rotation.Wave
	return wave != nil && wave.Open < wave.Total && o.Wanted > 0
}

func (o *observed) countWorkloads(counts *v1alpha1.DeliveryWorkloads, seen health.Status) {
	o.workloads, o.workloadsLost, o.workloadsLoading = counts, seen.Lost.IsSet(), seen.Loading && !seen.Lost.IsSet()
}

// fillWorkloads keeps the counts while workloads are being read, so that a restart changes no status. While some
// cannot be seen, it keeps how many were wanted, and those do not count as current.
func (o observed) fillWorkloads(status *v1alpha1.DeliveryStatus) {
	switch before := status.Workloads; {
	case o.workloadsLoading:
	case o.workloadsLost && before != nil:
		status.Workloads = new(ptr.Deref(o.workloads, v1alpha1.DeliveryWorkloads{}))
		status.Workloads.Wanted = max(status.Workloads.Wanted, before.Wanted)
	default:
		status.Workloads = o.workloads
	}
}

// rememberNames hands the names that a Delivery lists, and those that its source has now, to the history. That
// outlives both. Without the right to the garden's Secrets, the Delivery's list is all there is.
func (r *Reconciler) rememberNames(ctx context.Context, src *source.Source, have *v1alpha1.Delivery) error {
	if src == nil {
		return nil
	}
	names := slices.Clone(ptr.Deref(have, v1alpha1.Delivery{}).Status.CopyNames)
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
