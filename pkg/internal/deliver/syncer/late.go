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

// lateStamps has the copies whose content was slow to be stored. A stamp is taken before the write is sent, so a pod
// that was created well after it may still have got the value from before. Such a copy is stamped again, and does not
// count as current until then.
type lateStamps struct{ keys sync.Map }

// note judges a write that has just ended, however it did: one that seems to have failed may have been stored.
func (l *lateStamps) note(step copies.Step, took, margin time.Duration, err error) {
	// The rest of the margin is for the kubelet and the clocks.
	if step.ChangesContent() && step.Key.Kind.HasKeys() && took > margin*3/5 {
		l.keys.Store(step.Key, nil)
	} else if err == nil && (step.ChangesContent() || step.Action.Removes()) {
		l.keys.Delete(step.Key)
	}
}

// isLate says whether a copy needs nothing but a new stamp: its write was slow, or somebody else has made it.
func (l *lateStamps) isLate(step copies.Step) bool {
	if step.Action != decide.None || step.Want == nil || step.Have == nil {
		return false
	}
	_, slow := l.keys.Load(step.Key)
	return slow || step.Have.Unstamped
}

// owes is isLate for a namespace that may be written now.
func (l *lateStamps) owes(ns *state.NamespacePlan, step copies.Step) bool {
	if ns.Type == audience.Ignored {
		l.keys.Delete(step.Key)
	}
	return l.isLate(step) && ns.Open && !ns.Hold.IsSet()
}

func (w copyWriter) stampAgain(ctx context.Context, step copies.Step) outcome {
	err := w.patchMetadata(ctx, step.Have, func(meta object.Metadata) { step.Have.StampAgain(meta.Annotations, time.Now()) })
	if err != nil {
		failed := w.failed("could not be stamped with the time of its change: " + text.Line(kube.Cause(err), 300))
		failed.action, failed.revision = decide.Update, copies.Revision{}
		return failed
	}
	w.late.keys.Delete(w.key)
	return outcome{}
}
