package rotation

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/tally"
)

// Observation is all that a source's rotation depends on, beside its record.
type Observation struct {
	Evidence
	Rules *settings.Rules
	// Source must be valid.
	Source *source.Source
	// Label is the source as `allotment promote` takes it, such as secret/db. Promoted is the annotation that the command
	// writes.
	Label, Promoted string
	// Counts describes this very version of the source, unless Uncounted is set.
	tally.Counts
	// Paused says that the source is held, or that the controller cannot see all that its copies depend on.
	Paused bool
	// LastWave is the last wave that has a recipient.
	LastWave int
}

// Outcome is the next record, and what the Delivery should say of it. Nothing in it may take effect before the record
// is stored.
type Outcome struct {
	// Record is nil if the source needs none any more.
	Record *Record
	// Condition is not set once every wave is open, or while the source's own condition says more.
	condition.Condition
	// Awaited are a few of the places that the next wave waits for, and Ignored a few that it does not wait for.
	Awaited, Ignored []v1alpha1.DeliveryTarget
	// Partial says that the record is to be stored, but that there is nothing to report until the copies have been counted.
	Partial bool
	// WavesHealthy says that the open waves are healthy, so that the next waits only for the soak or for a promotion.
	WavesHealthy bool
	// Opened is the message for a wave that has just been opened, and is otherwise empty.
	Opened string
	// OnEvidence says that the wave was opened because its workloads ran well, and not by a promotion.
	OnEvidence bool
	// RecheckAt is when to call Advance again, even if nothing else changes.
	RecheckAt time.Time
}

// Advance takes a rotation one step further. Without a promotion it opens at most one wave, because that wave must be
// observed before the next. It does not change the record that it is given.
func Advance(record Record, seen Observation, now time.Time) Outcome {
	a := advance{Observation: seen, Outcome: Outcome{Record: record.clone()}, now: now}
	src := seen.Source
	isStable := src.Matches(seen.Rules, record.Stable)
	isTrial := record.Trial != nil && src.Matches(seen.Rules, record.Trial.Content)
	switch {
	case src.Waves == nil && (isStable || record.Trial == nil):
		return Outcome{}
	case isStable:
		a.backToStable()
		return a.Outcome
	case !isTrial:
		a.beginTrial()
	case record.Trial.Order != src.Waves.Order():
		a.reorder()
	}
	a.Record.Trial.Content = src.Fingerprint()
	a.step()
	return a.Outcome
}

// advance is one call of Advance, with its input and the outcome so far.
type advance struct {
	Observation
	Outcome
	now time.Time
}

// backToStable ends any trial, because the source has the stable content.
func (a *advance) backToStable() {
	r := a.Record
	if r.Trial != nil {
		a.Opened = "All waves have been opened, since the source has the stable content again"
		r.Trial = nil
		r.newRevision(a.Source.Version, a.now)
	}
	// The shapes follow the source, so that a key which has been taken away cannot come back from the record.
	r.Stable = a.Source.Fingerprint()
	r.StaticRole = a.Source.StaticRole
}

// beginTrial puts new content on trial. If that replaces another trial, we keep what is known of the workloads, but not
// their failures, which were about the other content.
func (a *advance) beginTrial() {
	r, t := a.Record, &Trial{Order: a.Source.Waves.Order()}
	if before := r.Trial; before != nil && before.Order == t.Order {
		t.WavesWithWorkloads, t.LastWave = before.WavesWithWorkloads, before.LastWave
	}
	if r.Stable.Digest != "" && r.Content == nil {
		t.Blocked = fmt.Sprintf("the stable content has more than %d KiB, and is too large to be kept", maxContent>>10)
	}
	if r.Trial != nil {
		t.Replaces = r.Trial.Replaces
		t.Excused = slices.DeleteFunc(r.Trial.Excused, func(id WorkloadID) bool { return slices.Contains(r.Trial.Overridden, id) })
	}
	r.Trial = t
	r.newRevision(a.Source.Version, a.now)
}

