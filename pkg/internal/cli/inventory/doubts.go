package inventory

import (
	"cmp"
	"slices"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/observe/usage"
)

// Doubt says why the report may lack a finding of some concern, if it may. It is known for Overdue and Expiring.
func (r *Report) Doubt(concern Concern) string { return r.doubts[concern] }

func (r *Report) addDoubt(why string, concerns ...Concern) {
	for _, concern := range concerns {
		r.doubts[concern] = cmp.Or(r.doubts[concern], why)
	}
}

const askForViewer = "; ask for the ClusterRole allotment-viewer"

// noteDoubts says what keeps one of the report's sources from being judged.
func (b *builder) noteDoubts(s Source, k *knownSource) {
	r := b.report
	hasRecordedAge := k.delivery != nil && k.delivery.Status.ChangedAt != nil
	if !b.couldRead(s.key) && !hasRecordedAge {
		r.addDoubt("neither "+s.Label+" nor an age in its Delivery could be read"+askForViewer, Overdue, Expiring)
	}
	if s.Reason == v1alpha1.ReasonInvalidSource {
		r.addDoubt(s.Label+" is invalid, so its max-age or its end may not have been understood", Overdue, Expiring)
		if k.read != nil && len(s.Copies) > 0 {
			r.Unseen = append(r.Unseen, usage.Gap{Message: s.Label + " is invalid, so its copies cannot be compared with it"})
		}
	}
	// An end that has passed is left out, or the doubt would never end for those who may not see pods.
	endsSoon := func(c v1alpha1.EarlierContent) bool {
		left := c.ExpiresAt.Sub(r.MadeAt)
		return left > 0 && left <= source.ExpiryNotice
	}
	if (s.WorkloadsUnknown || b.hasUnseenCluster()) && slices.ContainsFunc(s.lifetime.Earlier, endsSoon) {
		r.addDoubt("an earlier value of "+s.Label+" ends soon, and not every pod that may hold it could be seen", Expiring)
	}
}

// hasUnseenCluster says whether the survey has named a cluster that is no member any more, and still has copies.
func (b *builder) hasUnseenCluster() bool {
	return slices.ContainsFunc(b.report.Unseen, func(gap usage.Gap) bool {
		return !gap.Cluster.IsHub() && b.World.Members[gap.Cluster.MemberName()] == nil
	})
}

// noteUnlistedSources is about the namespaces in which a source may have been missed altogether.
func (b *builder) noteUnlistedSources() {
	for _, kind := range b.hub.SharedKinds() {
		for _, namespace := range b.supplyingNamespaces() {
			if !b.deliveriesRead.Has(namespace) && !b.survey.HasRead(cluster.Hub, kind.ID, namespace) {
				b.report.addDoubt("neither the sources in "+namespace+" nor their Deliveries could be read"+askForViewer, Overdue, Expiring)
			}
		}
	}
}
