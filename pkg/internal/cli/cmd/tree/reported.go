package tree

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/decide/tenantstatus"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

// reportedCounts counts copies from the Deliveries, for a user who may read neither copies nor sources.
type reportedCounts struct {
	*snapshot.Snapshot
	// unsettled has the sources of which some copy is not current.
	unsettled sets.Set[object.Key]
	// unclear has the namespaces with a source whose Delivery does not say who gets it.
	unclear sets.Set[string]
}

func newReportedCounts(s *snapshot.Snapshot) reportedCounts {
	r := reportedCounts{s, sets.Set[object.Key]{}, sets.Set[string]{}}
	for _, d := range s.Deliveries {
		if d.Status.Audience == nil {
			r.unclear.Insert(d.Namespace)
			continue
		}
		for _, kind := range s.World.Kinds {
			if name, ofKind := snapshot.SourceOfDelivery(kind, d); ofKind {
				key := object.KeyOf(kind.ID, s.AssumeSource(kind, name, d))
				if condition.Ready(d.Status.Conditions).Reason != v1alpha1.ReasonDelivered {
					r.unsettled.Insert(key)
				}
			}
		}
	}
	return r
}

// of returns the counts of a tenant in the hub or in a member that it selects. It returns nil unless the controller has
// reported that the tenant has all that it should.
func (r reportedCounts) of(id cluster.ID, chain tenancy.Chain) *Counts {
	unclear := r.unclear.Has(r.World.Rules.Garden) || slices.ContainsFunc(chain[1:], func(t *tenancy.Tenant) bool { return r.unclear.Has(t.NamespaceName) })
	if !r.DeliveriesRead || unclear || !tenantstatus.IsReady(chain[0].Tenant) {
		return nil
	}
	target := audience.TargetOf(r.World, r.World.Hub, chain[0].NamespaceName)
	if !id.IsHub() {
		target = target.InAnyCluster()
	}
	counts := &Counts{}
	for step := range copies.AtRest(r.World).Steps(target) {
		if r.unsettled.Has(step.Source) {
			return nil
		}
		if step.Share != nil {
			counts.Copies++
			counts.Wanted++
		}
	}
	return counts
}
