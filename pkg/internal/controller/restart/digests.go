package restart

import (
	"context"
	"crypto/rand"
	"fmt"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/clock"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/decide/health"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
	"github.com/allotment-dev/allotment/pkg/internal/observe/workloads"
)

// foreignCluster reads the objects that workloads with restart-any refer to, and stores their digests.
type foreignCluster interface {
	ToFollow(namespace string) sets.Set[object.Name]
	FollowObject(object.Key) *workloads.Sighting
	UnfollowObject(object.Key)
	HealthOfMetadata(kinds.ID) health.WatchStatus
	SetForeign(namespace string, known rotation.ForeignObjects)
	Get(context.Context, object.Key) (kinds.Object, error)
	Secrets() secretWriter
}

// digester keeps the histories of one namespace's objects current, in memory and in the namespace's record. Only that
// namespace's reconcile uses it.
type digester struct {
	namespace string
	salt      string
	// histories is replaced as a whole once it has been shared.
	histories map[object.Name]*rotation.KeyHistory
	reads     map[object.Name]lastRead
	// record has the metadata and type of the Secret with the record's name. It is nil if there is none.
	record  *corev1.Secret
	unsaved bool
	// tooLarge has the size of each object that was read and did not fit. It is still followed, since it may shrink.
	tooLarge map[object.Name]int
	// problems says why an object's history may be out of date. The entry for recordName concerns all objects.
	problems map[object.Name]condition.Condition
	// retryAt is when the requests that have failed are tried again.
	retryAt time.Time
}

// lastRead is what the watch showed just before an object was read, and the version that the read then found.
type lastRead struct {
	sighting *workloads.Sighting
	version  string
}

func newDigester(namespace string) *digester {
	return &digester{
		namespace: namespace, salt: rand.Text(),
		histories: map[object.Name]*rotation.KeyHistory{}, reads: map[object.Name]lastRead{}, tooLarge: map[object.Name]int{},
	}
}

// readIfWritten reads an object, unless the watch has shown no write since the last read. obj is nil if it does not
// exist.
func (d *digester) readIfWritten(ctx context.Context, c foreignCluster, name object.Name) (obj kinds.Object, written bool, err error) {
	key, last := name.In(d.namespace), d.reads[name]
	sighting := c.FollowObject(key)
	if sighting == last.sighting || sighting.Version == last.version {
		return nil, false, nil
	}
	switch obj, err = c.Get(ctx, key); {
	case apierrors.IsNotFound(err):
		d.reads[name] = lastRead{sighting: sighting}
		return nil, true, nil
	case err != nil:
		d.reads[name] = lastRead{} // The entry stays, so that the object is unfollowed in the end.
		return nil, false, err
	default:
		d.reads[name] = lastRead{sighting, obj.GetResourceVersion()}
		return obj, obj.GetResourceVersion() != last.version, nil
	}
}

// refresh brings the histories of the wanted objects up to date, within room bytes, and stores them. A request that has
// failed is not made again before retryAt.
func (d *digester) refresh(ctx context.Context, c foreignCluster, wanted sets.Set[object.Name], room int, clock clock.PassiveClock) {
	waiting := d.problems
	if !clock.Now().Before(d.retryAt) {
		waiting = nil
	}
	// Without the record every object would seem new, and workloads would be restarted for old changes of metadata.
	if waiting[recordName].Reason == v1alpha1.ReasonUnobserved {
		return
	}
	d.histories, d.problems = maps.Clone(d.histories), map[object.Name]condition.Condition{}
	if err := d.load(ctx, c, wanted, clock.Now()); err != nil {
		d.problems[recordName] = unreadable(recordName, err)
		return
	}
	for name := range d.reads {
		if !wanted.Has(name) && name != recordName {
			d.drop(c, name)
		}
	}

	// Those that have a history come first, so that a team which is over its limit keeps what it had.
	unknown := wanted.Difference(sets.KeySet(d.histories)).UnsortedList()
	slices.SortFunc(unknown, func(a, b object.Name) int { return a.In("").Compare(b.In("")) })
	room -= d.size()
	for _, name := range slices.Concat(slices.Collect(maps.Keys(d.histories)), unknown) {
		problem := waiting[name]
		if problem.Reason != v1alpha1.ReasonUnobserved {
			room += d.sizeOf(name)
			problem = d.update(ctx, c, name, room, clock)
			room -= d.sizeOf(name)
		}
		if problem.IsSet() {
			d.problems[name] = problem
		}
	}

	if problem := waiting[recordName]; problem.IsSet() {
		d.problems[recordName] = problem
	} else if err := d.save(ctx, c); err != nil {
		d.problems[recordName] = condition.New(reasonNotRecorded,
			"the Secret %q cannot be written, so a change that is made while no controller runs may be misjudged", rotation.DigestsName).
			WithRemedy("see to the cause: %s", text.OneLine(kube.Cause(err), 300))
	}
}

// update brings one object's history up to date, if that fits into room bytes.
func (d *digester) update(ctx context.Context, c foreignCluster, name object.Name, room int, clock clock.PassiveClock) condition.Condition {
	before := d.histories[name]
	// An object that is kept can cease to fit, if two namespaces of a team have taken the same room at once.
	if max(before.Size(), rotation.BytesPerObject) > room {
		d.drop(c, name)
		return overLimit(name)
	}
	if size, leftOut := d.tooLarge[name]; leftOut && size <= room {
		d.reads[name] = lastRead{}
	}
	obj, written, err := d.readIfWritten(ctx, c, name)
	if err != nil {
		return unreadable(name, err)
	}
	if written {
		after := before.WithoutObject()
		if obj != nil {
			after = before.With(kinds.WithKeys(name.Kind), obj, d.salt, clock.Now())
		}
		delete(d.tooLarge, name)
		if after.Size() > room {
			d.tooLarge[name] = after.Size()
			delete(d.histories, name)
		} else if !after.Equal(before) {
			d.histories[name], d.unsaved = after, true
		}
	}
	if _, leftOut := d.tooLarge[name]; leftOut {
		return overLimit(name)
	}
	return condition.Condition{}
}

func overLimit(name object.Name) condition.Condition {
	return condition.New(v1alpha1.ReasonLimitReached, "the keys of %s do not fit into the %d MiB that the controller keeps for a team", describe(name), state.TeamLimitBytes>>20).
		WithRemedy("name the objects with the most keys in the annotation %s", v1alpha1.AnnotationIgnoreChanges)
}

func unreadable(name object.Name, err error) condition.Condition {
	return condition.New(v1alpha1.ReasonUnobserved, "the controller cannot read %s", describe(name)).
		WithRemedy("see to the cause: %s", text.OneLine(kube.Cause(err), 300))
}

func describe(name object.Name) string {
	return fmt.Sprintf("%s %q", kinds.WithKeys(name.Kind).GVK.Kind, name.Name)
}

// drop does nothing for an object that is not followed.
func (d *digester) drop(c foreignCluster, name object.Name) {
	if _, followed := d.reads[name]; followed {
		c.UnfollowObject(name.In(d.namespace))
	}
	delete(d.reads, name)
	delete(d.histories, name)
	delete(d.tooLarge, name)
}

// sizeOf is what an object counts towards the team's limit.
func (d *digester) sizeOf(name object.Name) int {
	if _, followed := d.reads[name]; !followed {
		return 0
	}
	return max(d.histories[name].Size(), rotation.BytesPerObject)
}

func (d *digester) size() (bytes int) {
	for name := range d.reads {
		bytes += d.sizeOf(name)
	}
	return bytes
}
