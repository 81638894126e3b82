package deliver

import (
	"context"
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/kube"
	"github.com/allotment-dev/allotment/pkg/internal/metrics"
	"github.com/allotment-dev/allotment/pkg/internal/observe"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
	"github.com/allotment-dev/allotment/pkg/internal/text"
)

// namespaces stands in a slot for a member's namespace itself.
const namespaces kinds.ID = "namespaces"

// ErrOutdated says that the cache was behind. It has been corrected, and the plan must be made again.
var ErrOutdated = errors.New("the cache was behind")

// Namespace carries out a Create or Update of a tenant's namespace.
func Namespace(ctx context.Context, site *observe.Site, step plan.NamespaceStep) error {
	var stored *corev1.Namespace
	var err error
	verb, known := "create", ""
	if step.Action == plan.Create {
		stored, err = site.Client.Namespaces.Create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{
			Name: step.Name, Labels: step.Want.Labels, Annotations: step.Want.Annotations, OwnerReferences: step.Owners,
		}})
	} else {
		verb, known = "patch", step.Have.Version
		patch := kube.PatchFor(step.Have.UID, known)
		patch.Metadata.Labels = kube.Changes(step.Have.Labels, step.Want.Labels)
		patch.Metadata.Annotations = kube.Changes(step.Have.Annotations, step.Want.Annotations)
		patch.Metadata.Owners = append([]metav1.OwnerReference{}, step.Owners...)
		stored, err = site.Client.Namespaces.Patch(ctx, "", step.Name, patch)
	}
	metrics.CountWrite(site.Cluster.Member, verb, err)
	switch {
	case lostRace(err, step.Action):
		return outdated(site.RereadNamespace(ctx, step.Name, known))
	case err != nil:
		return err
	}
	site.WroteNamespace(stored)
	if !step.Achieved(plan.ReadNamespace(stored)) {
		return errAltered
	}
	return nil
}

func outdated(rereading error) error {
	if rereading != nil {
		return rereading
	}
	return ErrOutdated
}

// NamespaceProblem words an error from Namespace. It is empty for one that is likely to pass.
func NamespaceProblem(name string, err error) plan.Problem {
	message := ""
	switch {
	case errors.Is(err, errAltered):
		message = err.Error()
	case apierrors.IsForbidden(err), apierrors.IsInvalid(err), apierrors.IsBadRequest(err), apierrors.IsInternalError(err):
		message = "was refused; see to the cause: " + text.Line(kube.Cause(err), 300)
	default:
		return plan.Problem{}
	}
	return plan.Problem{Reason: v1alpha1.ReasonNamespaceInvalid, Message: fmt.Sprintf("Namespace %q %s", name, message)}
}

func (d *Deliverer) writeNamespace(ctx context.Context, site *observe.Site, name string) outcome {
	var step plan.NamespaceStep
	d.view.Read(func(w *plan.World) {
		if w.Cluster(d.member) == site.Cluster {
			step = w.MemberNamespace(w.Target(site.Cluster, name))
		}
	})
	if step.Action == plan.None {
		return outcome{}
	}
	err := Namespace(ctx, site, step)
	if err == nil || errors.Is(err, ErrOutdated) {
		return outcome{}
	}
	problem := NamespaceProblem(name, err)
	if !problem.Exists() {
		problem = plan.Problem{Reason: v1alpha1.ReasonMemberNotReady, Message: fmt.Sprintf("Namespace %q could not be written: %s", name, kube.Cause(err))}
	}
	return outcome{problem: problem, action: plan.Update}
}