// reorder starts again from the first wave, because the annotation waves was edited. The failures stay, and a promotion
// for the old order does not count.
func (a *advance) reorder() {
	r, t := a.Record, a.Record.Trial
	t.Order = a.Source.Waves.Order()
	t.Open, t.LastWave = 0, 0
	t.resetSoak()
	// If the old waves had workloads, the new first wave must prove the content too. Otherwise a mistyped selector would
	// make an empty wave, which passes without any proof.
	if len(t.WavesWithWorkloads) > 0 {
		t.WavesWithWorkloads = []int{1}
	}
	r.Revision = a.Source.Version
	r.Unproven = nil
}

func (a *advance) step() {
	r, t, waves := a.Record, a.Record.Trial, a.Source.Waves
	t.LastWave = max(t.LastWave, a.LastWave)
	t.Replaces = t.Replaces || r.Stable.Digest != "" || a.Waiting > 0
	if staticRoleRotated(r.StaticRole, a.Source.StaticRole) {
		a.finish("All waves have been opened, since Vault has rotated the static role, which ends the stable password")
		return
	}
	halted := t.Blocked != "" || len(t.Failures) > 0
	if t.Open == 0 && waves != nil && !halted {
		t.OpenUpTo(1, a.Workloads, a.now)
	}
	f := t.Assess(a.Evidence, a.now)
	a.Ignored = firstFew(f.Ignored)
	a.RecheckAt = f.RecheckAt
	isFirstDelivery := !t.Replaces && len(t.Failures) == 0 && a.Wanted > 0
	switch upTo := promotedUpTo(a.Promoted, r.Revision); {
	case a.Paused:
		t.resetSoak()
	case a.Uncounted:
		a.Partial = true
	case upTo > t.Open:
		a.promote(upTo, f)
	case isFirstDelivery && a.allCopiesCanBeWritten():
		a.firstDelivery()
	default:
		a.decide(f)
	}
}

// staticRoleRotated compares two values of the annotation that a Secret from a static role in Vault has. Vault keeps
// one password for a role, so once it has rotated the role, the stable password no longer works.
func staticRoleRotated(stable, present string) bool {
	role, _, _ := strings.Cut(stable, " ")
	return stable != "" && stable != present && strings.HasPrefix(present, role+" ")
}

func (a *advance) allCopiesCanBeWritten() bool {
	return a.Held+a.Failed+a.RemovalHeld+a.Shadowed == 0
}

// firstDelivery is for content that replaces no earlier content. It is stable as soon as every recipient has it.
func (a *advance) firstDelivery() {
	if a.Pending+a.Unknown == 0 {
		a.finish("")
		return
	}
	a.Record.Trial.resetSoak()
	a.Condition = condition.New(v1alpha1.ReasonInProgress, "Copies are being written")
}

// decide opens the next wave, or says why it stays shut. The first case that applies wins.
func (a *advance) decide(f Assessment) {
	t, waves := a.Record.Trial, a.Source.Waves
	where := fmt.Sprintf("Wave %d of %d", t.Open, waves.Total())
	promote := fmt.Sprintf("`allotment promote %s --wave %d`", a.Label, t.Open+1)
	audienceInDoubt := a.Wanted == 0 || a.RemovalHeld > 0
	if audienceInDoubt {
		t.resetSoak()
	}
	switch {
	case len(f.Failed) > 0:
		a.halt(f, promote)
	case t.Blocked != "":
		a.Condition = condition.New(v1alpha1.ReasonHalted, "No further wave opens, because %s", t.Blocked).WithRemedy("see that the present value is good, and go on with %s", promote)
	case waves == nil:
		a.Condition = condition.New(v1alpha1.ReasonAwaitingPromotion, "The annotation %s has gone during a rotation, so the new value goes no further", v1alpha1.AnnotationWaves).
			WithRemedy("put it back, or give the value to all with %s", promote)
	case audienceInDoubt: // The Delivery says that it has no recipient, or that removals are held.
	case len(f.Awaited) > 0:
		a.Awaited = firstFew(f.Awaited)
		a.Condition = condition.New(v1alpha1.ReasonInProgress, "%s is under way. %s", where, DescribeFirst(f.Awaited))
	case a.WhyIncomplete != "":
		a.Condition = condition.New(v1alpha1.ReasonInProgress, "%s cannot be judged: %s", where, a.WhyIncomplete)
	case len(f.Abandoned) > 0:
		a.Awaited = firstFew(f.Abandoned)
		a.Condition = condition.New(v1alpha1.ReasonAwaitingPromotion, "%s has not proved the new value. %s", where, DescribeFirst(f.Abandoned)).
			WithRemedy("have it run with the value, or open the next with %s", promote)
	case f.Unproved:
		a.Condition = condition.New(v1alpha1.ReasonAwaitingPromotion, "%s had labelled workloads, but none has proved the new value%s", where, because(f.Ignored)).
			WithRemedy("have one run with it, or open the next with %s", promote)
	case waves.Manual:
		a.WavesHealthy = true
		a.Condition = condition.New(v1alpha1.ReasonAwaitingPromotion, "%s is done%s", where, t.butUnproven()).WithRemedy("open the next with %s", promote)
	case !f.Soaked:
		end := t.WellSince.Add(waves.Soak).UTC().Format(time.RFC3339)
		a.WavesHealthy = true
		a.Condition = condition.New(v1alpha1.ReasonInProgress, "%s is done%s, and soaks until %s", where, t.butUnproven(), end)
	default:
		a.OnEvidence = true
		a.open(t.Open+1, len(t.ProvedBy) == 0, "")
	}
}

