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
	// Source is valid.
	Source *source.Source
	// Label names the source for `allotment promote`, and Promoted is the annotation that the command writes.
	Label, Promoted string
	// Counts describes this very version of the source, unless Uncounted is set.
	tally.Counts
	// Paused says that the source is held, or that the controller cannot see all that its copies depend on.
	Paused bool
	// LastWave is the last wave that has a recipient.
	LastWave int
}

// Outcome is the next record, and why the rotation stands where it does. Nothing in it counts before the record is stored.
type Outcome struct {
	// Record is nil if the source needs none any more.
	Record *Record
	// Condition is not set once every wave is open, or while the source's own condition says more.
	condition.Condition
	// Awaited are a few of the places that the next wave waits for, and Ignored a few that it does not wait for.
	Awaited, Ignored []v1alpha1.DeliveryTarget
	// Partial says that the record is to be stored, but that there is nothing to report until the copies have been counted.
	Partial bool
	// Well says that a promotion would only cut the soak short.
	Well bool
	// Opened words that a wave has just been opened, and is otherwise empty.
	Opened string
	// OnEvidence says that the pods have had a part in opening it.
	OnEvidence bool
	// Again is when the outcome may change although nothing else does.
	Again time.Time
}

// Advance takes a rotation one step further. It opens no more than one wave on evidence, because that one has yet to be
// observed. It does not change the record that it is given.
func Advance(record Record, seen Observation, now time.Time) Outcome {
	a := advance{Observation: seen, Outcome: Outcome{Record: record.clone()}, now: now}
	src := seen.Source
	isStable, isTrial := src.Matches(seen.Rules, record.Stable), record.Trial != nil && src.Matches(seen.Rules, record.Trial.Content)
	switch {
	case src.Waves == nil && (isStable || record.Trial == nil):
		return Outcome{}
	case isStable:
		a.rest()
		return a.Outcome
	case !isTrial:
		a.begin()
	case record.Trial.Order != src.Waves.Order():
		a.reorder()
	}
	a.Record.Trial.Content = src.Fingerprint()
	a.step()
	return a.Outcome
}

type advance struct {
	Observation
	Outcome
	now time.Time
}

// rest is for a source that has the stable content.
func (a *advance) rest() {
	r := a.Record
	if r.Trial != nil {
		a.Opened = "All waves have been opened, since the source has the stable content again"
		r.Trial, r.Revision, r.StartedAt, r.Unproven = nil, a.Source.Version, a.now, nil
	}
	// The shapes follow the source, so that a key which has been taken away cannot come back from the record.
	r.Stable, r.StaticRole = a.Source.Fingerprint(), a.Source.StaticRole
}

// begin puts new content on trial. What was learned of the workloads under a superseded one still holds, but their
// failures do not.
func (a *advance) begin() {
	r, t := a.Record, &Trial{Order: a.Source.Waves.Order()}
	if before := r.Trial; before != nil && before.Order == t.Order {
		t.Populated, t.LastWave = before.Populated, before.LastWave
	}
	if r.Stable.Digest != "" && r.Content == nil {
		t.Blocked = fmt.Sprintf("the stable content has more than %d KiB, and is too large to be kept", maxContent>>10)
	}
	if r.Trial != nil {
		t.Replaces = r.Trial.Replaces
		t.Excused = slices.DeleteFunc(r.Trial.Excused, func(id UserID) bool { return slices.Contains(r.Trial.Overridden, id) })
	}
	r.Trial, r.Revision, r.StartedAt, r.Unproven = t, a.Source.Version, a.now, nil
}

// reorder starts from the first wave of a new order. The failures stay, and a promotion for the old order does not count.
func (a *advance) reorder() {
	r, t := a.Record, a.Record.Trial
	t.Order, t.Open, t.LastWave, t.WellSince, t.Witnesses = a.Source.Waves.Order(), 0, 0, time.Time{}, nil
	// The workloads that were to prove the content must not be lost to a mistyped selector.
	if len(t.Populated) > 0 {
		t.Populated = []int{1}
	}
	r.Revision, r.Unproven = a.Source.Version, nil
}

func (a *advance) step() {
	r, t, waves := a.Record, a.Record.Trial, a.Source.Waves
	t.LastWave, t.Replaces = max(t.LastWave, a.LastWave), t.Replaces || r.Stable.Digest != "" || a.Waiting > 0
	if endsStable(r.StaticRole, a.Source.StaticRole) {
		a.finish("All waves have been opened, since Vault has rotated the static role, which ends the stable password")
		return
	}
	if t.Open == 0 && waves != nil && t.Blocked == "" && len(t.Failures) == 0 {
		t.OpenUpTo(1, a.Users, a.now)
	}
	f := t.Weigh(a.Evidence, a.now)
	a.Ignored, a.Again = Few(f.Ignored), f.Again
	switch upTo := PromotedUpTo(a.Promoted, r.Revision); {
	case a.Paused:
		t.WellSince, t.Witnesses = time.Time{}, nil
	case a.Uncounted:
		a.Partial = true
	case upTo > t.Open:
		a.promote(upTo, f)
	case !t.Replaces && len(t.Failures) == 0 && a.Wanted > 0 && a.allCopiesCanBeWritten():
		a.firstDelivery()
	default:
		a.decide(f)
	}
}

// endsStable compares the marks of a static role. Vault has one password for a role, so a new one ends the old.
func endsStable(stable, present string) bool {
	role, _, _ := strings.Cut(stable, " ")
	return stable != "" && stable != present && strings.HasPrefix(present, role+" ")
}

