package syncer

import (
	"context"
	"sync"
	"time"

	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
)

// lateStamps has the copies whose content was slow to be stored. A copy's stamp says when its content changed, and is
// taken before the write is sent. After a slow write, a pod that was created well after the stamp may still have got
// the old value. Such a copy is stamped again, and does not count as current until then.
type lateStamps struct{ keys sync.Map }

// note records whether a write was slow. A write that has failed counts too, because the server may have stored it.
func (l *lateStamps) note(step copies.Step, took, margin time.Duration, err error) {
	// The rest of the margin is for the kubelet and the clocks.
	slow := took > margin*3/5
	stampsCopy := step.ChangesContent() && step.Key.Kind.HasKeys()
	endsOldStamp := step.ChangesContent() || step.Action.Removes()
	if stampsCopy && slow {
		l.keys.Store(step.Key, nil)
	} else if endsOldStamp && err == nil {
		l.keys.Delete(step.Key)
	}
}

// isLate says whether a copy needs nothing but a new stamp: its write was slow, or somebody else has made it.
func (l *lateStamps) isLate(step copies.Step) bool {
	isCurrent := step.Action == decide.None && step.Want != nil && step.Have != nil
	if !isCurrent {
		return false
	}
	_, slow := l.keys.Load(step.Key)
	return slow || step.Have.Unstamped
}

// needsStampNow says whether a copy is late and its namespace may be written now. It also forgets a copy whose
// namespace the controller no longer manages.
func (l *lateStamps) needsStampNow(ns *state.NamespacePlan, step copies.Step) bool {
	if ns.Type == audience.Ignored {
		l.keys.Delete(step.Key)
	}
	return l.isLate(step) && ns.Open && !ns.Hold.IsSet()
}

func (w copyWriter) stampAgain(ctx context.Context, step copies.Step) outcome {
	err := w.patchMetadata(ctx, step.Have, func(meta object.Metadata) { step.Have.StampAgain(meta.Annotations, time.Now()) })
	if err != nil {
		failed := w.failed("could not be stamped with the time of its change: " + text.OneLine(kube.Cause(err), 300))
		failed.action, failed.revision = decide.Update, copies.Revision{}
		return failed
	}
	w.late.keys.Delete(w.key)
	return outcome{}
}
