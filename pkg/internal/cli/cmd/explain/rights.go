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

// explainWithFewerRights is for a user who was refused a read. It goes by the Deliveries, as the role allotment-viewer
// allows, or else by the target's own namespace.
func (w *explainer) explainWithFewerRights(ctx context.Context, target string, refusal error) (Explanation, error) {
	w.Snapshot = snapshot.New(w.hub)
	loss, err := "Sources and copies were not read, so this goes by the controller's last report", w.readDeliveries(ctx, target)
	if err == nil {
		w.explainByDelivery()
	} else if apierrors.IsForbidden(err) {
		loss, refusal, err = "The rules that decide were not read", err, w.explainByNamespace(ctx, target)
	}
	if apierrors.IsForbidden(err) {
		return Explanation{}, refusal
	}
	says := text.Advice{Cause: snapshot.MissingRight(refusal, loss)}
	if w.delivery == nil && w.tenant == nil {
		says.Remedy = "ask for the ClusterRole allotment-viewer, which reads no Secret"
	}
	w.add(Check{Rule: ruleRights, Result: Unknown, Object: w.Source}, says)
	return w.Explanation, err
}

// readDeliveries puts in the place of each source one that has the audience which its Delivery gives.
func (w *explainer) readDeliveries(ctx context.Context, target string) error {
	suppliers, err := w.readTarget(ctx, target)
	if err != nil {
		return err
	}
	asked := source.DeliveryName(w.kind.GVK.Kind, w.key.Name)
	for namespace := range suppliers {
		_, err := w.hub.Deliveries.Each(ctx, namespace, "", func(d *v1alpha1.Delivery) {
			name, ofKind := strings.CutPrefix(d.Name, strings.ToLower(w.kind.GVK.Kind)+".")
			isAsked := d.Namespace == w.key.Namespace && d.Name == asked
			if isAsked {
				name, w.delivery = w.key.Name, d
			}
			if !ofKind || d.Status.Audience == nil {
				return
			}
			obj := source.FromDelivery(w.World.Rules, w.kind, name, d)
			w.World.Sources.SetSource(source.Read(w.World.Rules, w.kind, obj))
			if isAsked {
				w.object = &metav1.PartialObjectMetadata{ObjectMeta: metav1.ObjectMeta{Annotations: obj.GetAnnotations()}}
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (w *explainer) explainByDelivery() {
	check, src := Check{Rule: ruleSource, Result: No, Object: w.Source}, w.World.Sources.ByKey[w.key]
	if w.delivery == nil {
		w.Result = No
		w.add(check, text.Cause("%s has no Delivery, so it does not exist or is not shared", w.Source).WithRemedy("check the name, and that the controller runs"))
		return
	}
	ready := condition.Ready(w.delivery.Status.Conditions)
	switch {
	case ready.Reason == v1alpha1.ReasonInvalidSource, ready.Reason == v1alpha1.ReasonRemovalHeld && src == nil:
		check.Result, w.Result = Held, Held
		w.add(check, ready.Advice())
		return
	case src == nil || src.Invalid != "":
		check.Result, w.Result = Unknown, Unknown
		w.add(check, text.Cause("The Delivery of %s does not give its audience", w.Source))
		return
	}
	check.Result = Yes
	w.add(check, text.Cause("%s has the role %q", w.Source, src.Role))
	if home := audience.TargetOf(w.World, w.World.Hub, w.Namespace); w.checkTarget(home) {
		w.checkShares(home, src)
		w.checkReportedCopies(home)
	}
	w.Result = w.verdict()
}

func (w *explainer) checkReportedCopies(home audience.Target) {
	clusters, _ := w.World.MembersOf(home.Chain)
	if !home.Excludes(w.World.Sources.ByKey[w.key]) {
		clusters = cluster.WithHub(clusters)
	}
	for _, step := range w.StepsIn(w.HubView(), home.Anywhere()) {
		check := Check{Rule: ruleCopy, Result: No, Object: w.Label(step.Key)}
		if slices.Contains(step.Shadowed, w.key) {
			w.addShadowed(check, step)
		} else if step.Source == w.key && step.Share != nil {
			for _, id := range clusters {
				check.Share, check.Cluster = step.Share.Suffix, id
				w.checkReportedCopy(check)
			}
		}
	}
}

func (w *explainer) checkReportedCopy(check Check) {
	status, ready := w.delivery.Status, condition.Ready(w.delivery.Status.Conditions)
	here := func(t v1alpha1.DeliveryTarget) bool {
		return cluster.Member(t.Member) == check.Cluster && t.Namespace == w.Namespace
	}
	// A Tenant that the controller has not reported on is not in the Delivery's counts either.
	counted := w.tenant == nil || (w.tenant.Status.ObservedGeneration == w.tenant.Generation && w.tenant.Status.Namespace != "")
	switch failing := slices.IndexFunc(status.Failing, here); {
	case failing >= 0:
		w.add(check, text.Cause("%s", status.Failing[failing].Message))
	case !counted:
		check.Result = Pending
		w.add(check, text.Cause("The controller has not reported on %s yet", w.Target).WithRemedy(askAgain))
	case ready.Reason != v1alpha1.ReasonUnobserved && status.Wanted > 0 && status.Current == status.Wanted:
		check.Result = Yes
		w.add(check, text.Cause("%s is current, as all copies are by the Delivery", check.Object))
	case slices.ContainsFunc(status.Pending, here):
		check.Result = Pending
		w.add(check, ready.Advice().WithPrefix("%s is behind: ", check.Object))
	default:
		check.Result = Unknown
		w.add(check, ready.Advice().WithPrefix("%s is not known to be current: ", check.Object))
	}
}

// explainByNamespace can only say whether a copy is there.
func (w *explainer) explainByNamespace(ctx context.Context, target string) (err error) {
	name := strings.TrimSpace(target[strings.LastIndex(target, "/")+1:])
	var items []metav1.PartialObjectMetadata
	for _, w.Namespace = range []string{w.World.Rules.NamespacePrefix + name, name} {
		if items, err = w.hub.ListMetadataIn(ctx, w.kind.Resource(), w.Namespace, metav1.ListOptions{LabelSelector: v1alpha1.LabelCopy}); err == nil {
			break
		}
	}
	w.Target, w.Result = "Namespace "+w.Namespace, Unknown
	for i := range items {
		if have := world.ReadMetadata(w.kind, &items[i]); have.IsCopy("") && have.Source(w.kind.ID) == w.key {
			copied := w.kind.GVK.Kind + " " + w.Namespace + "/" + items[i].Name
			w.add(Check{Rule: ruleCopy, Result: Yes, Object: copied}, text.Cause("%s is a copy of it, and may be current or not", copied))
		}
	}
	if len(w.Checks) == 0 {
		w.add(Check{Rule: ruleCopy, Result: No, Object: w.Target}, text.Cause("%s has no copy of it", w.Target))
	}
	return err
}
