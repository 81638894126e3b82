package plan

import (
	"context"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/allotment-dev/allotment/pkg/internal/cli/connection"
	"github.com/allotment-dev/allotment/pkg/internal/cli/input"
	"github.com/allotment-dev/allotment/pkg/internal/cli/simulate"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

// request is what `allotment plan` was asked.
type request struct {
	input.Files
	// Namespace is for the manifests that name no namespace.
	Namespace string
	Prune     bool
	// Selector limits Prune. It is nil for --all.
	Selector labels.Selector
}

// applier applies manifests to a simulation, as kubectl or a GitOps tool would apply them to the hub.
type applier struct {
	*simulate.Simulation
	hub *connection.Hub
	// owned has the live sources that each owner has, as they were before the change.
	owned map[owner][]object.Key
}

// forecast returns what would follow from applying the files.
func forecast(ctx context.Context, hub *connection.Hub, req request) (simulate.Result, error) {
	simulation, err := simulate.StartWhole(ctx, hub)
	if err != nil {
		return simulate.Result{}, err
	}
	s := &applier{Simulation: simulation, hub: hub}
	s.owned = s.sourcesByOwner()
	all, err := s.choose(req)
	if err != nil {
		return simulate.Result{}, err
	}
	if !req.Prune {
		s.Warn("Removals were not asked about: to see what goes because it is missing from the files, add --prune with -l SELECTOR or --all")
	}
	if err := s.apply(ctx, all); err != nil {
		return simulate.Result{}, err
	}
	if req.Prune {
		if err := s.prune(ctx, req, all); err != nil {
			return simulate.Result{}, err
		}
	}
	// These come after the prune, which may have taken a Secret out of a writer's way.
	if err := s.writeVaultSecrets(ctx, all); err != nil {
		return simulate.Result{}, err
	}
	if err := s.writeForeignSecrets(ctx, all); err != nil {
		return simulate.Result{}, err
	}
	result, err := s.Finish(ctx)
	result.Prune = req.Prune
	return result, err
}
