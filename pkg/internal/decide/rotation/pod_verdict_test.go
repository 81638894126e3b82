package rotation

import (
	"errors"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// fixedLookups are the answers to a judge's lookups.
type fixedLookups struct {
	reload  bool
	node    time.Time
	lacking error
}

func (f fixedLookups) Reloads(*corev1.Pod) bool                  { return f.reload }
func (f fixedLookups) NodeCreated(string) (time.Time, error)     { return f.node, nil }
func (f fixedLookups) Satisfied(string, Need) (time.Time, error) { return time.Time{}, f.lacking }

func runningPod(created time.Time, ready bool) *corev1.Pod {
	pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{CreationTimestamp: metav1.NewTime(created.Truncate(time.Second))}, Spec: corev1.PodSpec{NodeName: "node"}}
	pod.Status.ContainerStatuses = []corev1.ContainerStatus{{State: corev1.ContainerState{Running: &corev1.ContainerStateRunning{StartedAt: pod.CreationTimestamp}}}}
	if ready {
		pod.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}}
	}
	return pod
}

func TestWhichValueAPodHas(t *testing.T) {
	const s, hour = time.Second, time.Hour
	copied := func(value Value, change world.ContentChange) ReferencedName {
		return ReferencedName{Object: &world.Object{Stamps: world.Stamps{ChangedAt: world.StampOf(now), Change: change}}, Value: value}
	}
	current, replaced, remade := copied(Current, world.Updated), copied(Current, world.Replaced), copied(Current, world.Created)
	remade.WasImmutable = true
	foreign := func(age time.Duration) ReferencedName {
		return ReferencedName{Object: &world.Object{}, Created: now.Add(-age)}
	}
	required, optional, pull := Reading{Required: true}, Reading{Variable: true}, Reading{Once: true, Pull: true}
	for name, c := range map[string]struct {
		named   ReferencedName
		reading Reading
		// created is the pod's, and now the judge's time, both after the change.
		created, now                                        time.Duration
		unscheduled, unready, reload, young, stuck, unknown bool
		want                                                Value
	}{
		"started before":                  {named: current, created: -s, want: Old},
		"started within the margin":       {named: current, created: 4 * s, want: Unknown},
		"started after the margin":        {named: current, created: 5 * s, want: Current},
		"waited for a new copy":           {named: copied(Current, world.Created), reading: required, want: Current},
		"may not have waited for it":      {named: copied(Current, world.Created), reading: optional, want: Unknown},
		"has no node yet":                 {named: current, created: -hour, unscheduled: true, want: Current},
		"its copy is behind":              {named: copied(Old, world.Updated), created: hour, want: Old},
		"its copy was retained":           {named: copied(Retained, world.Updated), created: hour, want: Old},
		"its copy has no stamp":           {named: ReferencedName{Object: &world.Object{}, Value: Current}, created: hour, want: Unknown},
		"older than what was taken over":  {named: copied(Current, world.Adopted), created: -hour, want: Unknown},
		"reloads, too early":              {named: current, created: -hour, now: 119 * s, reload: true, want: Old},
		"reloads":                         {named: current, created: -hour, now: 120 * s, reload: true, want: Current},
		"reloads, but a key is missing":   {named: current, created: -hour, now: hour, reload: true, stuck: true, want: Unknown},
		"reloads, but reads once":         {named: current, reading: Reading{Once: true}, created: -hour, now: hour, reload: true, want: Old},
		"reloads, on a silent node":       {named: current, created: -hour, now: hour, reload: true, unready: true, want: Old},
		"reloads an immutable copy":       {named: replaced, created: -hour, now: hour, reload: true, want: Old},
		"immutable, on an old node":       {named: replaced, created: hour, want: Unknown},
		"immutable, on a new node":        {named: replaced, created: hour, young: true, want: Current},
		"made again as a mutable one":     {named: remade, created: hour, want: Unknown},
		"mounted by its node":             {named: current, reading: Reading{Once: true, ByNode: true}, created: hour, want: Unknown},
		"pulls with it":                   {named: current, reading: pull, created: -hour},
		"pulls with an immutable one":     {named: replaced, reading: pull, created: hour, want: Unknown},
		"its copy was revoked":            {reading: required, created: -hour, want: Unknown},
		"started beside a stale copy":     {reading: required, created: hour, now: hour, want: Unknown},
		"optional, and none was stale":    {reading: optional, created: hour, now: hour},
		"optional, and one was left":      {reading: optional, created: hour, now: hour, unknown: true, want: Unknown},
		"optional, and one was retained":  {named: ReferencedName{WasRetained: true}, reading: optional, created: hour, now: hour, want: Unknown},
		"has no node, and no copy either": {reading: required, unscheduled: true},
		"uses another's older Secret":     {named: foreign(2 * hour), created: -hour},
		"another's Secret came later":     {named: foreign(s), created: -hour, want: Unknown},
	} {
		pod, known := runningPod(now.Add(c.created), !c.unready), fixedLookups{reload: c.reload, node: now.Add(-hour)}
		if c.unscheduled {
			pod.Spec.NodeName, pod.Status = "", corev1.PodStatus{}
		}
		if c.young {
			known.node = now.Add(time.Minute)
		}
		if c.stuck {
			known.lacking = errors.New("no such key")
		}
		if !c.unknown {
			c.named.DeliveredAt = now
		}
		if got := (PodJudge{sourcetest.Rules(t, nil), known, now.Add(c.now)}).Pod(pod, Use{Reading: c.reading, Needs: []Need{{}}}, c.named); got.Value != c.want {
			t.Errorf("%s: got %+v, want %q", name, got, c.want)
		}
	}
}
