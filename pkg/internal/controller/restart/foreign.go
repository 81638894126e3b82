package restart

import (
	"cmp"
	"context"
	"sync"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/util/workqueue"
	"k8s.io/utils/clock"

	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/index"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

// foreignMemory has the digesters of one cluster, and keeps each team's within its limit.
type foreignMemory struct {
	rules   *settings.Rules
	backoff workqueue.TypedRateLimiter[string]

	lock      sync.Mutex
	digesters map[string]*digester
	// bytes has what the digesters take, by team and then by namespace.
	bytes map[string]map[string]int
}

func newForeignMemory(rules *settings.Rules) *foreignMemory {
	return &foreignMemory{rules: rules, backoff: schedule.ItemBackoff[string](), digesters: map[string]*digester{}, bytes: map[string]map[string]int{}}
}

// refresh finds out what has changed in the objects that a namespace's workloads with restart-any read. It returns when
// to try again after a failure. It has a back-off of its own, because a failure here must delay no restart that is due.
func (m *foreignMemory) refresh(ctx context.Context, c foreignCluster, namespace string, clock clock.PassiveClock) (retryAt time.Time) {
	wanted := c.ToFollow(namespace)
	d, room := m.open(namespace, wanted.Len() > 0)
	switch {
	case d == nil:
		return time.Time{}
	case wanted.Len() == 0:
		c.SetForeign(namespace, rotation.ForeignObjects{})
		if err := d.close(ctx, c); err != nil {
			logr.FromContextOrDiscard(ctx).Error(err, "Cannot delete a record that is no longer needed", "secret", rotation.DigestsName)
		}
		m.forget(namespace)
		return time.Time{}
	}

	retried := !clock.Now().Before(d.retryAt)
	d.refresh(ctx, c, wanted, room, clock)
	m.charge(namespace, d.size())
	if len(d.problems) == 0 {
		d.retryAt = time.Time{}
		m.backoff.Forget(namespace)
	} else if retried {
		d.retryAt = clock.Now().Add(m.backoff.When(namespace))
	}
	c.SetForeign(namespace, rotation.ForeignObjects{Histories: d.histories, Problems: d.problemsOf(c, wanted)})
	return d.retryAt
}

// problemsOf adds to each object's own problem those of the record and of its kind's watch.
func (d *digester) problemsOf(c foreignCluster, wanted sets.Set[object.Name]) map[object.Name]condition.Condition {
	problems := map[object.Name]condition.Condition{}
	for _, kind := range kinds.Keyed {
		ofWatch := c.HealthOfMetadata(kind).Problem
		for name := range wanted {
			if problem := cmp.Or(d.problems[name], ofWatch, d.problems[recordName]); name.Kind == kind && problem.IsSet() {
				problems[name] = problem
			}
		}
	}
	return problems
}

// open returns a namespace's digester, which is nil if there is none and none is needed, and the room that the other
// namespaces of its team leave it.
func (m *foreignMemory) open(namespace string, needed bool) (d *digester, room int) {
	m.lock.Lock()
	defer m.lock.Unlock()
	if m.digesters[namespace] == nil && needed {
		m.digesters[namespace] = newDigester(namespace)
	}
	room = state.TeamLimitBytes
	for other, bytes := range m.bytes[tenancy.TeamOfNamespace(m.rules, namespace)] {
		if other != namespace {
			room -= bytes
		}
	}
	return m.digesters[namespace], room
}

func (m *foreignMemory) charge(namespace string, bytes int) {
	m.lock.Lock()
	defer m.lock.Unlock()
	index.Put(m.bytes, tenancy.TeamOfNamespace(m.rules, namespace), namespace, bytes)
}

func (m *foreignMemory) forget(namespace string) {
	m.backoff.Forget(namespace)
	m.lock.Lock()
	defer m.lock.Unlock()
	delete(m.digesters, namespace)
	index.Delete(m.bytes, tenancy.TeamOfNamespace(m.rules, namespace), namespace)
}
