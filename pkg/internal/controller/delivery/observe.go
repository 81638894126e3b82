package delivery

import (
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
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
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
)

// observed is all that a Delivery's status is worked out from, beside the targets that it names.
type observed struct {
	// source is nil if no source has this Delivery, as far as can be seen.
	source *source.Source
	// key is the source's, or that of a source which has gone and left protected copies.
	key  object.Key
	kind kinds.Kind
	// hold is why the source is held, if it is.
	hold       condition.Condition
	visibility health.Status
	// counted says that Counts describes this very version of the source, in every cluster.
	counted bool
	tally.Counts
	// waysOut is the remedy for RemovalHeld.
	waysOut string
	// remembered has the annotations that the source must not lose.
	remembered []string
	// mayReturn says that the source is absent, and that what is remembered of it must be kept for now.
	mayReturn bool
	// dormant says that this lasts: the object may be there, but is no source as things stand.
	dormant bool
	// stillThere says that the source's object exists, but is no source. unselected then says why copies would be held.
	stillThere bool
	unselected text.Advice
	// unreachable is set if a protected source has gone, and a member that may have copies of it is offline.
	unreachable condition.Condition
	// rotation is the zero value for a source without waves.
	rotation  rotation.Report
	workloads *v1alpha1.DeliveryWorkloads
	// These say that the count of workloads is incomplete, for good or for a moment.
	workloadsLost, workloadsLoading bool
}

func (r *Reconciler) observe(name cache.Key, have *v1alpha1.Delivery) (o observed) {
	var members []cluster.ID
	r.State.Read(func(w *world.World) {
		var known bool
		members, o.remembered = w.MemberIDs(), w.Remembered[name]
		if o.kind, known = w.KindOfDelivery(name.Name); !known {
			o.visibility = r.visibilityOfUnknownKind(w, have)
			return
		}
		if src := w.Sources.OfDelivery(o.kind, name.Namespace, name.Name); src != nil && w.InForce(src.Key) {
			o.source, o.key, o.hold = src, src.Key, w.SourceHold(src)
		}
		if o.source != nil {
			o.visibility = r.State.LockedHealth().OfSource(o.kind.ID, o.source)
		} else {
			o.visibility = r.State.LockedHealth().OfMissingSource(o.kind, name.Namespace, name.Name)
		}
	})
	if o.source == nil {
		r.observeRemains(&o, name, have, members)
		return o
	}
	// If a newer version has come meanwhile, the counts may be partly of that one.
	o.Counts, o.counted = r.Progress.Counts(o.source, members)
	r.State.Read(func(w *world.World) {
		if o.counted = o.counted && w.Sources.ByKey[o.key] == o.source; o.RemovalHeld > 0 {
			o.waysOut = copies.WaysOutOfRemovalHeld(w, o.key)
		}
	})
	return o
}

// visibilityOfUnknownKind keeps the Deliveries of a kind that is unknown only because its API group does not answer.
func (r *Reconciler) visibilityOfUnknownKind(w *world.World, d *v1alpha1.Delivery) health.Status {
	var group string
	if d != nil && len(d.OwnerReferences) > 0 {
		group = schema.FromAPIVersionAndKind(d.OwnerReferences[0].APIVersion, "").Group
	}
	return r.State.LockedHealth().Of(func(watched health.Watched) bool {
		_, known := w.Kinds[watched.Resource]
		return watched.Cluster.IsHub() && !known && (isOwnerless(d) || (group != "" && strings.HasSuffix(string(watched.Resource), "."+group)))
	})
}
