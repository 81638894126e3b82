// Package deliverystatus decides whether a source has a Delivery, and what that Delivery says.
package deliverystatus

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/health"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/tally"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// Facts is all that a Delivery is worked out from, beside the targets that it names.
type Facts struct {
	// Source is nil if no source has this Delivery, as far as can be seen. Absence then says what has become of it.
	Source  *source.Source
	Absence Absence
	// Key is the key of the source, even if that is absent. Key and Kind are zero if the kind is not known.
	Key  object.Key
	Kind kinds.Kind
	// Hold is why the source is held, if it is.
	Hold        condition.Condition
	WatchHealth health.WatchStatus
	// Remembered has the annotations that the source must not lose.
	Remembered []string
	// Members has all members, whether or not they are online.
	Members []cluster.ID

	// Counted says that Counts and Rotation describe this very version of the source, in every cluster.
	Counted bool
	tally.Counts
	// Remedy tells the user how to release the copies in Counts.RemovalHeld.
	Remedy string
	// WhyUnselected says why copies are held although the absent source was not protected.
	WhyUnselected text.Advice
	// Unreachable is set if a protected source has gone, and a member that may have copies of it is offline.
	Unreachable condition.Condition

	// Rotation is the zero value for a source without waves.
	Rotation  rotation.Report
	Workloads *v1alpha1.DeliveryWorkloads
	// WorkloadHealth says whether Workloads is complete.
	WorkloadHealth health.WatchStatus

	// Lifetime is nil if the source is absent, or if its content has not been read.
	Lifetime *v1alpha1.DeliveryLifetime
}

// Gather returns what the world says about the source of a Delivery. stored is nil if that Delivery does not exist.
func Gather(w *world.World, watches *health.Watches, name types.NamespacedName, stored *v1alpha1.Delivery) Facts {
	f := Facts{Members: w.MemberIDs(), Remembered: w.Remembered[name]}
	kind, known := w.KindOfDelivery(name.Name)
	if !known {
		f.WatchHealth = healthOfUnknownKind(w, watches, stored)
		return f
	}
	f.Kind = kind
	src := w.Sources.OfDelivery(kind, name.Namespace, name.Name)
	if src == nil || !w.CountsAsSource(src.Key) {
		f.WatchHealth = watches.OfMissingSource(kind, name.Namespace, name.Name)
		return f
	}
	f.Source = src
	f.Key = src.Key
	f.Hold = w.SourceHold(src)
	f.WatchHealth = watches.OfSource(kind.ID, src)
	return f
}

// healthOfUnknownKind keeps a Delivery from being deleted if its kind may be unknown only because an API group does not answer.
func healthOfUnknownKind(w *world.World, watches *health.Watches, d *v1alpha1.Delivery) health.WatchStatus {
	var group string
	if d != nil && len(d.OwnerReferences) > 0 {
		group = schema.FromAPIVersionAndKind(d.OwnerReferences[0].APIVersion, "").Group
	}
	return watches.Of(func(watched health.Watched) bool {
		if _, known := w.Kinds[watched.Resource]; known || !watched.Cluster.IsHub() {
			return false
		}
		// A Delivery without an owner does not show its source's group, so it may belong to any.
		return isOwnerless(d) || (group != "" && strings.HasSuffix(string(watched.Resource), "."+group))
	})
}

// AddRotation takes in the rotation controller's report on this version of the source, if it has made one yet.
func (f *Facts) AddRotation(report rotation.Report, reported bool) {
	f.Rotation = report
	f.Counted = f.Counted && reported
	if report.Wave != nil {
		f.Rotation.Wave = report.Wave.DeepCopy()
		f.Rotation.Wave.Waiting = int32(f.Waiting) //nolint:gosec // A count of objects in memory.
	}
}

// KeepRotation leaves the rotation as the stored Delivery has it. It is for an invalid source, whose rotation does not move.
func (f *Facts) KeepRotation(stored *v1alpha1.Delivery) {
	if stored != nil {
		f.Rotation.Wave = stored.Status.Wave
		f.Rotation.Record = stored.Annotations[v1alpha1.AnnotationRecord]
	}
}

// hasClosedWaves says that some recipient, or one that is added now, would not get the source's present content.
func (f Facts) hasClosedWaves() bool {
	wave := f.Rotation.Wave
	return wave != nil && wave.Open < wave.Total && f.Wanted > 0
}

// holdsRemovals says whether protected copies wait for someone to confirm their removal, or may do so in a member that is offline.
func (f Facts) holdsRemovals() bool { return f.RemovalHeld > 0 || f.Unreachable.IsSet() }

// SourceReference refers to the source, for an Event or an owner reference. It has no UID if the source is absent.
func (f Facts) SourceReference() *corev1.ObjectReference {
	about := &corev1.ObjectReference{APIVersion: f.Kind.GVK.GroupVersion().String(), Kind: f.Kind.GVK.Kind, Namespace: f.Key.Namespace, Name: f.Key.Name}
	if f.Source != nil {
		about.UID = f.Source.UID
	}
	return about
}
