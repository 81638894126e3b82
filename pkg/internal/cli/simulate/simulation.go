// Package simulate plays the controller on a snapshot, to show what a change would cause before it is made. A command
// calls Start, makes its change with the Set and Delete methods, and calls Finish for the Result. Every decision comes
// from the controller's own planner, and nothing is written.
package simulate

import (
	"cmp"
	"context"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/connection"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/index"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

// Simulation is a snapshot to which a change can be made. At the start, the controller has nothing left to do in it.
type Simulation struct {
	*snapshot.Snapshot
	hub        *connection.Hub
	result     Result
	before     baseline
	subtenants []*v1alpha1.Subtenant
	// subtenantsUnread says that the user may not list Subtenants.
	subtenantsUnread bool
	// now is fixed at the start. Otherwise a preview could expire during the simulation, and be blamed on the change.
	now time.Time
	// withBudgets is false for a change that cannot concern a budget, as with `allotment share`.
	withBudgets bool
	quotasRead  bool

	// applied are the objects of copied kinds that the change writes.
	applied []appliedObject
	// deleted are the objects of copied kinds that the change deletes.
	deleted sets.Set[object.Key]
	// PrunedNamespaces are the hub's namespaces that the change deletes directly. The caller fills it before it deletes
	// anything, so that the deletion of a Tenant does not report such a namespace as staying.
	PrunedNamespaces sets.Set[string]
	// unknown has the sources whose values are guessed, each with the reason.
	unknown map[object.Key]string
	// newKeys are the keys that the change adds to each Secret or ConfigMap.
	newKeys map[object.Key]sets.Set[string]
	// reached has the sources that some namespace is entitled to.
	reached sets.Set[object.Key]
	// platformReach has the namespaces of the platform that each source reaches without naming them.
	platformReach index.Sets[object.Key, string]
	// wavesReached has the waves of each source that have a recipient.
	wavesReached index.Sets[object.Key, int]
	rotated      rotatedCopies
	// rendered collects the content of the copies whose source has tokens, by digest. It is set only during catchUp.
	rendered map[kinds.Sum]kinds.Content
	// relabelled and quotas are the writes to ask the clusters about, once the simulation is over.
	relabelled []place
	quotas     []quotaWrite
	// refusals say why the server would not try a write.
	refusals []string
}

// place is a namespace in the hub or in a member.
type place struct {
	cluster   cluster.ID
	namespace string
}

func (p place) String() string { return snapshot.Place(p.cluster, p.namespace) }

// Start reads the objects of some kinds, for a change to objects of those kinds.
func Start(ctx context.Context, hub *connection.Hub, of []kinds.Kind) (*Simulation, error) {
	seen, err := read(ctx, hub, of)
	if err != nil {
		return nil, err
	}
	return FromSnapshot(ctx, hub, seen)
}

// FromSnapshot is Start for a snapshot that has been read already.
func FromSnapshot(ctx context.Context, hub *connection.Hub, seen *snapshot.Snapshot) (*Simulation, error) {
	s := newSimulation(hub, seen)
	return s, s.catchUp(ctx)
}

// StartWhole is Start for a change to the tree, which can concern every kind, the budgets and the previews.
func StartWhole(ctx context.Context, hub *connection.Hub) (*Simulation, error) {
	seen, err := read(ctx, hub, hub.AllKinds())
	if err != nil {
		return nil, err
	}
	s := newSimulation(hub, seen)
	s.withBudgets = true
	if err := s.readSubtenants(ctx); err != nil {
		return nil, err
	}
	return s, s.catchUp(ctx)
}

func read(ctx context.Context, hub *connection.Hub, of []kinds.Kind) (*snapshot.Snapshot, error) {
	seen, err := snapshot.Read(ctx, hub, snapshot.ObjectQuery{Kinds: of, Content: true})
	if err != nil {
		return nil, err
	}
	// A kind that was not read must not look empty.
	seen.World.Kinds = map[kinds.ID]kinds.Kind{}
	for _, kind := range of {
		seen.World.Kinds[kind.ID] = kind
	}
	return seen, seen.ReadAccounts(ctx)
}

func newSimulation(hub *connection.Hub, seen *snapshot.Snapshot) *Simulation {
	return &Simulation{
		Snapshot: seen, hub: hub, now: time.Now(), deleted: sets.Set[object.Key]{}, PrunedNamespaces: sets.Set[string]{},
		unknown: map[object.Key]string{}, newKeys: map[object.Key]sets.Set[string]{},
	}
}

// Finish plays the controller until it has nothing left to do, and returns what has followed from the change.
func (s *Simulation) Finish(ctx context.Context) (Result, error) {
	if err := s.settle(ctx); err != nil {
		return Result{}, err
	}
	for _, o := range s.applied {
		if _, hasRole := o.object.GetLabels()[s.World.Rules.RoleLabel]; hasRole {
			if why := s.WhyNoSource(o.kind, o.object); why.IsSet() {
				s.Warn("%s %s/%s %s", o.kind.GVK.Kind, o.object.GetNamespace(), o.object.GetName(), why)
			}
		}
	}
	s.recordEarlierEnds()
	s.warnOfPlatformReach()
	if err := s.checkQuotas(ctx); err != nil {
		return Result{}, err
	}
	if err := s.tryNamespaces(ctx); err != nil {
		return Result{}, err
	}
	if err := s.findRestarts(ctx); err != nil {
		return Result{}, err
	}
	if len(s.refusals) > 0 {
		s.Warn("The server has not checked %d of the objects, because it refused a dry run: %s", len(s.refusals), s.refusals[0])
	}
	slices.SortStableFunc(s.result.Changes, func(a, b PlannedWrite) int { return cmp.Compare(a.rank(), b.rank()) })
	s.result.Summary = s.result.summarise()
	return s.result, nil
}
