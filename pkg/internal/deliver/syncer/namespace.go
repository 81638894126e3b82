package syncer

import (
	"cmp"
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/provision"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/metrics"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
)

// ErrOutdated says that the cache was behind. It has been corrected, and the plan must be made again.
var ErrOutdated = errors.New("the cache was behind")

// WriteNamespace carries out a Create or Update of a tenant's namespace in the hub.
func (s *Syncer) WriteNamespace(ctx context.Context, step provision.NamespaceStep) error {
	return s.hub.writeNamespace(ctx, s.state.Hub, step)
}

func (c *clusterSyncer) writeNamespace(ctx context.Context, cluster *state.Connection, step provision.NamespaceStep) error {
	apply := func(ns *corev1.Namespace) {
		ns.Labels, ns.Annotations, ns.OwnerReferences = step.Want.Labels, step.Want.Annotations, step.Owners
	}
	key := object.Key{Kind: kinds.Namespaces, Namespace: step.Name}
	var stored *corev1.Namespace
	var err error
	switch {
	case step.Action == decide.Create:
		ns := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: step.Name}}
		apply(ns)
		stored, err = cluster.Client.Namespaces.Create(ctx, ns)
		metrics.CountWrite(c.id, "create", err)
	case contested(&c.fights, key, step.Purpose()):
		return errContested
	default:
		stored, err = cluster.Client.Namespaces.Patch(ctx, step.Have.Object(step.Name), apply)
		metrics.CountWrite(c.id, "patch", err)
	}
	if showsStaleCache(err, step.Action) {
		_, _, err = cluster.Namespaces.Reread(ctx, cache.Key{Name: step.Name})
		return cmp.Or(err, ErrOutdated)
	}
	if err == nil {
		cluster.Namespaces.Put(stored)
		if !step.Achieved(tenancy.ReadNamespace(stored)) {
			err = errAltered
		}
	}
	// The write has failed, so having to repeat it does not mean that another controller undid it.
	if err != nil {
		c.fights.settle(key)
	}
	return err
}

// NamespaceProblem turns an error from WriteNamespace into a condition. It returns no condition for an error that is
// likely to be temporary.
func NamespaceProblem(step provision.NamespaceStep, err error) condition.Condition {
	switch name := step.Name; {
	case apierrors.IsForbidden(err) && step.ChangesOwners():
		return condition.New(v1alpha1.ReasonNamespaceInvalid, "The owner of namespace %q could not be changed: %s", name, text.OneLine(kube.Cause(err), 300)).
			WithRemedy("if the cluster has OwnerReferencesPermissionEnforcement, as OpenShift does, set the chart value rbac.deleteNamespaces=true")
	case errors.Is(err, errAltered), errors.Is(err, errContested):
		return condition.New(v1alpha1.ReasonNamespaceInvalid, "Namespace %q %s", name, err)
	case apierrors.IsForbidden(err), apierrors.IsInvalid(err), apierrors.IsBadRequest(err), apierrors.IsInternalError(err):
		return condition.New(v1alpha1.ReasonNamespaceInvalid, "Namespace %q was refused; see to the cause: %s", name, text.OneLine(kube.Cause(err), 300))
	default:
		return condition.Condition{}
	}
}

func (c *clusterSyncer) writeMemberNamespace(ctx context.Context, cluster *state.Connection, name string) outcome {
	step := cluster.MemberNamespaceStep(name)
	if step.Action == decide.None {
		return outcome{}
	}
	err := c.writeNamespace(ctx, cluster, step)
	if err == nil || errors.Is(err, ErrOutdated) {
		return outcome{}
	}
	problem := cmp.Or(NamespaceProblem(step, err), condition.New(v1alpha1.ReasonMemberNotReady, "Namespace %q could not be written: %s", name, kube.Cause(err)))
	return outcome{problem: problem, action: decide.Update, detail: err.Error()}
}
