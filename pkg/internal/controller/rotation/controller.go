// Package rotation owns the rotations: it opens the waves of sources, and restarts the workloads that ask for it. It
// stores a decision before anything acts on it, in the source's record or on the workload. So a kill neither opens a
// wave, nor loses or repeats a restart. The decisions themselves are those of pkg/internal/rotation.
package rotation

import (
	"context"
	"sync"

	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/allotment-dev/allotment/pkg/internal/controller/base"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

// Controller has two queues. One is of the sources that go in waves, and one of the namespaces with labelled workloads.
type Controller struct {
	base.Deps
	records *records
	// restarts is nil unless workloads are restarted.
	restarts base.Queue[restartRequest]

	lock sync.RWMutex
	// waves is nil until we lead.
	waves base.Queue[object.Key]
	// clusters has the hub and the members that are online. It is nil unless we lead and restart workloads.
	clusters map[cluster.ID]*clusterWorkloads
	// followed has the sources that go in waves.
	followed map[object.Key]*followed
	// listener is told of each source whose waves or workloads stand differently than before.
	listener func(object.Key)
}

// New returns a controller that does nothing until it is added to a manager.
func New(deps base.Deps) *Controller {
	r := &Controller{Deps: deps, followed: map[object.Key]*followed{}, listener: func(object.Key) {}}
	r.records = newRecords(deps.Client, deps.State, r.enqueue)
	return r
}

// AddTo has the manager open waves and, if the settings ask for it, restart workloads.
func (r *Controller) AddTo(mgr manager.Manager) error {
	const waveWorkers, restartWorkers = 8, 10
	rules, started := r.State.Rules(), r.Syncer.Started()
	bySource := func(src object.Key) string { return string(src.Kind) + "/" + src.Name }
	logSource := func(src object.Key) []any { return []any{"kind", string(src.Kind), "source", src.Path()} }
	err := base.Add(mgr, base.Controller[object.Key]{
		Name: "waves", Workers: waveWorkers, GroupOf: bySource, LogFields: logSource, After: started, Watch: r.watchSources,
	}, reconcile.TypedFunc[object.Key](r.reconcileWaves))
	if err != nil || !rules.RestartWorkloads {
		return err
	}
	byTeam := func(req restartRequest) string { return tenancy.TeamOfNamespace(rules, req.Namespace) }
	return base.Add(mgr, base.Controller[restartRequest]{
		Name: "restart", Workers: restartWorkers, GroupOf: byTeam, LogFields: restartRequest.logFields, After: started, Watch: r.watchWorkloads,
	}, reconcile.TypedFunc[restartRequest](r.reconcileRestarts))
}

// LoadRecords must be called before the first copy is written. A source whose waves were taken off during a rotation
// shows only in its record that it must still wait.
func (r *Controller) LoadRecords(ctx context.Context) { r.records.load(ctx) }

// OnChange sets who is told of each source whose waves or workloads stand differently than before.
func (r *Controller) OnChange(listener func(object.Key)) {
	r.lock.Lock()
	defer r.lock.Unlock()
	r.listener = listener
}

func (r *Controller) tell(src object.Key) {
	r.lock.RLock()
	listener := r.listener
	r.lock.RUnlock()
	listener(src)
}

// workloadsChanged passes on that a source's workloads stand differently than before.
func (r *Controller) workloadsChanged(src object.Key) {
	r.enqueueIfUnsettled(src)
	r.tell(src)
}
