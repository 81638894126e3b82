package syncer

import (
	"context"
	"regexp"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/metrics"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// apply sends the requests of one step. justRead says that step.Have comes from a read and not from the cache.
func (w copyWriter) apply(ctx context.Context, step copies.Step, justRead bool) error {
	if step.OpensAccess() {
		if err := w.cluster.ConfirmQuota(ctx, w.key.Namespace); err != nil {
			return err
		}
	}
	if step.KeepsValues {
		obj, err := w.copies.API.Get(ctx, w.key.Namespace, w.key.Name)
		if err != nil {
			return err
		}
		// If the object has changed since it was judged, the write's precondition fails.
		content, _ := w.copies.Kind.Read(obj)
		step = step.WithValuesOf(content)
	}
	if step.Action.Stores() && step.Share != nil {
		step.FollowsAnother = w.copies.JustRemoved(w.key) || w.wasInConflict()
		// A history that cannot be written must not stop a delivery. The Delivery's reconciler tries again, and reports.
		_ = w.history.RememberNames(ctx, step.Share.Source, w.key.Name)
	}
	return w.tracked(step, func() error { return w.send(ctx, step, justRead) })
}

// tracked makes a write, and reports it to the audit log, the cache and lateStamps.
func (w copyWriter) tracked(step copies.Step, write func() error) error {
	w.audit.Writing(step)
	defer w.copies.Writing(step)()
	began := time.Now()
	err := write()
	w.late.note(step, time.Since(began), w.cluster.Rules().Margin(), err)
	return err
}

func (w copyWriter) send(ctx context.Context, step copies.Step, justRead bool) error {
	switch step.Action {
	case decide.Delete:
		return w.revoke(ctx, step.Have, justRead)
	case decide.Release:
		return w.patchMetadata(ctx, step.Have, func(meta object.Metadata) { copies.Unmark(w.cluster.Rules(), meta) })
	case decide.Protect:
		return w.patchMetadata(ctx, step.Have, copies.MarkProtected)
	case decide.Update:
		return w.update(ctx, step)
	case decide.Replace:
		// The old copy is deleted only if a dry run shows that the server would accept the new copy.
		_, err := w.copies.API.DryRunCreate(ctx, step.Build(w.copies.Kind, time.Now()))
		wouldBeAccepted := err == nil || apierrors.IsAlreadyExists(err) || fitsOnceDeleted(err)
		if !wouldBeAccepted {
			return err
		}
		if _, err := w.delete(ctx, step.Have, step.Have.Version); err != nil {
			return err
		}
		fallthrough
	default:
		stored, err := w.copies.API.Create(ctx, step.Build(w.copies.Kind, time.Now()))
		return w.checkReply(ctx, step, "create", stored, err)
	}
}

func (w copyWriter) update(ctx context.Context, step copies.Step) error {
	obj := step.Build(w.copies.Kind, time.Now())
	if w.differsByDefaultsOnly(ctx, step, obj) {
		return nil
	}
	// Tracking managed fields is a fifth of what an update costs the server, so we clear them where we can. They are
	// kept for Secrets and ConfigMaps, which pods read, because they are the only record of an edit that was made while
	// no controller ran.
	if !step.Have.OtherManagers && !w.key.Kind.HasKeys() {
		obj.SetManagedFields([]metav1.ManagedFieldsEntry{{}})
	}
	stored, err := w.copies.API.Update(ctx, obj)
	return w.checkReply(ctx, step, "update", stored, err)
}

// patchAfterLostRaces is for a copy that others edit so often that every update has met a conflict, which could keep a
// leaked value in place. If one more read shows that the copy is still ours, it is patched with only its UID as a
// precondition.
func (w copyWriter) patchAfterLostRaces(ctx context.Context, lost copies.Step, conflict error) (copies.Step, error) {
	obj, err := w.copies.API.Get(ctx, w.key.Namespace, w.key.Name)
	if err != nil {
		return lost, err
	}
	step, _ := w.cluster.CopyStepAfterRead(w.key, w.copies.Put(obj, lost.Have))
	safeToPatch := step.Action == decide.Update && !step.KeepsValues && step.Have.IsCopy(w.cluster.HubID())
	if !safeToPatch {
		return lost, conflict
	}
	return step, w.tracked(step, func() error {
		stored, err := w.copies.API.PatchAnyVersion(ctx, obj, step.Build(w.copies.Kind, time.Now()))
		return w.checkReply(ctx, step, "patch", stored, err)
	})
}

// checkReply caches the reply to a write, and checks that the server has stored what was sent.
func (w copyWriter) checkReply(ctx context.Context, step copies.Step, verb string, reply kinds.Object, err error) error {
	metrics.CountWrite(w.cluster.ID(), verb, err)
	if err != nil {
		return err
	}
	o := w.copies.Put(reply, step.Have)
	if o.Sum != step.Want.Sum {
		if accepted := w.acceptDefaults(step, reply); !accepted {
			return errAltered
		}
	}
	if copies.HasMetadataOf(o, step.Want) {
		return nil
	}
	return w.learnSetByServer(ctx, step, reply, o)
}

func (w copyWriter) patchMetadata(ctx context.Context, have *world.Object, change func(object.Metadata)) error {
	stored, err := w.copies.API.PatchMetadata(ctx, have.Meta(w.key), change)
	metrics.CountWrite(w.cluster.ID(), "patch", err)
	if err == nil {
		w.copies.Put(stored, have)
	}
	return err
}

var quotaRefusal = regexp.MustCompile(`exceeded quota: \S+, requested: \S+, used: (\S+), limited: (\S+)$`)

// fitsOnceDeleted says whether a create was refused by a quota that is full, but not overdrawn, so that
// deleting the old copy makes room. The controller may not read quotas, and the server gives the
// figures only in its message. If that cannot be understood, the answer is no and the copy stays.
func fitsOnceDeleted(err error) bool {
	figures := quotaRefusal.FindStringSubmatch(kube.Cause(err))
	return apierrors.IsForbidden(err) && figures != nil && figures[1] == figures[2]
}
