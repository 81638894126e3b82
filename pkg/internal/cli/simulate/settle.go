package simulate

import (
	"context"
	"errors"
	"maps"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/provision"
	"github.com/allotment-dev/allotment/pkg/internal/model/index"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// maxRounds is far more than a change needs: each level of nested Subtenants takes at most one round.
const maxRounds = 2 * tenancy.MaxDepth

// settle carries out the planner's pending steps in memory, and records each, until there are none.
func (s *Simulation) settle(ctx context.Context) error {
	var clusters []*world.ClusterContents
	for _, view := range s.Clusters {
		clusters = append(clusters, view.ClusterContents)
	}
	earlier := slices.Clip(s.result.Problems)
	for range maxRounds {
		// Only the problems of the last round are real. A later step may solve an earlier one.
		s.result.Problems = earlier
		s.reached = sets.Set[object.Key]{}
		s.wavesReached = index.Sets[object.Key, int]{}
		s.platformReach = index.Sets[object.Key, string]{}
		before := len(s.result.Changes)
		s.Admit()
		for _, contents := range clusters {
			s.endPruneDelay(contents)
		}
		s.expire()
		// The list is cloned because a namespace that is deleted takes its Subtenants out of it.
		for pending := range tasks(s.World, clusters, slices.Clone(s.subtenants)) {
			if err := s.perform(ctx, pending); err != nil {
				return err
			}
		}
		if len(s.result.Changes) == before {
			s.noteEmptyAudiences()
			s.noteUnknownDeniedRoles()
			return s.settleBudgets(ctx)
		}
	}
	return errors.New("the controller's writes would never end; please report this, with the manifests")
}

func (s *Simulation) perform(ctx context.Context, p task) error {
	view := s.ClusterOf(p.Cluster)
	if p.Tenant != nil {
		s.noteProblemOf(p.Cluster, p.Tenant, p.Problem)
	} else {
		s.NoteProblem(p.Cluster, p.Namespace, p.Problem)
	}
	switch {
	case p.Record != nil:
		s.World.Tree.SetTenant(p.Record)
	case p.SubtenantStep.Action == decide.Delete:
		s.deleteSelfMade(s.World.Tree.Tenants[p.SubtenantStep.Have.Name], "expires, since its time has run out")
	case p.SubtenantStep.Action.Writes():
		s.writeTenant(p.SubtenantStep)
	case p.NamespaceStep.Action.Writes():
		s.writeNamespace(view, p.Tenant, p.NamespaceStep)
	case p.Target != nil:
		return s.syncTarget(ctx, view, *p.Target)
	}
	return nil
}

// readSubtenants reads the Subtenants, so that self-made tenants can follow a change to their parents. It is no error
// if the user may not list them.
func (s *Simulation) readSubtenants(ctx context.Context) error {
	_, err := s.hub.Subtenants.Each(ctx, metav1.NamespaceAll, "", s.SetSubtenant)
	if !apierrors.IsForbidden(err) {
		return err
	}
	s.subtenantsUnread = true
	if slices.ContainsFunc(slices.Collect(maps.Keys(s.World.Tree.Tenants)), tenancy.SelfMade) {
		s.Warn("Left out: when self-made tenants expire, and how they follow their parents' deletionPolicy, since you may not list Subtenants")
	}
	return nil
}

func (s *Simulation) writeTenant(step provision.SubtenantStep) {
	if step.Action == decide.Create {
		SetServerFields(step.Want)
	}
	s.World.Tree.SetTenant(step.Want)
	s.record(PlannedWrite{Kind: "Tenant", Name: step.Want.Name}, step.Action)
}

// endPruneDelay lets the prune delay pass in a cluster, so that every absent source which a copy names counts as gone.
// A source that is absent may still exist as an ordinary object.
func (s *Simulation) endPruneDelay(c *world.ClusterContents) {
	for namespace := range c.NamespacesWithObjects() {
		for name, o := range c.ObjectsIn(namespace) {
			if from := o.Source(name.Kind); s.World.Sources.ByKey[from] == nil {
				s.World.GoneSources.Insert(from)
			}
		}
	}
	for key := range s.World.GoneSources {
		if o := s.HubView().Others[key]; o != nil {
			s.World.SetUnselected(key, new(o.Meta(key)))
		} else {
			s.World.SetUnselected(key, nil)
		}
	}
}
