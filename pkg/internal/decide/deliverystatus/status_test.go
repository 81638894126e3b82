package deliverystatus

import (
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/tally"
)

var (
	lost    = condition.Condition{Reason: v1alpha1.ReasonUnobserved, Message: "cannot see"}
	invalid = condition.Condition{Reason: v1alpha1.ReasonInvalidSource, Message: "a typo"}
	targets = tally.ListedTargets{
		Failing:  []v1alpha1.DeliveryTarget{{Namespace: "a", Member: "eu", Message: "refused"}},
		Held:     []v1alpha1.DeliveryTarget{{Namespace: "b", Message: "paused"}},
		Shadowed: []v1alpha1.DeliveryTarget{{Namespace: "c", Message: "shadowed"}},
	}
)

func counted(version string, counts tally.Counts) Facts {
	return Facts{Source: &source.Source{Version: version, Role: "db"}, Counted: true, Counts: counts}
}

// Each step adds something that matters more than all before it.
func TestReasonAndMessageNameWhatMattersMost(t *testing.T) {
	var o Facts
	for _, step := range []struct {
		add             func()
		reason, message string
	}{
		{func() {}, v1alpha1.ReasonDelivered, "No tenant or namespace is entitled to this source"},
		{func() { o.Wanted, o.Current = 1, 1 }, v1alpha1.ReasonDelivered, "Every recipient has this version"},
		{func() { o.Shadowed = 1 }, v1alpha1.ReasonShadowed, `In namespace "c": shadowed`},
		{func() { o.Held = 3 }, v1alpha1.ReasonPaused, `In namespace "b" (and 2 more): paused`},
		{func() { o.Unknown = 1 }, v1alpha1.ReasonInProgress, "Copies are being written"},
		{func() { o.Unknown, o.Pending = 0, 1 }, v1alpha1.ReasonInProgress, "Copies are being written"},
		{func() { o.Conflicted = 1 }, v1alpha1.ReasonCopyConflict, `In namespace "a" of member "eu": refused`},
		{func() { o.Failed = 1 }, v1alpha1.ReasonCopyFailed, `In namespace "a" of member "eu" (and 1 more): refused`},
		{func() { o.Hold = invalid }, invalid.Reason, invalid.Message},
		{func() { o.WatchHealth.Problem = lost }, lost.Reason, lost.Message},
	} {
		step.add()
		if reason, message := o.Reason(), o.message(targets); reason != step.reason || message != step.message {
			t.Errorf("got %s: %s\nwant %s: %s", reason, message, step.reason, step.message)
		}
	}
}

func TestFillStatus(t *testing.T) {
	type status = v1alpha1.DeliveryStatus
	held, unobserved := counted("2", tally.Counts{Wanted: 1, Held: 1}), Facts{}
	held.Hold = invalid
	unobserved.WatchHealth.Problem = lost
	for name, c := range map[string]struct {
		facts   Facts
		targets tally.ListedTargets
		want    status
		ready   bool
	}{
		"delivered": {counted("2", tally.Counts{Wanted: 4, Current: 4}), tally.ListedTargets{}, status{Role: "db", SourceVersion: "2", Wanted: 4, Current: 4}, true},
		"conflicts count as failed, and paused targets as pending": {
			counted("2", tally.Counts{Wanted: 3, Failed: 1, Conflicted: 1, Held: 1}), targets,
			status{Role: "db", SourceVersion: "2", Wanted: 3, Failed: 2, Failing: targets.Failing, Pending: targets.Held},
			false,
		},
		"a held source names no target":         {held, tally.ListedTargets{Held: targets.Held}, status{Role: "db", SourceVersion: "2", Wanted: 1}, false},
		"unobserved, no copy counts as current": {unobserved, tally.ListedTargets{}, status{Role: "old", SourceVersion: "1", Wanted: 9}, false},
	} {
		got := status{Role: "old", SourceVersion: "1", Wanted: 9, Current: 8, Pending: targets.Shadowed}
		c.facts.fillStatus(&got, c.targets, time.Time{})
		ready := meta.IsStatusConditionTrue(got.Conditions, v1alpha1.ConditionReady)
		got.Conditions = nil
		if ready != c.ready || !equality.Semantic.DeepEqual(got, c.want) {
			t.Errorf("%s: got %+v and ready = %t, want %+v", name, got, ready, c.want)
		}
	}
}

// Mending the copy would not let the rotation go on, so the copy must not hide why the rotation has stopped.
func TestHeldRemovalsThatStopARotationAreNamedBeforeAFailingCopy(t *testing.T) {
	for _, counts := range []tally.Counts{{Wanted: 2, RemovalHeld: 1, Failed: 1}, {Wanted: 2, RemovalHeld: 1, Conflicted: 1}} {
		o := counted("2", counts)
		if reason := o.Reason(); reason == v1alpha1.ReasonRemovalHeld {
			t.Errorf("with %+v and no rotation, got %s", counts, reason)
		}
		o.Rotation.Wave = &v1alpha1.DeliveryWave{Open: 1, Total: 2}
		if reason := o.Reason(); reason != v1alpha1.ReasonRemovalHeld {
			t.Errorf("with %+v during a rotation, got %s", counts, reason)
		}
	}
}
