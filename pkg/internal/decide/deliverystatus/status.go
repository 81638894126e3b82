package deliverystatus

import (
	"maps"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/tally"
)

// maxCopyNames bounds status.copyNames. The oldest names are dropped first.
const maxCopyNames = 128

// Next returns the Delivery as it should be stored, and whether that differs from stored, which may be nil.
func Next(f Facts, name types.NamespacedName, stored *v1alpha1.Delivery, targets tally.ListedTargets, now time.Time) (next *v1alpha1.Delivery, changed bool) {
	next = &v1alpha1.Delivery{ObjectMeta: metav1.ObjectMeta{Namespace: name.Namespace, Name: name.Name}}
	if stored != nil {
		next = stored.DeepCopy()
	}
	f.fillStatus(&next.Status, targets, now)
	f.fillLifetime(&next.Status, now)
	f.fillAnnotations(&next.ObjectMeta)
	if stored != nil && equality.Semantic.DeepEqual(stored.Status, next.Status) && maps.Equal(stored.Annotations, next.Annotations) {
		return next, false
	}
	// This time moves with every write, and is no reason for one.
	if f.Lifetime != nil {
		next.Status.ContentSeenAt = f.Lifetime.ContentSeenAt
	}
	if f.Source != nil || f.RemovalHeld > 0 {
		next.OwnerReferences = f.owners()
	}
	return next, true
}

// owners makes the source the Delivery's owner, unless the Delivery must outlive it.
func (f Facts) owners() []metav1.OwnerReference {
	if f.Source == nil || f.Source.Protected || f.RemovalHeld > 0 || len(f.Remembered) > 0 {
		return nil
	}
	about := f.SourceReference()
	return []metav1.OwnerReference{{APIVersion: about.APIVersion, Kind: about.Kind, Name: about.Name, UID: about.UID}}
}

func (f Facts) fillAnnotations(meta *metav1.ObjectMeta) {
	// If the rotation's record is lost, its name here shows a later leader that there was one.
	if f.Counted && f.Rotation.Record != "" {
		metav1.SetMetaDataAnnotation(meta, v1alpha1.AnnotationRecord, f.Rotation.Record)
	} else if f.Counted && f.Rotation.Wave == nil {
		delete(meta.Annotations, v1alpha1.AnnotationRecord)
	}
	if len(f.Remembered) > 0 {
		metav1.SetMetaDataAnnotation(meta, v1alpha1.AnnotationRemembered, strings.Join(f.Remembered, ","))
	} else {
		delete(meta.Annotations, v1alpha1.AnnotationRemembered)
	}
}

// fillStatus brings a status up to date. Without counts, as for a source that cannot be seen, it keeps the
// version and the number of recipients that were last known, and calls no copy current.
func (f Facts) fillStatus(status *v1alpha1.DeliveryStatus, targets tally.ListedTargets, now time.Time) {
	reason := f.Reason()
	switch {
	case f.Source == nil && reason != v1alpha1.ReasonUnobserved:
		// The age stays, since the source may be made again with the same content, and held copies still have that.
		*status = v1alpha1.DeliveryStatus{
			Role: status.Role, RemovalHeld: count(f.RemovalHeld), DeliveryLifetime: status.DeliveryLifetime, CopyNames: status.CopyNames, Conditions: status.Conditions,
		}
	case !f.Counted:
		ClearCounts(status)
	default:
		f.fillHistory(status, now)
		f.fillWorkloads(status)
		f.fillCopies(status, targets)
	}
	condition.SetReady(&status.Conditions, 0, condition.Condition{Reason: reason, Message: f.message(targets)})
}

// ClearCounts takes back all that a status says has arrived.
func ClearCounts(status *v1alpha1.DeliveryStatus) {
	status.Current = 0
	status.Pending = nil
	status.DeliveredAt = nil
	status.Workloads = nil
}

func count(n int) int32 { return int32(n) } //nolint:gosec // A count of objects in memory.

func (f Facts) fillCopies(status *v1alpha1.DeliveryStatus, targets tally.ListedTargets) {
	status.Role = f.Source.Role
	status.Audience = f.Source.Audience()
	status.SourceVersion = f.Source.Version
	status.Wave = f.Rotation.Wave
	status.Wanted = count(f.Wanted)
	status.Current = count(f.Current)
	status.Failed = count(f.Failed + f.Conflicted)
	status.RemovalHeld = count(f.RemovalHeld)
	status.Failing = targets.Failing
	switch {
	case f.Rotation.IsSet():
		status.Pending = f.Rotation.Pending
	case len(targets.Pending) == 0 && !f.Hold.IsSet():
		status.Pending = targets.Held
	default:
		status.Pending = targets.Pending
	}
}

// fillHistory notes what `wait --unused` needs to judge a pod whose copy has gone. It must see the status from before.
func (f Facts) fillHistory(status *v1alpha1.DeliveryStatus, now time.Time) {
	if !f.Key.Kind.HasKeys() {
		return
	}
	for _, share := range f.Source.Shares {
		if share.Name != f.Key.Name && !slices.Contains(status.CopyNames, share.Name) {
			dropped := max(len(status.CopyNames)+1-maxCopyNames, 0)
			status.CopyNames = append(status.CopyNames[dropped:], share.Name)
		}
	}
	reason := f.Reason()
	// A new tenant makes a delivered version InProgress for a moment, but gets no other content.
	settled := reason == v1alpha1.ReasonDelivered || (reason == v1alpha1.ReasonInProgress && !f.hasClosedWaves())
	if status.SourceVersion != f.Source.Version || !settled || f.LeftBehind > 0 {
		status.DeliveredAt = nil
	}
	if status.DeliveredAt == nil && reason == v1alpha1.ReasonDelivered && f.LeftBehind == 0 {
		status.DeliveredAt = new(metav1.NewMicroTime(now.Truncate(time.Microsecond)))
	}
}

func (f Facts) fillWorkloads(status *v1alpha1.DeliveryStatus) {
	before, lost := status.Workloads, f.WorkloadHealth.Problem.IsSet()
	switch {
	case f.WorkloadHealth.Loading && !lost:
		// The counts stay while workloads are being read, so that a restart of the controller changes no status.
	case lost && before != nil:
		// The workloads that cannot be seen are still wanted, and do not count as current.
		status.Workloads = new(ptr.Deref(f.Workloads, v1alpha1.DeliveryWorkloads{}))
		status.Workloads.Wanted = max(status.Workloads.Wanted, before.Wanted)
	default:
		status.Workloads = f.Workloads
	}
}
