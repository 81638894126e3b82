package explain

import (
	"context"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

const ruleRights = "rights"

// explainWithFewerRights answers a user who was refused a read. It goes by the Deliveries, which the role
// allotment-viewer may read. Failing that, it goes by the copies in the target's own namespace.
func (e *explainer) explainWithFewerRights(ctx context.Context, target string, refusal error) (Explanation, error) {
	e.Snapshot = snapshot.New(e.hub)
	consequence := "Sources and copies were not read, so this goes by the controller's last report"
	err := e.readDeliveries(ctx, target)
	if err == nil {
		e.explainByDelivery()
	} else if apierrors.IsForbidden(err) {
		consequence = "The rules that decide were not read"
		refusal = err
		err = e.explainByNamespace(ctx, target)
	}
	if apierrors.IsForbidden(err) {
		return Explanation{}, refusal
	}
	says := text.Advice{Cause: snapshot.MissingRight(refusal, consequence)}
	if e.delivery == nil && e.tenant == nil {
		says.Remedy = "ask for the ClusterRole allotment-viewer, which reads no Secret"
	}
	e.add(Check{Rule: ruleRights, Result: Unknown, Object: e.Source}, says)
	return e.Explanation, err
}

// readDeliveries rebuilds the sources from their Deliveries, which give each source's role and audience but not its
// content.
func (e *explainer) readDeliveries(ctx context.Context, target string) error {
	suppliers, err := e.readTarget(ctx, target)
	if err != nil {
		return err
	}
	asked := source.DeliveryName(e.kind.GVK.Kind, e.key.Name)
	for namespace := range suppliers {
		_, err := e.hub.Deliveries.Each(ctx, namespace, "", func(d *v1alpha1.Delivery) {
			name, ofKind := snapshot.SourceOfDelivery(e.kind, d)
			isAsked := d.Namespace == e.key.Namespace && d.Name == asked
			if isAsked {
				name = e.key.Name
				e.delivery = d
			}
			if !ofKind || d.Status.Audience == nil {
				return
			}
			if obj := e.AssumeSource(e.kind, name, d); isAsked {
				e.object = &metav1.PartialObjectMetadata{ObjectMeta: metav1.ObjectMeta{Annotations: obj.GetAnnotations()}}
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (e *explainer) explainByDelivery() {
	check, src := Check{Rule: ruleSource, Result: No, Object: e.Source}, e.World.Sources.ByKey[e.key]
	if e.delivery == nil {
		e.Result = No
		e.add(check, text.Cause("%s has no Delivery, so it does not exist or is not shared", e.Source).WithRemedy("check the name, and that the controller runs"))
		return
	}
	ready := condition.Ready(e.delivery.Status.Conditions)
	switch {
	case ready.Reason == v1alpha1.ReasonInvalidSource, ready.Reason == v1alpha1.ReasonRemovalHeld && src == nil:
		check.Result, e.Result = Held, Held
		e.add(check, ready.Advice())
		return
	case src == nil || src.Invalid != "":
		check.Result, e.Result = Unknown, Unknown
		e.add(check, text.Cause("The Delivery of %s does not give its audience", e.Source))
		return
	}
	check.Result = Yes
	e.add(check, text.Cause("%s has the role %q", e.Source, src.Role))
	if inHub := audience.TargetOf(e.World, e.World.Hub, e.Namespace); e.checkTarget(inHub) {
		e.checkShares(inHub, src)
		e.checkReportedCopies(inHub)
	}
	e.Result = e.verdict()
}

func (e *explainer) checkReportedCopies(inHub audience.Target) {
	clusters, _ := e.World.MembersOf(inHub.Chain)
	if !inHub.Excludes(e.World.Sources.ByKey[e.key]) {
		clusters = cluster.WithHub(clusters)
	}
	for _, step := range e.StepsIn(e.HubView(), inHub.InAnyCluster()) {
		check := Check{Rule: ruleCopy, Result: No, Object: e.Label(step.Key)}
		if slices.Contains(step.Shadowed, e.key) {
			e.addShadowed(check, step)
		} else if step.Source == e.key && step.Share != nil {
			for _, id := range clusters {
				check.Share, check.Cluster = step.Share.Suffix, id
				e.checkReportedCopy(check)
			}
		}
	}
}

func (e *explainer) checkReportedCopy(check Check) {
	status, ready := e.delivery.Status, condition.Ready(e.delivery.Status.Conditions)
	here := func(t v1alpha1.DeliveryTarget) bool {
		return cluster.Member(t.Member) == check.Cluster && t.Namespace == e.Namespace
	}
	// A Tenant that the controller has not reported on is not in the Delivery's counts either.
	counted := e.tenant == nil || (e.tenant.Status.ObservedGeneration == e.tenant.Generation && e.tenant.Status.Namespace != "")
	switch failing := slices.IndexFunc(status.Failing, here); {
	case failing >= 0:
		e.add(check, text.Cause("%s", status.Failing[failing].Message))
	case !counted:
		check.Result = Pending
		e.add(check, text.Cause("The controller has not reported on %s yet", e.Target).WithRemedy(askAgain))
	case ready.Reason != v1alpha1.ReasonUnobserved && status.Wanted > 0 && status.Current == status.Wanted:
		check.Result = Yes
		e.add(check, text.Cause("%s is current, as all copies are by the Delivery", check.Object))
	case slices.ContainsFunc(status.Pending, here):
		check.Result = Pending
		e.add(check, ready.Advice().WithPrefix("%s is behind: ", check.Object))
	default:
		check.Result = Unknown
		e.add(check, ready.Advice().WithPrefix("%s is not known to be current: ", check.Object))
	}
}

// explainByNamespace can only say whether a copy is there.
func (e *explainer) explainByNamespace(ctx context.Context, target string) (err error) {
	name := strings.TrimSpace(target[strings.LastIndex(target, "/")+1:])
	var items []metav1.PartialObjectMetadata
	for _, e.Namespace = range []string{e.World.Rules.NamespacePrefix + name, name} {
		if items, err = e.hub.ListMetadataIn(ctx, e.kind.Resource(), e.Namespace, metav1.ListOptions{LabelSelector: v1alpha1.LabelCopy}); err == nil {
			break
		}
	}
	e.Target, e.Result = "Namespace "+e.Namespace, Unknown
	for i := range items {
		if have := world.ReadMetadata(e.kind, &items[i]); have.IsCopy("") && have.Source(e.kind.ID) == e.key {
			copied := e.kind.GVK.Kind + " " + e.Namespace + "/" + items[i].Name
			e.add(Check{Rule: ruleCopy, Result: Yes, Object: copied}, text.Cause("%s is a copy of it, and may be current or not", copied))
		}
	}
	if len(e.Checks) == 0 {
		e.add(Check{Rule: ruleCopy, Result: No, Object: e.Target}, text.Cause("%s has no copy of it", e.Target))
	}
	return err
}
