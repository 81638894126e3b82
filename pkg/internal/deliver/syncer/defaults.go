package syncer

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/metrics"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// acceptDefaults says whether the server's reply differs from what was sent only by fields that the server has added.
// If so, it records that copies like the reply count as current from now on.
func (w copyWriter) acceptDefaults(step copies.Step, reply kinds.Object) bool {
	content, _ := w.copies.Kind.Read(reply)
	if step.Share == nil || !step.Want.Content.Within(content) {
		return false
	}
	w.cluster.AcceptDefaults(step, w.key.Kind.Sum(content))
	return true
}

// learnSetByServer handles a reply whose metadata is not what was sent. The server may only have set some annotations
// to values of its own, as it does with a DaemonSet's count of changes. No write can change those annotations, so their
// keys are recorded on the copy, where later leaders and the commands find them. The next write drops that record, and
// so tests the server again.
func (w copyWriter) learnSetByServer(ctx context.Context, step copies.Step, reply kinds.Object, have *world.Object) error {
	keys := copies.AnnotationsSetByServer(have, step.Want)
	if len(keys) == 0 {
		return errAltered
	}
	marked := reply.DeepCopyObject().(kinds.Object)
	annotations := marked.GetAnnotations()
	object.SetList(annotations, v1alpha1.AnnotationSetByServer, keys)
	marked.SetAnnotations(annotations)
	stored, err := w.copies.API.PatchAnyVersion(ctx, reply, marked)
	metrics.CountWrite(w.cluster.ID(), "patch", err)
	if err != nil {
		return err
	}
	patched := w.copies.Put(stored, have)
	if !copies.HasMetadataOf(patched, step.Want) {
		return errAltered
	}
	return nil
}

// differsByDefaultsOnly is for a copy that differs from its source although the source has not changed. Either somebody
// has edited the copy, or the server has filled in defaults. The controller forgets the defaults when it restarts, so
// it finds out with a dry run.
func (w copyWriter) differsByDefaultsOnly(ctx context.Context, step copies.Step, update kinds.Object) bool {
	canHaveDefaults := !w.key.Kind.HasKeys() && step.Share != nil
	if !canHaveDefaults || w.newVersion || !copies.HasMetadataOf(step.Have, step.Want) {
		return false
	}
	reply, err := w.copies.API.DryRunUpdate(ctx, update)
	updateChangesNothing := err == nil && world.ReadObject(w.copies.Kind, reply).Sum == step.Have.Sum
	if !updateChangesNothing {
		return false
	}
	return w.acceptDefaults(step, reply)
}

// learnFilled is for a custom resource that another controller keeps changing. If that controller only adds fields
// which the source leaves out, learnFilled records on the copy that those fields are not ours, and returns true.
func (w copyWriter) learnFilled(ctx context.Context, step copies.Step) bool {
	if step.Action != decide.Update || !w.key.Kind.Custom() {
		return false
	}
	obj, err := w.copies.API.Get(ctx, w.key.Namespace, w.key.Name)
	if err != nil || obj.GetUID() != step.Have.UID {
		return false
	}
	content, shared := w.copies.Kind.Read(obj)
	added := step.Want.Content.Additions(content)
	if len(added) == 0 {
		return false
	}
	stored, err := w.copies.API.Patch(ctx, obj, func(obj kinds.Object) {
		annotations := obj.GetAnnotations()
		annotations[v1alpha1.AnnotationFilledIn] = kinds.RecordFilled(append(shared.Filled, added...))
		obj.SetAnnotations(annotations)
	})
	if apierrors.IsConflict(err) {
		metrics.CountWrite(w.cluster.ID(), "patch", err)
		return true // The other controller has just written again. Another try costs only a read.
	}
	if w.checkReply(ctx, step, "patch", stored, err) != nil {
		return false
	}
	w.fights.settle(w.key)
	return true
}