func (a *advance) allCopiesCanBeWritten() bool {
	return a.Held+a.Failed+a.RemovalHeld+a.Shadowed == 0
}

// firstDelivery is for content that replaces none. It is stable as soon as every recipient has it.
func (a *advance) firstDelivery() {
	if a.Pending+a.Unknown == 0 {
		a.finish("")
		return
	}
	a.Record.Trial.WellSince, a.Record.Trial.Witnesses = time.Time{}, nil
	a.Condition = condition.New(v1alpha1.ReasonInProgress, "Copies are being written")
}

func (a *advance) decide(f Finding) {
	t, waves := a.Record.Trial, a.Source.Waves
	where := fmt.Sprintf("Wave %d of %d", t.Open, waves.Total())
	promote := fmt.Sprintf("`allotment promote %s --wave %d`", a.Label, t.Open+1)
	standsStill := a.Wanted == 0 || a.RemovalHeld > 0
	if standsStill {
		t.WellSince, t.Witnesses = time.Time{}, nil
	}
	switch {
	case len(f.Failed) > 0:
		a.halt(f, promote)
	case t.Blocked != "":
		a.Condition = condition.New(v1alpha1.ReasonHalted, "No further wave opens, because %s", t.Blocked).WithRemedy("see that the present value is good, and go on with %s", promote)
	case waves == nil:
		a.Condition = condition.New(v1alpha1.ReasonAwaitingPromotion, "The annotation %s has gone during a rotation, so the new value goes no further", v1alpha1.AnnotationWaves).
			WithRemedy("put it back, or give the value to all with %s", promote)
	case standsStill: // The Delivery says that it has no recipient, or that removals are held.
	case len(f.Awaited) > 0:
		a.Awaited, a.Condition = Few(f.Awaited), condition.New(v1alpha1.ReasonInProgress, "%s is under way. %s", where, FirstOf(f.Awaited))
	case a.Unseen != "":
		a.Condition = condition.New(v1alpha1.ReasonInProgress, "%s cannot be judged: %s", where, a.Unseen)
	case len(f.Abandoned) > 0:
		a.Awaited = Few(f.Abandoned)
		a.Condition = condition.New(v1alpha1.ReasonAwaitingPromotion, "%s has not proved the new value. %s", where, FirstOf(f.Abandoned)).
			WithRemedy("have it run with the value, or open the next with %s", promote)
	case f.NoWitness:
		a.Condition = condition.New(v1alpha1.ReasonAwaitingPromotion, "%s had labelled workloads, but none has proved the new value%s", where, because(f.Ignored)).
			WithRemedy("have one run with it, or open the next with %s", promote)
	case waves.Manual:
		a.Well, a.Condition = true, condition.New(v1alpha1.ReasonAwaitingPromotion, "%s is done%s", where, t.butUnproven()).WithRemedy("open the next with %s", promote)
	case !f.Soaked:
		end := t.WellSince.Add(waves.Soak).UTC().Format(time.RFC3339)
		a.Well, a.Condition = true, condition.New(v1alpha1.ReasonInProgress, "%s is done%s, and soaks until %s", where, t.butUnproven(), end)
	default:
		a.OnEvidence = true
		a.open(t.Open+1, len(t.Witnesses) == 0, "")
	}
}

func because(ignored []v1alpha1.DeliveryTarget) string {
	if len(ignored) == 0 {
		return ", and none is in it now"
	}
	return ". " + FirstOf(ignored)
}

func (a *advance) halt(f Finding, promote string) {
	what, remedy := fmt.Sprintf("Wave %d of %d has failed, so the later ones keep the old value", a.Record.Trial.Open, a.Source.Waves.Total()), "see to that cause"
	if t := a.Record.Trial; t.Open == 0 && t.Blocked != "" {
		what = "No wave opens, because " + t.Blocked
	} else if t.Open == 0 {
		what = "The new value failed before the waves were edited, so it goes no further"
	}
	if f.ValueAtFault {
		remedy = "revert the source"
	}
	a.Awaited = Few(f.Failed)
	a.Condition = condition.New(v1alpha1.ReasonHalted, "%s. %s", what, FirstOf(f.Failed)).WithRemedy("%s, or go on regardless with %s", remedy, promote)
}

// promote overrides the failures so far. The workloads that had them do not halt the later waves again.
func (a *advance) promote(upTo int, f Finding) {
	t := a.Record.Trial
	for _, failure := range t.Failures {
		t.Excused, t.Overridden = append(t.Excused, failure.UserID), append(t.Overridden, failure.UserID)
	}
	unproven := t.Open > 0 && len(t.Witnesses) == 0 && len(f.Failed)+len(f.Awaited) == 0
	t.Failures, t.Trying, t.Blocked = nil, nil, ""
	a.open(upTo, unproven, " by promotion")
}

const whyUnproven = "no workload in it has run with the new value"

func (t *Trial) butUnproven() string {
	if len(t.Witnesses) > 0 {
		return ""
	}
	return ", but proved nothing (" + whyUnproven + ")"
}

func (a *advance) open(wave int, unproven bool, how string) {
	r, t, total := a.Record, a.Record.Trial, a.Source.Waves.Total()
	// Waves at the end in which nobody has been are no reason to wait. The first must still prove the content.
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
	t.OpenUpTo(wave, a.Users, a.now)
	a.Opened, a.Condition = opened, condition.New(v1alpha1.ReasonInProgress, "Wave %d of %d is under way", wave, total)
}

// finish makes the content on trial the stable one.
func (a *advance) finish(opened string) {
	a.Record.makeStable(a.Source)
	a.Opened, a.Ignored, a.Again = opened, nil, time.Time{}
}
