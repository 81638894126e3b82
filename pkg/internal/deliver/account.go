package deliver

import (
	"context"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/kube"
	"github.com/allotment-dev/allotment/pkg/internal/metrics"
	"github.com/allotment-dev/allotment/pkg/internal/observe"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
	"github.com/allotment-dev/allotment/pkg/internal/text"
)

// writeAccount brings a ServiceAccount's imagePullSecrets in line with the copies beside it.
func (d *Deliverer) writeAccount(ctx context.Context, site *observe.Site, slot plan.Ref) outcome {
	var step plan.PullStep
	d.view.Read(func(w *plan.World) {
		for _, s := range w.PullSteps(w.Target(site.Cluster, slot.Namespace)) {
			if s.Name == slot.Name && w.Cluster(d.member) == site.Cluster {
				step = s
			}
		}
	})
	if step.Have == nil {
		return outcome{}
	}
	patch := kube.PatchFor(step.Have.UID, step.Have.Version)
	patch.Metadata.Annotations = kube.SetOrRemove(v1alpha1.AnnotationAddedPullSecrets, strings.Join(step.Added, ","))
	patch.ImagePullSecrets = make([]corev1.LocalObjectReference, len(step.PullSecrets))
	for i, name := range step.PullSecrets {
		patch.ImagePullSecrets[i].Name = name
	}
	cause := "it is changed back by something else whenever it is written; stop that"
	contested := d.fleet.repairs.contested(d.member, slot, pullWish(strings.Join(step.PullSecrets, ",")))
	if !contested {
		stored, err := site.Client.Accounts.Patch(ctx, slot.Namespace, slot.Name, patch)
		metrics.CountWrite(d.member, "patch", err)
		if lostRace(err, plan.Update) {
			err = site.RereadAccount(ctx, slot.Namespace, slot.Name, step.Have.Version)
		} else if err == nil {
			site.WroteAccount(stored)
		}
		if err == nil {
			return outcome{}
		}
		cause = text.Line(kube.Cause(err), 300)
	}
	return outcome{action: plan.Update, altered: contested, problem: plan.Problem{
		Reason: v1alpha1.ReasonCopyFailed, Message: fmt.Sprintf("imagePullSecrets of ServiceAccount %q could not be written: %s", slot.Name, cause),
	}}
}

// pullWish tells one wanted list of imagePullSecrets from another.
type pullWish string