func because(ignored []v1alpha1.DeliveryTarget) string {
	if len(ignored) == 0 {
		return ", and none is in it now"
	}
	return ". " + DescribeFirst(ignored)
}

func (a *advance) halt(f Assessment, promote string) {
	what, remedy := fmt.Sprintf("Wave %d of %d has failed, so the later ones keep the old value", a.Record.Trial.Open, a.Source.Waves.Total()), "see to that cause"
	if t := a.Record.Trial; t.Open == 0 && t.Blocked != "" {
		what = "No wave opens, because " + t.Blocked
	} else if t.Open == 0 {
		what = "The new value failed before the waves were edited, so it goes no further"
	}
	if f.ValueAtFault {
		remedy = "revert the source"
	}
	a.Awaited = firstFew(f.Failed)
	a.Condition = condition.New(v1alpha1.ReasonHalted, "%s. %s", what, DescribeFirst(f.Failed)).WithRemedy("%s, or go on regardless with %s", remedy, promote)
}

// promote overrides the failures so far. The workloads that had them do not halt the later waves again.
func (a *advance) promote(upTo int, f Assessment) {
	t := a.Record.Trial
	for _, failure := range t.Failures {
		t.Excused = append(t.Excused, failure.WorkloadID)
		t.Overridden = append(t.Overridden, failure.WorkloadID)
	}
	unproven := t.Open > 0 && len(t.ProvedBy) == 0 && len(f.Failed)+len(f.Awaited) == 0
	t.Failures, t.Trying, t.Blocked = nil, nil, ""
	a.open(upTo, unproven, " by promotion")
}

const whyUnproven = "no workload in it has run with the new value"

func (t *Trial) butUnproven() string {
	if len(t.ProvedBy) > 0 {
		return ""
	}
	return ", but proved nothing (" + whyUnproven + ")"
}

// open opens all waves up to one. unproven says that no workload has run well in the wave before, and how ends the
// message.
func (a *advance) open(wave int, unproven bool, how string) {
	r, t, total := a.Record, a.Record.Trial, a.Source.Waves.Total()
	// If the waves after this one have had no recipient, they open with it. The first wave is an exception, because it
	// must still prove the content.
	if wave > 1 && wave >= t.LastWave && t.LastWave > 0 {
		wave = total
	}
	wave = min(wave, total)
	opened := fmt.Sprintf("Wave %d of %d has been opened%s", wave, total, how)
	if unproven {
		r.Unproven = append(r.Unproven, int32(t.Open)) //nolint:gosec // There are at most 33.
		opened += fmt.Sprintf(". Wave %d proved nothing: %s", t.Open, whyUnproven)
	}
	if wave == total {
		a.finish(opened)
		return
	}
	t.OpenUpTo(wave, a.Workloads, a.now)
	a.Opened = opened
	a.Condition = condition.New(v1alpha1.ReasonInProgress, "Wave %d of %d is under way", wave, total)
}

// finish makes the content on trial the stable one.
func (a *advance) finish(opened string) {
	a.Record.makeStable(a.Source)
	a.Opened = opened
	a.Ignored = nil
	a.RecheckAt = time.Time{}
}
