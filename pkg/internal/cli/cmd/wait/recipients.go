package wait

import (
	"context"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/decide/provision"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// few is how many targets a report names.
const few = 10

// checkRecipients asks the planner for recipients that the Delivery does not know of, because they were created or lost
// their copy while the controller was down. It is skipped for a user who lacks the rights to read them.
func (w *waiter) checkRecipients(ctx context.Context, report *Report) error {
	if w.deliveryOnly || !w.Hub.HasPublishedSettings() {
		return nil
	}
	s, err := w.read(ctx, report)
	if apierrors.IsForbidden(err) {
		report.Unchecked = snapshot.MissingRight(err, "recipients that came while the controller was down were not looked for")
		return nil
	} else if err != nil {
		return err
	}
	if src := s.World.Sources.ByKey[w.Key]; src == nil || src.Version != report.SourceVersion {
		*report = Report{Source: report.Source, Unused: report.Unused, Message: "It has changed again"}
		return nil
	}
	if stale := w.staleCopies(s); len(stale) > 0 {
		report.Delivered, report.stuck = false, false
		report.Pending, report.Current = stale[:min(len(stale), few)], max(report.Wanted-len(stale), 0)
		report.Message = "A Tenant has changed since the Delivery's report; if that lasts, see that the controller runs"
		return nil
	}
	// A member's copies may not have been looked at, so the Delivery must at least count them.
	if missed, wanted := w.missed(s); len(missed) > 0 || wanted > report.Wanted {
		report.Delivered, report.stuck = false, false
		report.Pending = missed[:min(len(missed), few)]
		report.Wanted, report.Current = wanted, min(report.Current, max(wanted-len(missed), 0))
		report.Message = "The Delivery does not count every recipient yet; if that lasts, see that the controller runs"
	}
	return nil
}

func (w *waiter) read(ctx context.Context, report *Report) (*snapshot.Snapshot, error) {
	s, q := snapshot.New(w.Hub), snapshot.ObjectQuery{Kinds: []kinds.Kind{w.Kind}, Cached: true}
	if err := s.ReadMembers(ctx); err != nil {
		return nil, err
	}
	if err := s.ReadTree(ctx); err != nil {
		return nil, err
	}
	if err := s.ReadSources(ctx, q.Kinds, w.Key.Namespace); err != nil || s.World.Sources.ByKey[w.Key] == nil {
		return s, err
	}
	if q.Content = w.variesByTenant(s); q.Content && len(s.World.Members) > 0 {
		// A member that the user cannot reach may well be within the controller's reach, so its status counts.
		defer noteUnreadMembers(s, report)
		s.Connect(ctx, s.World.MemberIDs())
		if err := s.ReadNamespaces(ctx); err != nil {
			return nil, err
		}
	}
	for _, share := range s.World.Sources.ByKey[w.Key].Shares {
		q.Name = share.Name
		if err := s.ReadObjects(ctx, q); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// noteUnreadMembers says in the report that some members' copies were not compared, and puts the members back as their status
// describes them.
func noteUnreadMembers(s *snapshot.Snapshot, report *Report) {
	if unread := s.UnreadMembers(); len(unread) > 0 {
		report.Unchecked = "a change to a Tenant may not have reached every member yet: " + text.JoinFew(unread, ". ")
	}
	for _, m := range s.World.MemberClusters() {
		s.World.Members[m.Name] = world.NewMember(m)
	}
}

// variesByTenant says whether the source is a Secret or ConfigMap with tokens. A new epoch or label then changes a copy without
// a new version of the source, so the Delivery cannot show whether the controller has seen that.
func (w *waiter) variesByTenant(s *snapshot.Snapshot) bool {
	return w.Kind.ID.HasKeys() && slices.ContainsFunc(s.World.Sources.ByKey[w.Key].Shares, func(share *source.Share) bool { return share.Substitution != nil })
}

// staleCopies returns the targets whose copy does not have what its tokens stand for now, in the clusters that could be read.
func (w *waiter) staleCopies(s *snapshot.Snapshot) (stale []v1alpha1.DeliveryTarget) {
	if !w.variesByTenant(s) {
		return nil
	}
	for _, view := range s.Clusters {
		for _, name := range sets.List(audience.Targets(s.World, view.ClusterContents)) {
			for _, step := range s.StepsIn(view, audience.TargetOf(s.World, view.ClusterContents, name)) {
				isCopy := step.Source == w.Key && step.Want != nil && step.Have.IsCopy(view.HubID)
				if isCopy && !copies.HasPresentContent(s.World, view.ClusterContents, step.Key, step.Have) {
					stale = append(stale, v1alpha1.DeliveryTarget{Member: view.ID.MemberName(), Namespace: name, Message: "has other content than its tenant should get"})
				}
			}
		}
	}
	return stale
}

// missed returns the targets that certainly lack the source, or still have a revoked copy. wanted is how many copies
// the Delivery must count at least.
func (w *waiter) missed(s *snapshot.Snapshot) (missed []v1alpha1.DeliveryTarget, wanted int) {
	for _, name := range sets.List(audience.Targets(s.World, s.World.Hub)) {
		target := audience.TargetOf(s.World, s.World.Hub, name)
		for _, step := range s.StepsIn(s.HubView(), target.InAnyCluster()) {
			if step.Source != w.Key {
				continue
			}
			// The Delivery does not count a copy that the controller has not seen, as when a team's cache is full.
			if step.Action == decide.Delete && !step.Have.Terminating {
				missed = append(missed, v1alpha1.DeliveryTarget{Namespace: name, Message: "still has a copy that is revoked"})
			}
			if step.IsWanted() && !target.Excludes(s.World.Sources.ByKey[w.Key]) {
				wanted++
				if !step.Have.IsCopy("") {
					missed = append(missed, v1alpha1.DeliveryTarget{Namespace: name, Message: "has no copy"})
				}
			}
			// A step without Want is about the copy in the hub alone. The members' copies have not been read.
			if step.Want != nil {
				selected, _ := s.World.MembersOf(target.Chain)
				missed = append(missed, missedMembers(s, target, selected)...)
				wanted += len(selected)
			}
		}
	}
	return missed, wanted
}

// missedMembers uses only what the hub records about members, so that waiting needs no way to reach them.
func missedMembers(s *snapshot.Snapshot, target audience.Target, selected []cluster.ID) (missed []v1alpha1.DeliveryTarget) {
	for _, id := range selected {
		behind := v1alpha1.DeliveryTarget{Member: id.MemberName(), Namespace: target.Name, Reason: v1alpha1.ReasonMemberNotReady, Message: s.World.MemberProblem(id).Message}
		if behind.Message == "" && !provision.MemberRecorded(target.Chain[0].Tenant, id) {
			behind.Message = "the tenant has no namespace there yet; see its status"
		}
		if behind.Message != "" {
			missed = append(missed, behind)
		}
	}
	return missed
}
