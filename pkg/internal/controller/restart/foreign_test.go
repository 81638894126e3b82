package restart

import (
	"context"
	"strconv"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	clocktesting "k8s.io/utils/clock/testing"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/health"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
	"github.com/allotment-dev/allotment/pkg/internal/observe/workloads"
)

// objects stands in for a cluster, its watch and its cache. The watch shows each write at once.
type objects struct {
	secretWriter
	stored    map[object.Key]*corev1.Secret
	sightings map[object.Key]*workloads.Sighting
	wanted    map[string]sets.Set[object.Name]
	known     map[string]rotation.ForeignObjects
	version   int
	gets      int
}

func newObjects() *objects {
	return &objects{
		stored: map[object.Key]*corev1.Secret{}, sightings: map[object.Key]*workloads.Sighting{},
		wanted: map[string]sets.Set[object.Name]{}, known: map[string]rotation.ForeignObjects{},
	}
}

func (o *objects) ToFollow(namespace string) sets.Set[object.Name] { return o.wanted[namespace] }
func (o *objects) UnfollowObject(key object.Key)                   { delete(o.sightings, key) }
func (o *objects) HealthOfMetadata(kinds.ID) health.WatchStatus    { return health.WatchStatus{} }
func (o *objects) Secrets() secretWriter                           { return o }

func (o *objects) SetForeign(namespace string, known rotation.ForeignObjects) {
	o.known[namespace] = known
}

func (o *objects) FollowObject(key object.Key) *workloads.Sighting {
	if o.sightings[key] == nil {
		o.sightings[key] = &workloads.Sighting{Version: "1"}
	}
	return o.sightings[key]
}

func (o *objects) Get(_ context.Context, key object.Key) (kinds.Object, error) {
	o.gets++
	if o.stored[key] == nil {
		return nil, apierrors.NewNotFound(key.Kind.GroupResource(), key.Name)
	}
	return o.stored[key], nil
}

func (o *objects) Create(ctx context.Context, s *corev1.Secret) (*corev1.Secret, error) {
	return o.Update(ctx, s)
}

func (o *objects) Update(_ context.Context, s *corev1.Secret) (*corev1.Secret, error) {
	o.version++
	key := object.KeyOf(kinds.Secrets, s)
	s.ResourceVersion, o.stored[key] = strconv.Itoa(o.version+1), s
	if o.sightings[key] != nil {
		o.sightings[key] = &workloads.Sighting{Version: s.ResourceVersion}
	}
	return s, nil
}

// add stores Secrets with ten keys each, which a workload reads.
func (o *objects) add(t *testing.T, namespace string, count int) {
	t.Helper()
	o.wanted[namespace] = sets.Set[object.Name]{}
	for i := range count {
		s := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: strconv.Itoa(i), CreationTimestamp: metav1.NewTime(changedAt)}, Data: map[string][]byte{}}
		for key := range 10 {
			s.Data[strconv.Itoa(key)] = []byte("value")
		}
		_, _ = o.Update(t.Context(), s)
		o.wanted[namespace].Insert(object.Name{Kind: kinds.Secrets, Name: s.Name})
	}
}

func TestOnlyWhatWasWrittenIsReadAgain(t *testing.T) {
	o, m, clock := newObjects(), newForeignMemory(sourcetest.Rules(t, func(*settings.Settings) {})), clocktesting.NewFakePassiveClock(changedAt)
	o.add(t, "apps", 3)
	expect := func(when string, gets, writes int) {
		t.Helper()
		o.gets = 0
		before := o.version
		m.refresh(t.Context(), o, "apps", clock)
		if o.gets != gets || o.version-before != writes {
			t.Errorf("%s: %d reads and %d writes, want %d and %d", when, o.gets, o.version-before, gets, writes)
		}
	}
	expect("at first", 4, 1)
	expect("at rest", 0, 0)
	first := o.stored[object.Key{Kind: kinds.Secrets, Namespace: "apps", Name: "0"}]
	_, _ = o.Update(t.Context(), first)
	expect("after a change of metadata", 1, 0)
	first.Data["0"] = []byte("other")
	_, _ = o.Update(t.Context(), first)
	expect("after a change of content", 1, 1)
	m = newForeignMemory(m.rules)
	expect("under a new leader", 4, 0)
}

func TestTeamAndItsPreviewsShareOneLimit(t *testing.T) {
	o, m, clock := newObjects(), newForeignMemory(sourcetest.Rules(t, func(*settings.Settings) {})), clocktesting.NewFakePassiveClock(changedAt)
	const team, preview, other = "tenant-shop", "tenant-shop--pr", "tenant-blog"
	for _, namespace := range []string{team, preview, other} {
		o.add(t, namespace, 1000)
		m.refresh(t.Context(), o, namespace, clock)
	}
	leftOut := len(o.known[preview].Problems)
	if len(o.known[team].Problems)+len(o.known[other].Problems) > 0 || leftOut == 0 || leftOut+len(o.known[preview].Histories) != 1000 {
		t.Fatalf("%d, %d and %d objects are left out", len(o.known[team].Problems), leftOut, len(o.known[other].Problems))
	}
	if followed := len(o.sightings); followed > 3005-leftOut || m.bytes[team][team]+m.bytes[team][preview] > state.TeamLimitBytes+rotation.BytesPerObject {
		t.Errorf("%d objects are followed though %d are left out, in %v bytes", followed, leftOut, m.bytes)
	}

	o.add(t, team, 1)
	m.refresh(t.Context(), o, team, clock)
	clock.SetTime(changedAt.Add(time.Minute))
	m.refresh(t.Context(), o, preview, clock)
	if known := o.known[preview]; len(known.Problems) > 0 || len(known.Histories) != 1000 {
		t.Errorf("with room again, %d are kept and %d are left out", len(known.Histories), len(known.Problems))
	}
}

func TestObjectThatIsTooLargeLeavesRoomForOthersAndIsReadOnce(t *testing.T) {
	o, m, clock := newObjects(), newForeignMemory(sourcetest.Rules(t, func(*settings.Settings) {})), clocktesting.NewFakePassiveClock(changedAt)
	o.add(t, "apps", 2)
	name := object.Name{Kind: kinds.Secrets, Name: "0"}
	large := o.stored[name.In("apps")]
	for key := range 30000 {
		large.Data[strconv.Itoa(key)] = nil
	}
	for range 3 {
		m.refresh(t.Context(), o, "apps", clock)
		clock.SetTime(clock.Now().Add(time.Minute))
	}
	if known := o.known["apps"]; len(known.Histories) != 1 || len(known.Problems) != 1 || known.Problems[name].Reason != v1alpha1.ReasonLimitReached || o.gets != 3 {
		t.Fatalf("after %d reads, %d are kept and the problems are %v", o.gets, len(known.Histories), known.Problems)
	}
	large.Data = nil
	_, _ = o.Update(t.Context(), large)
	m.refresh(t.Context(), o, "apps", clock)
	if known := o.known["apps"]; len(known.Histories) != 2 || len(known.Problems) > 0 {
		t.Errorf("once it has shrunk, %d are kept and the problems are %v", len(known.Histories), known.Problems)
	}
}
