package rotation

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

func changedAgo(name string, ago time.Duration, change func(*LabelledWorkload)) LabelledWorkload {
	s := LabelledWorkload{
		Workload: &Workload{Key: object.Key{Name: name}, OnRotation: v1alpha1.OnRotationRestart, RolledOut: true},
		Copies:   []UsedCopy{{Copy: &world.Object{Stamps: world.Stamps{ChangedAt: world.StampOf(now.Add(-ago)), Change: world.Updated}}}},
		Margin:   5 * time.Second,
	}
	if change != nil {
		change(&s)
	}
	return s
}

func TestWhichWorkloadsAreDue(t *testing.T) {
	rolling := changedAgo("rolling", time.Minute, func(s *LabelledWorkload) {
		s.RestartedFor, s.RestartedAt, s.progressAt, s.RolledOut = s.Copies[0].Copy.ChangedAt, now, now, false
	})
	for name, c := range map[string]struct {
		all  []LabelledWorkload
		due  string
		next time.Duration
	}{
		"the oldest change first": {[]LabelledWorkload{changedAgo("a", time.Minute, nil), changedAgo("b", time.Hour, nil), changedAgo("c", time.Second, nil)}, "b a", 9 * time.Second},
		"one in a namespace":      {[]LabelledWorkload{changedAgo("a", time.Minute, nil), rolling}, "", 10 * time.Minute},
		"made within the margin":  {[]LabelledWorkload{changedAgo("a", time.Minute, func(s *LabelledWorkload) { s.Created = now.Add(-56 * time.Second) })}, "a", 0},
		"none that needs none": {[]LabelledWorkload{
			changedAgo("installed since", time.Minute, func(s *LabelledWorkload) { s.Created = now }),
			changedAgo("rolled by its owner", time.Minute, func(s *LabelledWorkload) { s.Cleared = s.Copies[0].Copy.ChangedAt }),
			changedAgo("paused tenant", time.Minute, func(s *LabelledWorkload) { s.Held = true }),
			changedAgo("taken over", time.Minute, func(s *LabelledWorkload) { s.Copies[0].Copy.Change = world.Adopted }),
			changedAgo("no stamp", time.Minute, func(s *LabelledWorkload) { s.Copies[0].Copy.ChangedAt = 0 }),
		}, "", 0},
	} {
		due, next := Due(sourcetest.Rules(t, nil), c.all, now)
		var names []string
		for _, s := range due {
			names = append(names, s.Name)
		}
		if strings.Join(names, " ") != c.due || cmp.Or(next, now).Sub(now) != c.next {
			t.Errorf("%s: got %v, and then %s", name, names, next)
		}
	}
}

func TestTeamsTakeTurnsForTheSlots(t *testing.T) {
	rules, rolling := sourcetest.Rules(t, nil), sets.Set[string]{}
	got := map[string]int{}
	for _, team := range []string{"a", "b", "c", "d", "e"} {
		for i := range 10 {
			if namespace := fmt.Sprintf("tenant-%s--%d", team, i); HasFreeSlot(rules, rolling, namespace) {
				rolling.Insert(namespace)
				got[team]++
			}
		}
	}
	if want := map[string]int{"a": 5, "b": 3, "c": 1, "d": 1}; !maps.Equal(got, want) {
		t.Errorf("the teams got %v of the ten slots", got)
	}
}

func TestUndoneRestartWaitsItsMinuteAndFailsTheSecondTime(t *testing.T) {
	rules, stamp := sourcetest.Rules(t, nil), world.StampOf(now)
	var w *Workload
	see := func(restartedAt time.Duration, undone bool) {
		d := deployment(1, 2, 2, 2, "")
		d.ManagedFields = []metav1.ManagedFieldsEntry{{Manager: object.FieldManager, Time: new(metav1.NewTime(now.Add(restartedAt)))}}
		if undone {
			d.ManagedFields, d.Spec.Template.Annotations = nil, nil
		}
		next := ReadWorkload(d, now)
		next.Remember(w, now)
		w = next
	}
	see(10*time.Second, false)
	see(0, true)
	see(0, true)
	if due, status := w.DueAt(rules, stamp).Sub(now), w.StatusFor(stamp, now); due != 71*time.Second || status.State != Waiting {
		t.Errorf("once undone, it is due after %s, and %+v", due, status)
	}
	see(71*time.Second, false)
	see(0, true)
	if status := w.StatusFor(stamp, now); status.State != Failed || !status.OtherCause || !strings.Contains(status.Why, "another tool reverts it") {
		t.Errorf("twice undone, it is %+v", status)
	}
	if status := w.StatusFor(stamp+1, now); status.State != Waiting {
		t.Errorf("for a later change it is %+v", status)
	}
}

func TestPacing(t *testing.T) {
	rules, stamp := sourcetest.Rules(t, func(s *settings.Settings) { s.MaxConcurrentRestarts = 4 }), world.StampOf(now)
	hasty := sourcetest.Rules(t, func(s *settings.Settings) { s.RestartDelay.Duration = 0 })
	never, recently := &Workload{}, &Workload{RestartedAt: now.Add(-time.Second)}
	got := []time.Duration{never.DueAt(rules, stamp).Sub(now), never.DueAt(hasty, stamp).Sub(now), recently.DueAt(rules, stamp).Sub(now)}
	if !slices.Equal(got, []time.Duration{10 * time.Second, 2 * time.Second, 59 * time.Second}) {
		t.Errorf("the restarts are due after %v", got)
	}
	rolling := sets.New("tenant-a--x", "tenant-a--y", "tenant-b")
	for namespace, want := range map[string]bool{"tenant-a": false, "tenant-b": false, "tenant-b--x": false, "tenant-c": true} {
		if HasFreeSlot(rules, rolling, namespace) != want {
			t.Errorf("want room for %s: %t", namespace, want)
		}
	}
	if HasFreeSlot(rules, rolling.Insert("tenant-d"), "tenant-c") {
		t.Error("there is room for a fifth")
	}
}
