package deliver

import (
	"context"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/kube"
	"github.com/allotment-dev/allotment/pkg/internal/metrics"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
)

const (
	// A slot is contested once the same object has been written this often, each time undone within fightGap.
	fightRounds = 8
	fightGap    = 2 * time.Second
)

// repairs notices another controller that undoes our writes as fast as we make them.
type repairs struct {
	lock   sync.Mutex
	recent map[place]repair
	swept  time.Time
}

type place struct {
	member string
	slot   plan.Ref
}

type repair struct {
	// wish is what was to be written: anything comparable.
	wish   any
	rounds int
	at     time.Time
}

// contested counts a write that is about to be made, and says whether to hold it back instead.
func (r *repairs) contested(member string, slot plan.Ref, wish any) bool {
	r.lock.Lock()
	defer r.lock.Unlock()
	now := time.Now()
	if now.Sub(r.swept) > fightGap {
		kept := map[place]repair{}
		for at, last := range r.recent {
			if now.Sub(last.at) < fightGap {
				kept[at] = last
			}
		}
		r.recent, r.swept = kept, now
	}
	last := r.recent[place{member, slot}]
	if last.wish != wish || now.Sub(last.at) > fightGap {
		last.rounds = 0
	}
	r.recent[place{member, slot}] = repair{wish, last.rounds + 1, now}
	return last.rounds >= fightRounds
}

// learnFilled ends a fight over a custom resource in which the other side only adds
// fields that the source leaves out: it records them on the copy as not ours.
func (s slotWriter) learnFilled(ctx context.Context, step plan.Step) bool {
	if step.Action != plan.Update || !s.slot.Kind.Custom() {
		return false
	}
	obj, err := s.copies.Get(ctx, s.slot.Namespace, s.slot.Name)
	if err != nil || obj.GetUID() != step.Have.UID {
		return false
	}
	content, shared := s.copies.Read(obj)
	added := step.Want.Content.Additions(content)
	if len(added) == 0 {
		return false
	}
	patch := kube.PatchFor(obj.GetUID(), obj.GetResourceVersion())
	patch.Metadata.Annotations = kube.SetOrRemove(v1alpha1.AnnotationFilledIn, kinds.RecordFilled(append(shared.Filled, added...)))
	stored, err := s.copies.Patch(ctx, s.slot.Namespace, s.slot.Name, patch)
	metrics.CountWrite(s.member, "patch", err)
	if err != nil {
		// Another turn, at no cost but a read, if the other side has just written again.
		return apierrors.IsConflict(err)
	}
	s.fleet.repairs.settle(s.member, s.slot)
	return step.Achieved(s.copies.Wrote(stored, step.Have))
}

// settle forgets a slot's fight.
func (r *repairs) settle(member string, slot plan.Ref) {
	r.lock.Lock()
	defer r.lock.Unlock()
	delete(r.recent, place{member, slot})
}
