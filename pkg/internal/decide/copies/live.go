package copies

import (
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/decide/budget"
	"github.com/allotment-dev/allotment/pkg/internal/decide/health"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// Live is what a running controller knows beyond the facts of the world. It has no lock of its own.
type Live struct {
	Health *health.Watches
	Gates  *Gates
	// ConfirmedFor has the sources whose present version may go only to some recipients so far. A source that is not
	// in it may go to all.
	ConfirmedFor map[object.Key]sets.Set[audience.Recipient]
	// EpochFailure says why the history of epochs cannot be read or written at present.
	EpochFailure text.Advice

	world *world.World
}

// NewLive returns what a controller knows when it starts.
func NewLive(w *world.World) *Live {
	return &Live{Health: health.NewWatches(w), Gates: newGates(w), ConfirmedFor: map[object.Key]sets.Set[audience.Recipient]{}, world: w}
}

// Planner returns the controller's planner for a cluster. ledger has that cluster's ResourceQuotas. It is nil for a
// member that is offline, where nothing can be written anyway.
func (l *Live) Planner(ledger *budget.Ledger) Planner {
	return Planner{World: l.world, Runtime: liveRuntime{l, ledger}}
}

type liveRuntime struct {
	*Live
	ledger *budget.Ledger
}

func (r liveRuntime) Observes(id cluster.ID, kind kinds.ID) bool { return r.Health.Observes(id, kind) }

func (r liveRuntime) Confirmed(src object.Key, recipient audience.Recipient) bool {
	confirmed, forSomeOnly := r.ConfirmedFor[src]
	return !forSomeOnly || confirmed.Has(recipient)
}

func (r liveRuntime) GateOf(src *source.Source) *AppliedGate { return r.Gates.Of(src) }

func (r liveRuntime) QuotaInForce(t audience.Target) bool {
	return r.ledger == nil || budget.KeyRulesOf(r.world).InForce(t.Chain, r.ledger.Quotas[t.Name])
}

func (r liveRuntime) EpochRecorded(t *v1alpha1.Tenant) (bool, text.Advice) {
	history := r.world.Epochs
	return history.Tenants != nil && history.Records(t), r.EpochFailure
}
