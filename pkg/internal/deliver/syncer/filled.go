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

// acceptDefaults says whether the server's reply differs from what it was sent only by fields that it
// has added. If so, copies like the reply count as current from now on.
func (w copyWriter) acceptDefaults(step copies.Step, reply kinds.Object) bool {
	content, _ := w.copies.Kind.Read(reply)
	if step.Share == nil || !step.Want.Content.Within(content) {
		return false
	}
	w.cluster.AcceptDefaults(step, w.key.Kind.Sum(content))
	return true
}

// learnSetByServer is for a reply whose metadata is not what was sent. If the server has only given annotations values
// of its own, as it does with a DaemonSet's count of changes, no write can alter them. They are recorded on the copy, so
// that later leaders and the commands know. The next write drops the record, and so asks the server again.
func (w copyWriter) learnSetByServer(ctx context.Context, step copies.Step, reply kinds.Object, have *world.Object) error {
	keys := copies.Overwritten(have, step.Want)
	if len(keys) == 0 {
		return errAltered
	}
	marked := reply.DeepCopyObject().(kinds.Object)
	annotations := marked.GetAnnotations()
	object.SetList(annotations, v1alpha1.AnnotationSetByServer, keys)
	marked.SetAnnotations(annotations)
	stored, err := w.copies.API.PatchAnyVersion(ctx, reply, marked)
	metrics.CountWrite(w.cluster.ID(), "patch", err)
	if err == nil && !copies.HasMetadataOf(w.copies.Put(stored, have), step.Want) {
		return errAltered
	}
	return err
}

// differsByDefaultsOnly is for a copy that differs from a source which has not changed. Either somebody
// has edited it, or the server has filled in fields, as it has to be asked again after a restart.
func (w copyWriter) differsByDefaultsOnly(ctx context.Context, step copies.Step, update kinds.Object) bool {
	if w.newVersion || w.key.Kind.HasKeys() || step.Share == nil || !copies.HasMetadataOf(step.Have, step.Want) {
		return false
	}
	reply, err := w.copies.API.DryRunUpdate(ctx, update)
	return err == nil && world.ReadObject(w.copies.Kind, reply).Sum == step.Have.Sum && w.acceptDefaults(step, reply)
}

// learnFilled ends a fight over a custom resource in which the other side only adds
// fields that the source leaves out: it records them on the copy as not ours.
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
		return true // The other side has just written again. Another turn costs only a read.
	}
	if w.stored(ctx, step, "patch", stored, err) != nil {
		return false
	}
	w.fights.settle(w.key)
	return true
}
