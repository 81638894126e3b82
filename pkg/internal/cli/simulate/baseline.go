package simulate

import (
	"context"
	"maps"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/cli/console"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/index"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

// baseline is the state before the change, with which the outcome is compared.
type baseline struct {
	problems   sets.Set[Problem]
	sources    sets.Set[object.Key]
	namespaces sets.Set[place]
	tenants    sets.Set[string]
	protected  sets.Set[string]
	budgets    sets.Set[[3]string]
	// platformReach has the platform's namespaces that each source reaches already.
	platformReach index.Sets[object.Key, string]
	// ends has the end of each self-made tenant that has one.
	ends map[string]time.Time
	// stored are the namespaces as the clusters have them, without the writes that the controller has yet to make.
	stored map[place]*tenancy.Namespace
	// contents has the content of the copies, by digest. The snapshot itself keeps only the digests.
	contents map[kinds.Sum]kinds.Content
}

// catchUp simulates the work that the controller has yet to do anyway. That work is then left out of the
// result, which shows only what the change causes.
func (s *Simulation) catchUp(ctx context.Context) error {
	stored := s.namespaces()
	s.rendered = map[kinds.Sum]kinds.Content{}
	defer func() { s.rendered = nil }()
	if err := s.settle(ctx); err != nil {
		return err
	}
	due := len(s.result.Changes)
	s.before = baseline{
		problems: sets.Set[Problem]{}, sources: sets.KeySet(s.World.Sources.ByKey), namespaces: sets.KeySet(s.namespaces()),
		protected: s.protectedTenants(), stored: stored, contents: s.contents(), budgets: sets.Set[[3]string]{}, platformReach: s.platformReach,
	}
	for _, p := range s.result.Problems {
		s.before.problems.Insert(p.identity())
	}
	s.before.ends = s.ends()
	s.before.tenants = sets.KeySet(s.World.Tree.Tenants)
	for _, b := range s.result.Budgets {
		s.before.budgets.Insert(b.words())
	}
	s.result = Result{Applied: []Applied{}, Changes: []PlannedWrite{}, Warnings: s.result.Warnings}
	s.relabelled, s.quotas, s.rotated = nil, nil, nil
	if due > 0 {
		s.Warn("Left out: %s that the controller has still to make anyway", console.Count(due, "write"))
	}
	for _, message := range s.UnreadMembers() {
		s.Warn("Left out: %s", message)
	}
	return nil
}

func (s *Simulation) namespaces() map[place]*tenancy.Namespace {
	all := map[place]*tenancy.Namespace{}
	for _, view := range s.Clusters {
		for name, ns := range view.Namespaces {
			all[place{view.ID, name}] = ns
		}
	}
	return all
}

func (s *Simulation) contents() map[kinds.Sum]kinds.Content {
	all := s.rendered
	for _, src := range s.World.Sources.ByKey {
		for _, share := range src.Shares {
			all[share.Template.Sum] = share.Template.Content
		}
	}
	for _, t := range s.World.Tree.Tenants {
		for grant := range maps.Values(t.AccessBindings) {
			all[grant.Sum] = grant.Content
		}
	}
	return all
}

// HadNamespace says whether a namespace of the hub existed before the change.
func (s *Simulation) HadNamespace(name string) bool {
	return s.before.namespaces.Has(place{cluster.Hub, name})
}

// HadSource says whether an object was a source before the change.
func (s *Simulation) HadSource(key object.Key) bool { return s.before.sources.Has(key) }
