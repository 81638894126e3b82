package workloads

import (
	"slices"
	"strconv"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"
	clocktesting "k8s.io/utils/clock/testing"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
)

var (
	start   = time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	dbKey   = object.Key{Kind: kinds.Secrets, Namespace: "garden", Name: "db"}
	dbInApp = object.Key{Kind: kinds.Secrets, Namespace: "app", Name: "db"}
)

// oneCopy is a state in which every reference leads to a copy of the source garden/db.
type oneCopy struct {
	connection
	changedAt time.Time
	// beforeRead is called when the cache asks for the copies.
	beforeRead func()
}

func (s *oneCopy) TeamLimit() *cache.Limit { return nil }

func (s *oneCopy) WithCopies(_ string, workloads []state.ObservedWorkload) (labelled []rotation.LabelledWorkload) {
	s.beforeRead()
	copied := &world.Object{
		Metadata: &object.Metadata{Annotations: map[string]string{v1alpha1.AnnotationSource: dbKey.Path()}},
		Stamps:   world.Stamps{ChangedAt: world.StampOf(s.changedAt), Change: world.Updated},
	}
	for _, w := range workloads {
		labelled = append(labelled, rotation.LabelledWorkload{Workload: w.Workload, RestartNotes: w.Notes, Copies: []rotation.UsedCopy{{Use: w.Uses[0], Copy: copied}}})
	}
	return labelled
}

type fixture struct {
	*ClusterCache
	state   *oneCopy
	changes []changeType
	version int
}

func newFixture(t *testing.T) *fixture {
	t.Helper()
	// The stores are never run, so the client sends nothing.
	client, err := kube.New(&rest.Config{Host: "https://unused.invalid"})
	if err != nil {
		t.Fatal(err)
	}
	f := &fixture{state: &oneCopy{changedAt: start, beforeRead: func() {}}}
	f.ClusterCache = newClusterCache(f.state, client, clocktesting.NewFakePassiveClock(start.Add(time.Hour)), func(c change) { f.changes = append(f.changes, c.changeType) })
	return f
}

// put stores a Deployment that reads the Secret db, and has finished its restart for a change at some time.
func (f *fixture) put(uid types.UID, restartedFor time.Time) {
	f.version++
	f.Put(kinds.Deployments, &appsv1.Deployment{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: "app", Name: "api", UID: uid, ResourceVersion: strconv.Itoa(f.version),
			Labels: map[string]string{v1alpha1.LabelOnRotation: v1alpha1.OnRotationRestart},
		},
		Spec: appsv1.DeploymentSpec{Replicas: new(int32(1)), Selector: &metav1.LabelSelector{}, Template: corev1.PodTemplateSpec{
			ObjectMeta: metav1.ObjectMeta{Annotations: map[string]string{v1alpha1.AnnotationRestartedFor: world.StampOf(restartedFor).String()}},
			Spec:       corev1.PodSpec{Volumes: []corev1.Volume{{Name: "db", VolumeSource: corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: "db"}}}}},
		}},
		Status: appsv1.DeploymentStatus{Replicas: 1, UpdatedReplicas: 1, AvailableReplicas: 1},
	})
}

func (f *fixture) expectState(t *testing.T, want rotation.WorkloadState) {
	t.Helper()
	if got := f.InNamespace("app")[0].Status(dbKey, f.clock.Now()); got.State != want {
		t.Errorf("the workload has the status %+v, want the state %d", got, want)
	}
}

func (f *fixture) expectChanges(t *testing.T, want ...changeType) {
	t.Helper()
	if got := slices.Compact(f.changes); !slices.Equal(got, want) {
		t.Errorf("got the changes %v, want %v", got, want)
	}
	f.changes = nil
}

func TestWorkloadNeverSeemsCurrentWhenItsCopyHasJustChanged(t *testing.T) {
	f := newFixture(t)
	f.put("1", start)
	f.expectState(t, rotation.RolledOut)

	// The copy changes at the last moment: after the workloads have been read, and before any watch can tell the cache.
	later := start.Add(time.Minute)
	f.state.beforeRead = func() { f.state.changedAt = later }
	f.expectState(t, rotation.Waiting)

	// A restart between the two reads shows only in the next answer. The write would never return if the cache held its lock.
	f.state.beforeRead = func() { f.put("1", later) }
	f.expectState(t, rotation.Waiting)
	f.expectState(t, rotation.RolledOut)
}

func TestOnlyWhatMattersToASourceIsPublishedForIt(t *testing.T) {
	f := newFixture(t)
	f.put("1", start)
	f.expectChanges(t, referenceAffected, namespaceWritten)
	if !f.IsReferredTo(dbInApp) || f.IsReferredTo(dbKey) {
		t.Error("the reference is not counted in the workload's namespace alone")
	}
	f.put("1", start)
	f.expectChanges(t, namespaceWritten)

	f.SetNotes(f.InNamespace("app")[0].Workload, rotation.RestartNotes{LastTry: rotation.RestartTry{Refusal: "forbidden"}})
	f.expectChanges(t, referenceAffected)

	f.Announce("app", f.InNamespace("app"))
	f.expectChanges(t, sourceAffected)
	f.Announce("app", f.InNamespace("app"))
	f.expectChanges(t)
	f.state.changedAt = start.Add(time.Minute)
	f.Announce("app", f.InNamespace("app"))
	f.expectChanges(t, sourceAffected)
}

func TestNotesDoNotPassToANewWorkloadOfTheSameName(t *testing.T) {
	f := newFixture(t)
	f.put("1", start)
	old, notes := f.InNamespace("app")[0].Workload, rotation.RestartNotes{Cleared: world.StampOf(start)}
	f.SetNotes(old, notes)
	f.put("1", start)
	if got := f.InNamespace("app")[0].RestartNotes; got != notes {
		t.Errorf("after an update, the notes are %+v", got)
	}
	f.put("2", start)
	f.SetNotes(old, notes)
	if got := f.InNamespace("app")[0].RestartNotes; got != (rotation.RestartNotes{}) {
		t.Errorf("the new workload has the notes %+v", got)
	}
}
