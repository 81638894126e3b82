package restart

import (
	"cmp"
	"context"
	"crypto/rand"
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
	HealthOfMetadata() health.WatchStatus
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
	// problem is what went wrong at the last try, and retryAt is when the next is due.
	problem condition.Condition
	retryAt time.Time
}

// lastRead is what the watch showed just before an object was read, and the version that the read then found.
type lastRead struct {
	sighting *workloads.Sighting
	version  string
}

func newDigester(namespace string) *digester {
	return &digester{namespace: namespace, salt: rand.Text(), histories: map[object.Name]*rotation.KeyHistory{}, reads: map[object.Name]lastRead{}}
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

// refresh brings the histories of the wanted objects up to date, within room bytes, and stores them. It returns what
// kept it from that.
func (d *digester) refresh(ctx context.Context, c foreignCluster, wanted sets.Set[object.Name], room int, clock clock.PassiveClock) condition.Condition {
	d.histories = maps.Clone(d.histories)
	// Without the record every object would seem new, and workloads would be restarted for old changes of metadata.
	if err := d.load(ctx, c, wanted, clock.Now()); err != nil {
		return d.unreadable(recordName, err)
	}
	for name := range d.reads {
		if !wanted.Has(name) && name != recordName {
			d.drop(c, name)
		}
	}
	maps.DeleteFunc(d.histories, func(name object.Name, _ *rotation.KeyHistory) bool { return !wanted.Has(name) })
	problem := d.readAll(ctx, c, wanted, room, clock)
	if err := d.save(ctx, c); err != nil {
		problem = cmp.Or(problem, condition.New(reasonNotRecorded,
			"the Secret %q cannot be written, so a change that is made while no controller runs may be misjudged", rotation.DigestsName).
			WithRemedy("see to the cause: %s", text.OneLine(kube.Cause(err), 300)))
	}
	return problem
}

// readAll reads the objects that have been written. Those that have a history come first, so that a team which is over
// its limit keeps what it had.
func (d *digester) readAll(ctx context.Context, c foreignCluster, wanted sets.Set[object.Name], room int, clock clock.PassiveClock) (problem condition.Condition) {
	known, unknown := slices.Collect(maps.Keys(d.histories)), wanted.Difference(sets.KeySet(d.histories)).UnsortedList()
	slices.SortFunc(unknown, func(a, b object.Name) int { return a.In("").Compare(b.In("")) })
	size, full := d.size(), false
	for _, name := range slices.Concat(known, unknown) {
		before := d.histories[name]
		if before == nil && full {
			break
		}
		// Two namespaces of a team may have taken the same room at once.
		if before != nil && size > room {
			size, full = size-before.Size(), true
			d.drop(c, name)
			continue
		}
		obj, written, err := d.readIfWritten(ctx, c, name)
		if err != nil {
			// The message must not depend on the order of a map, or it would be reported again and again.
			if failure := d.unreadable(name, err); failure.Message > problem.Message {
				problem = failure
			}
			size += (&rotation.KeyHistory{}).Size()
			full = full || size > room
		}
		if !written {
			continue
		}
		after := before.WithoutObject()
		if obj != nil {
			after = before.With(kinds.WithKeys(name.Kind), obj, d.salt, clock.Now())
		}
		if size += after.Size() - before.Size(); size > room {
			size, full = size-after.Size(), true
			d.drop(c, name)
		} else if !after.Equal(before) {
			d.histories[name], d.unsaved = after, true
		}
	}
	if full {
		return condition.New(v1alpha1.ReasonLimitReached,
			"the team's workloads with restart-any read more keys than the %d MiB that the controller keeps for them, so some are ignored", state.TeamLimitBytes>>20).
			WithRemedy("name some objects in the annotation %s", v1alpha1.AnnotationIgnoreChanges)
	}
	return problem
}

func (d *digester) unreadable(name object.Name, err error) condition.Condition {
	return condition.New(v1alpha1.ReasonUnobserved, "the controller cannot read %s %q", kinds.WithKeys(name.Kind).GVK.Kind, name.Name).
		WithRemedy("see to the cause: %s", text.OneLine(kube.Cause(err), 300))
}

func (d *digester) drop(c foreignCluster, name object.Name) {
	c.UnfollowObject(name.In(d.namespace))
	delete(d.reads, name)
	delete(d.histories, name)
}

func (d *digester) size() (bytes int) {
	for _, history := range d.histories {
		bytes += history.Size()
	}
	return bytes
}
