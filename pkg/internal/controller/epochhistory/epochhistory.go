// Package epochhistory records, in a Secret in the garden, which Tenant has had each name and under which epochs.
// Generated values are derived from the name and the epoch, so that history keeps an old value from coming back.
// The reconciler makes no request while no source generates values.
package epochhistory

import (
	"context"
	"maps"
	"slices"
	"sync/atomic"

	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/allotment-dev/allotment/pkg/internal/client/history"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/controller/base"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/model/epochs"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
)

// State is what the reconciler reads of the observed world, and how it hands the stored history over.
type State interface {
	base.Follower
	Rules() *settings.Rules
	Source(object.Key) *source.Source
	GeneratesValues() bool
	Epochs() state.LoadedEpochs
	ChangesToEpochs(epochs.History) copies.EpochChanges
	AddInheritedEpochs(copies.EpochChanges, epochs.History)

	SetEpochs(recorded epochs.History, tenants []string)
	SetEpochFailure(text.Advice)
}

// Config is what the reconciler works with.
type Config struct {
	State State
	Store Store
	Audit Audit
}

// Audit writes the record.
type Audit interface {
	EpochChanged(tenant, from, to string)
}

// Reconciler has a single request, for the whole history, so that many new Tenants cost few writes.
type Reconciler struct {
	Config
	// The watch uses these two flags to skip changes that cannot matter. Reconcile sets each flag before it reads what
	// that flag lets through, so a change is either seen by that read or enqueued.

	// inUse says that some source generates values.
	inUse atomic.Bool
	// anyRefused says that a tenant is refused its values. A restore may yet bring a copy which shows that they are its own.
	anyRefused atomic.Bool
}

// New returns a reconciler.
func New(config Config) *Reconciler { return &Reconciler{Config: config} }

// AddTo has the manager keep the history, once after is closed.
func (r *Reconciler) AddTo(mgr manager.Manager, after <-chan struct{}) error {
	return base.Add(mgr, base.Controller[reconcile.Request]{
		Name: "epoch", Workers: 1, GroupOf: base.ByTeamOfNamespace(r.State.Rules()), After: after, Watch: r.watch,
	}, r)
}

func (r *Reconciler) watch(ctx context.Context, queue base.Queue[reconcile.Request]) {
	request := base.Request(r.State.Rules().Garden, history.EpochsName)
	r.State.Follow(ctx, func(c state.Change) {
		if r.matters(c) {
			queue.Add(request)
		}
	}, state.SourceChanged, state.HolderChanged, state.TargetChanged, state.CopiesListed, state.EverythingChanged)
	queue.Add(request)
}

func (r *Reconciler) matters(c state.Change) bool {
	switch c.Type {
	case state.SourceChanged:
		src := r.State.Source(c.Key)
		return src != nil && src.Generates()
	case state.HolderChanged:
		return r.anyRefused.Load()
	default:
		return r.inUse.Load()
	}
}

// Reconcile stores the entries that have changed, and only then hands them to the state. A generated value is
// therefore never written before it is on record.
func (r *Reconciler) Reconcile(ctx context.Context, _ reconcile.Request) (reconcile.Result, error) {
	r.inUse.Store(r.State.GeneratesValues())
	loaded := r.State.Epochs()
	if !r.inUse.Load() || loaded.Garden == "" {
		return reconcile.Result{}, nil
	}
	trusted := loaded.History.Garden == loaded.Garden && !loaded.Failing
	if trusted && len(r.missingEntries(loaded.History)) == 0 {
		return reconcile.Result{}, nil
	}

	stored, err := r.update(ctx, loaded)
	switch {
	case kube.LostRace(err):
	case err != nil:
		r.State.SetEpochFailure(text.Cause("waits, since its generated values cannot be recorded in the Secret %s/%s: %s",
			r.State.Rules().Garden, history.EpochsName, text.OneLine(kube.Cause(err), 300)))
	case trusted:
		r.State.SetEpochs(stored, changedTenants(loaded.History, stored))
	default:
		r.State.SetEpochs(stored, nil)
	}
	return reconcile.Result{}, err
}

// update reads the history from its Secret, adds the entries that it lacks, and returns it as it is stored afterwards.
func (r *Reconciler) update(ctx context.Context, loaded state.LoadedEpochs) (epochs.History, error) {
	recorded, secret, err := r.Store.Read(ctx, loaded.Garden)
	if err != nil {
		return recorded, err
	}
	// A user who deletes the Secret wants the names of deleted Tenants forgotten. That must not bring an old value
	// back to a name that is in use.
	deleted := secret == nil && loaded.History.Garden == loaded.Garden && len(loaded.History.Tenants) > 0
	if deleted {
		recorded = loaded.History.ForGarden(loaded.Garden)
		maps.DeleteFunc(recorded.Tenants, func(_ string, entry epochs.Entry) bool { return entry.Gone })
	}
	missing := r.missingEntries(recorded)
	if len(missing) == 0 && !deleted {
		return recorded, nil
	}
	before := recorded.ForGarden(recorded.Garden)
	maps.Copy(recorded.Tenants, missing)
	if err := r.Store.Write(ctx, recorded, secret); err != nil {
		return recorded, err
	}
	for _, name := range slices.Sorted(maps.Keys(missing)) {
		if had, changed := recorded.ChangeSince(before, name); changed {
			r.Audit.EpochChanged(name, had, missing[name].Epoch)
		}
	}
	return recorded, nil
}

func (r *Reconciler) missingEntries(recorded epochs.History) map[string]epochs.Entry {
	changes := r.State.ChangesToEpochs(recorded)
	r.anyRefused.Store(len(changes.Refused) > 0)
	if len(changes.Refused) > 0 {
		r.State.AddInheritedEpochs(changes, recorded)
	}
	return changes.Entries
}

// changedTenants names the tenants whose copies must be planned again. It never returns nil, which SetEpochs takes for all tenants.
func changedTenants(before, after epochs.History) []string {
	names := []string{}
	for name, entry := range after.Tenants {
		if was := before.Tenants[name]; was.Holder != entry.Holder || was.Epoch != entry.Epoch || was.Turn != entry.Turn {
			names = append(names, name)
		}
	}
	return names
}
