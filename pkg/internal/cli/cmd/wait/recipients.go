package wait

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/decide/provision"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
)

// checkRecipients asks the planner for recipients that the Delivery does not know of, because they were created or lost
// their copy while the controller was down. It is skipped for a user who lacks the rights to read them.
func (w *waiter) checkRecipients(ctx context.Context, report *Report) error {
	if w.deliveryOnly || !w.Hub.HasPublishedSettings() {
		return nil
	}
	s, err := w.read(ctx)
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
	// A member's copies are not looked at, so the Delivery must at least count them.
	if missed, wanted := w.missed(s); len(missed) > 0 || wanted > report.Wanted {
		const few = 10
		report.Delivered, report.stuck = false, false
		report.Pending = missed[:min(len(missed), few)]
		report.Wanted, report.Current = wanted, min(report.Current, max(wanted-len(missed), 0))
		report.Message = "The Delivery does not count every recipient yet; if that lasts, see that the controller runs"
	}
	return nil
}

func (w *waiter) read(ctx context.Context) (*snapshot.Snapshot, error) {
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
	for _, share := range s.World.Sources.ByKey[w.Key].Shares {
		q.Name = share.Name
		if err := s.ReadObjects(ctx, q); err != nil {
			return nil, err
		}
	}
	return s, nil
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

// missedMembers uses only what the hub records about members, so that waiting needs no credentials for them.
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
